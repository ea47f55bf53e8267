"""Reads a terminal's input, where Textual's own way of doing so would end the app."""

import codecs
import os
import re
import select
import sys
from collections.abc import Iterator

from textual.driver import Driver
from textual.message import Message

from tui_casino.ui.internals.parser import XTermParser

_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
_OLD_MOUSE_CUT_SHORT = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)


class InputReader:
    """Turns a terminal's bytes into events, whatever they hold.

    Textual's own reader ends the app at the first byte that is not UTF-8.
    """

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._parser = XTermParser()
        self._held = b""

    def feed(self, data: bytes) -> Iterator[Message]:
        data = _OLD_MOUSE.sub(_as_new_mouse, self._held + data)
        cut = match.start() if (match := _OLD_MOUSE_CUT_SHORT.search(data)) else len(data)
        text, self._held = self._decode(data[:cut]), data[cut:]
        for character in *text, None:  # One at a time, so that an error takes no later key.
            try:
                yield from self._parser.feed(character) if character else self._parser.tick()
            except Exception:
                self._parser = XTermParser()  # It is a generator, so one error finishes it.


def _as_new_mouse(report: re.Match[bytes]) -> bytes:
    # Old reports are raw bytes. Read as text they would turn into keys, and a click into Space.
    button, x, y = (max(byte[0] - 32, 0) for byte in report.groups())
    released = button & 0b1100011 == 3
    return b"\x1b[<%d;%d;%d%s" % (button & ~3 if released else button, x, y, b"Mm"[released:][:1])


if sys.platform == "win32":
    LOCAL_DRIVER: type[Driver] | None = None  # The console delivers events, not bytes.
else:
    from textual.drivers.linux_driver import LinuxDriver

    class _SturdyDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            reader = InputReader()
            while not self.exit_event.is_set():
                ready, _, _ = select.select([self.fileno], [], [], 0.1)
                data = os.read(self.fileno, 4096) if ready else b""
                if ready and not data:  # The terminal has gone.
                    self._app.call_later(self._app.exit)
                    return
                for event in reader.feed(data):
                    self.process_message(event)

    LOCAL_DRIVER = _SturdyDriver
