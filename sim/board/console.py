"""Runs a few lines of Python on a handheld, over its USB console. The game needs no code for this."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from sim.errors import UserError

ANSWER_SECONDS = 20.0
_VENDORS = (0x239A, 0x2E8A, 0x16D0)  # Adafruit, who also number the Pico; Raspberry Pi; Pimoroni
_INTERRUPT, _RAW_MODE, _PLAIN_MODE, _END = b"\x03", b"\x01", b"\x02", b"\x04"
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_STATUS_BAR = re.compile(rb"\x1b\]0;.*?\x1b\\", re.DOTALL)  # CircuitPython writes it whenever it likes
_MOST_BYTES = 1 << 16


def find_port() -> str:
    """The serial port of the one handheld that is plugged in."""
    from serial.tools import list_ports  # only now, so that --port works where ports can't be listed

    # Not every system gives an interface's name. CDC2 is a board's port for data, which has no console.
    boards = [port for port in list_ports.comports() if port.vid in _VENDORS or "CircuitPython" in str(port.interface)]
    ports = [port.device for port in boards if "CDC2" not in str(port.interface)]
    if not ports:
        raise UserError("no handheld is plugged in, or its cable only charges; if it is there, name it with --port")
    if len(ports) > 1:
        raise UserError(f"there are several boards: {', '.join(ports)}; choose one with --port")
    return ports[0]


class Console:
    """A board's serial console, driven through CircuitPython's raw REPL."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port

    def interrupt(self) -> None:
        """Stop the game, which saves as it stops."""
        deadline = time.monotonic() + ANSWER_SECONDS
        self._port.write(_INTERRUPT)  # then wait: a second Ctrl-C at once would cut that save short
        self._read_until(b"REPL", ANSWER_SECONDS / 10)
        while time.monotonic() < deadline:
            self._port.write(b"\r" + _RAW_MODE)
            if _RAW_PROMPT in self._read_until(_RAW_PROMPT, ANSWER_SECONDS / 5):
                return
            self._port.write(_INTERRUPT)
        raise UserError(f"nothing on {self._port.port} answers as CircuitPython does")

    def run(self, program: str) -> str:
        """Run a program on the board, and return what it printed."""
        self._port.write(program.encode() + _END)
        answer = self._read_until(_END + b">", ANSWER_SECONDS)
        parts = answer.partition(b"OK")[2].split(_END)
        if len(parts) != 3:
            raise UserError(f"the handheld on {self._port.port} has stopped answering")
        printed, error = (part.decode(errors="replace").strip() for part in parts[:2])
        if error:
            raise UserError(f"the handheld says: {error.splitlines()[-1]}")
        return printed

    def restart(self) -> None:
        self._port.write(_PLAIN_MODE)
        self._read_until(b">>> ", ANSWER_SECONDS / 10)
        self._port.write(_END)
        self._read_until(b"soft reboot", ANSWER_SECONDS / 10)

    def _read_until(self, mark: bytes, seconds: float) -> bytes:
        deadline, heard = time.monotonic() + seconds, b""
        while mark not in _STATUS_BAR.sub(b"", heard) and time.monotonic() < deadline and len(heard) < _MOST_BYTES:
            try:
                heard += self._port.read(self._port.in_waiting or 1)
            except OSError:
                raise UserError(f"{self._port.port} has been unplugged, or another program has it open") from None
        return _STATUS_BAR.sub(b"", heard)


@contextmanager
def opened(name: str | None) -> Iterator[Console]:
    """Stop the game and give its console. The game starts again afterwards, whatever happens."""
    name = name or find_port()
    try:
        with serial.Serial(name, 115200, timeout=0.05, write_timeout=ANSWER_SECONDS, exclusive=True) as port:
            console = Console(port)
            console.interrupt()
            try:
                yield console
            finally:
                with suppress(OSError, UserError):
                    console.restart()
    except serial.SerialException as error:
        hint = "; on Linux, join the group that owns it, such as dialout" if error.errno == 13 else ""
        raise UserError(f"can't use {name}: {error.strerror or error}{hint}") from None
