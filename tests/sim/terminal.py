"""The real program in a pseudo-terminal, watched through a terminal emulator."""

import os
import re
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

from sim.views.text import text_width
from tests.helpers import ROOT

if sys.platform != "win32":
    import fcntl
    import termios

PATIENCE_SECONDS = 15
_OF_OUR_TERMINAL = ("NO_COLOR", "COLORTERM", "LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE", "XTERM_VERSION")
_FRAME_START, _FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"
_KITTY = re.compile(rb"\x1b\[([?<>])(\d*)u")


class Terminal:
    """With `kitty` it speaks that keyboard protocol. Otherwise it answers no query at all."""

    def __init__(self, *arguments, kitty=False, size=(80, 24), **environment):
        if sys.platform == "win32":
            pytest.skip("it needs a pty, and Windows has none")
        self._kitty, self.kitty_flags = kitty, 0
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output, self._unshown, self._lines = b"", b"", {}
        self._master, self._slave = os.openpty()
        self.resize(*size)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {key: value for key, value in os.environ.items() if key not in _OF_OUR_TERMINAL}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sim", *map(str, arguments)],
            cwd=ROOT,
            env=inherited | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | environment,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    @property
    def text(self):
        screen = self.screen
        for y in screen.dirty:
            self._lines[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return "\n".join(self._lines.get(y, "") for y in range(screen.lines))

    def send(self, text):
        os.write(self._master, text if isinstance(text, bytes) else text.encode())

    def click(self, label):
        self.until(re.escape(label))
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if label in line)
        self.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(text_width(line[: line.index(label)]) + 1, y + 1))

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def read(self, seconds):
        end = time.monotonic() + seconds
        while select.select([self._master], [], [], max(0, end - time.monotonic()))[0]:
            data = os.read(self._master, 1 << 16)
            self.output += data
            for kind, number in _KITTY.findall(data) if self._kitty else ():
                if kind == b"?":
                    self.send(f"\x1b[?{self.kitty_flags}u")
                else:
                    self.kitty_flags = int(number or 0) if kind == b">" else 0
            # As a terminal with synchronized output does, show only whole frames.
            data = self._unshown + _KITTY.sub(b"", data)
            begun = data.rfind(_FRAME_START)
            whole = begun if begun > data.rfind(_FRAME_END) else len(data)
            self._stream.feed(data[:whole])
            self._unshown = data[whole:]

    def until(self, wanted):
        """Wait for a pattern on the screen, or for a function to be true."""
        end = time.monotonic() + PATIENCE_SECONDS
        while not (found := wanted() if callable(wanted) else re.search(wanted, self.text)):
            assert time.monotonic() < end, f"no {wanted!r} in:\n{self.text}"
            self.read(0.01)
        return found

    def playing(self):
        self.until(r"TIME +\d+:\d\d\.[1-9]")

    def piece_column(self):
        """Of modern's piece, by its ghost."""
        return min(((line.index("░") - 30) // 2 for line in self.text.splitlines() if "░" in line), default=None)

    def is_restored(self):
        left = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        modes = termios.tcgetattr(self._slave) == self._modes
        return left and modes and not self.screen.cursor.hidden and not self.kitty_flags

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read(0)
        assert b"Traceback" not in self.output, self.output.decode()[-2000:]
        return self.process.returncode
