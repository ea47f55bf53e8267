"""One SSH session's channel, as the terminal of the apps that run on it. It has no threads."""

import asyncio
from collections import deque
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any, cast

from asyncssh import SSHServerChannel
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui_casino.ui.orderly import OrderlyApp
from tui_casino.ui.terminal import InputReader

LARGEST = Size(250, 80)
LONGEST_PASTE = 16_384
TICK = 0.02
BYTES_A_TICK, EVENTS_A_TICK, MOST_EVENTS_WAITING = 1024, 8, 4096
"""Enough for a pasted receipt, and so few that a flood of input slows only its sender."""
ESCAPE_TICKS = 8
"""A lone Escape is known for one only after a silence."""

# The alternate screen, no cursor, no wrapping, the mouse, bracketed paste, and synchronized output.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
_ASK_FOR_SYNC = "\x1b[?2026$p"
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"


class Line:
    def __init__(self, channel: SSHServerChannel[bytes]) -> None:
        self._channel, self._loop = channel, asyncio.get_running_loop()
        self._reader, self._unread = InputReader(), bytearray()
        self._events: deque[Message] = deque()
        self._pump: asyncio.TimerHandle | None = None
        self._quiet_ticks = self._sent_this_tick = 0
        self._in_app = self._paused = self._missed = False
        self._arrived, self._drained = asyncio.Event(), asyncio.Event()
        self.driver: LineDriver | None = None
        # Textual only ever calls the class, so a partial does as well.
        self.driver_class = cast("type[Driver]", partial(LineDriver, self))

    @property
    def size(self) -> Size:
        width, height, _, _ = self._channel.get_terminal_size()
        return Size(min(width or 80, LARGEST.width), min(height or 24, LARGEST.height))

    def say(self, text: str, aside: bool = False) -> None:
        """Outside an app. An aside goes to the client's standard error."""
        if self._channel.get_terminal_type() is not None:
            text = text.replace("\r\n", "\n").replace("\n", "\r\n")
        with suppress(OSError):
            (self._channel.write_stderr if aside else self._channel.write)(text.encode())

    async def read_line(self, longest: int) -> str:
        """Outside an app, with no echo. Raises EOFError on Ctrl+C or Ctrl+D."""
        typed = bytearray()
        while True:
            while not self._unread:
                self._channel.resume_reading()
                self._arrived.clear()
                await self._arrived.wait()
            byte = self._unread.pop(0)
            if byte in b"\x03\x04" or len(typed) > longest:
                raise EOFError
            if byte in b"\r\n" and typed:
                return typed.decode(errors="replace")
            typed = typed[:-1] if byte in b"\x08\x7f\r\n" else typed + bytes([byte])

    async def drain(self) -> None:
        while self._paused:
            self._drained.clear()
            await self._drained.wait()

    def attach(self, driver: "LineDriver") -> None:
        self.driver = driver
        self._events.clear()
        # Between one app and the next the terminal stays as it is, so that no shell shows.
        self.say(_ASK_FOR_SYNC if self._in_app else _ENTER + _ASK_FOR_SYNC)
        self._in_app = True
        self.resized()
        self.received(b"")

    def restore(self) -> None:
        if self._in_app:
            self._in_app = False
            self.say(_LEAVE)

    def close(self) -> None:
        if self._pump:
            self._pump.cancel()
        self.pause_writing(False)

    def draw(self, frame: str) -> None:
        """A client that does not read misses frames, and then gets a whole new picture."""
        if self._paused:
            self._missed = True
        elif not self._channel.is_closing():
            self._channel.write(frame.encode(errors="replace"))

    def pause_writing(self, paused: bool) -> None:
        self._paused = paused
        self._drained.set()
        if self._missed and not paused and self.driver:
            self._missed = False
            self.driver.repaint()

    def resized(self) -> None:
        if self.driver:
            self.driver.process_message(events.Resize(self.size, self.size))

    def received(self, data: bytes) -> None:
        self._unread += data
        self._arrived.set()
        if len(self._unread) > BYTES_A_TICK:
            self._channel.pause_reading()
        self._quiet_ticks = 0
        if self.driver and self._sent_this_tick < EVENTS_A_TICK:
            self._sent_this_tick += 1
            self._deliver()

    def _tick(self) -> None:
        self._pump, self._sent_this_tick = None, 0
        self._quiet_ticks += 1
        if self.driver:
            self._deliver()

    def _deliver(self) -> None:
        data, self._unread = bytes(self._unread[:BYTES_A_TICK]), self._unread[BYTES_A_TICK:]
        for event in self._reader.feed(data):
            if isinstance(event, events.Paste):
                event.text = event.text[:LONGEST_PASTE]
            # The size comes only from the channel, where it is held within bounds.
            if not isinstance(event, events.Resize):
                self._wait(event)
        while self._events and self.driver and self._sent_this_tick <= EVENTS_A_TICK:
            self._sent_this_tick += 1
            self.driver.process_message(self._events.popleft())
        busy = data or self._events or self._quiet_ticks < ESCAPE_TICKS
        if busy and self._pump is None:
            self._pump = self._loop.call_later(TICK, self._tick, context=Context())
        if data and not self._unread:
            self._loop.call_soon(self._channel.resume_reading)

    def _wait(self, event: Message) -> None:
        """Of the mouse's moves, only the latest matters."""
        if self._events and type(event) is type(self._events[-1]) is events.MouseMove:
            self._events.pop()
        if len(self._events) < MOST_EVENTS_WAITING:
            self._events.append(event)
        elif not isinstance(self._events[-1], OrderlyApp.Flooded):
            self._events.append(OrderlyApp.Flooded())


class LineDriver(Driver):
    def __init__(self, line: Line, app: App[Any], **options: Any) -> None:
        super().__init__(app, size=line.size)
        self.line, self.app, self._frame = line, app, list[str]()

    def start_application_mode(self) -> None:
        self.line.attach(self)

    def stop_application_mode(self) -> None:
        self.disable_input()

    def disable_input(self) -> None:
        self.line.driver = None

    def write(self, data: str) -> None:
        if not self._frame:  # Textual does not flush after everything.
            asyncio.get_running_loop().call_soon(self.flush)
        self._frame.append(data)

    def flush(self) -> None:
        if self._frame:
            self.line.draw("".join(self._frame))
            self._frame.clear()

    def repaint(self) -> None:
        self.app.call_later(self.app.refresh)

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The browser would be the server's."""

    def deliver_binary(self, *arguments: Any, **options: Any) -> None:
        """The disk would be the server's."""
