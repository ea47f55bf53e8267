import asyncio
import signal
from collections.abc import Callable


def on_stop(stop: Callable[[], object], interrupt: bool = False) -> None:
    """Calls `stop` on the running loop when the process is asked to end."""
    loop = asyncio.get_running_loop()
    for name in ("SIGTERM", "SIGHUP", *["SIGINT"] * interrupt):
        # Whoever started it with nohup has asked for SIGHUP to be ignored. Windows has none.
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def ignore_the_keyboards() -> None:
    """Between one app and the next, the terminal turns some keys into signals."""
    for name in "SIGINT", "SIGQUIT", "SIGTSTP":
        if number := getattr(signal, name, None):
            signal.signal(number, signal.SIG_IGN)
