"""A real pseudo-terminal with a program in it, and the screen that a player would see."""

import os
import select
import subprocess
import time

import pyte

PATIENCE = int(os.environ.get("PATIENCE", 30))
FRAME_END = b"\x1b[?2026l"


class Terminal:
    def __init__(self, command, env, size=(80, 24), **options):
        import termios

        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=env, **options
        )
        os.close(slave)
        self.output, self._drawn = bytearray(), 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def text(self):
        self._stream.feed(bytes(self.output[self._drawn :]))
        self._drawn = len(self.output)
        return "\n".join(self._screen.display)

    def send(self, data):
        os.write(self._master, data)

    def read(self, timeout):
        """What comes within the time, if anything does."""
        try:
            ready = select.select([self._master], [], [], max(timeout, 0))[0]
            data = os.read(self._master, 1 << 16) if ready else b""
        except OSError:
            data = b""
        self.output += data
        return data

    def until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert self.read(deadline - time.monotonic()) or done(), self.text

    def sees(self, text):
        self.until(lambda: text in self.text)

    def ends(self):
        while self.read(PATIENCE):
            pass
        return self.process.wait(PATIENCE)
