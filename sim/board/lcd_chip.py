"""A colour controller as seen from the SPI wire: bytes in, pixels out."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import ne
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_RESET, _SLEEP, _WAKE, _NORMAL, _INVERT, _DARK, _SHOW = 0x01, 0x10, 0x11, 0x20, 0x21, 0x28, 0x29
_COLUMNS, _ROWS, _PIXELS, _ACCESS, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_MIRROR_Y, _MIRROR_X, _EXCHANGE, _BGR = 0x80, 0x40, 0x20, 0x08
_UNLOCK = (0xFE, 0xEF)  # a GC9107's, for the registers that follow
_SUPPLIES = {0xE7, 0xE8, 0xE9, 0xEA}
_DATA = 0x40
_SIXTEEN_BITS, _EIGHTEEN_BITS = 5, 6
_NOTHING = 0x00
_BUSY_MS = 5  # after a reset, a sleep or a wake, in which no command is taken
_SETTLING_MS = 120  # after the same, before the next sleep or wake; and the whole reset of a chip that was awake


@dataclass(frozen=True)
class Glass:
    """A panel: the part of its chip's memory that shows, and how far its holder has it turned anticlockwise."""

    left: int
    top: int
    right: int
    bottom: int
    turn: int
    chip: str = "st7789"
    memory: tuple[int, int] = (240, 320)  # columns and rows. An ST7735's maker chooses among several
    is_inverted: bool = True  # it shows true colours only when the chip inverts them
    is_bgr: bool = False
    is_mirrored: bool = False  # the chip's first column is wired to its right edge


WAVESHARE_1_3 = Glass(0, 0, 240, 240, 90)
WAVESHARE_1_14 = Glass(52, 40, 187, 280, 90)
WAVESHARE_1_44 = Glass(2, 1, 130, 129, 90, "st7735", (132, 132), False, is_bgr=True)
PICOSYSTEM = Glass(0, 0, 240, 240, 0)
PICOPAD = Glass(0, 0, 240, 320, 90)
THUMBY_COLOR = Glass(0, 0, 128, 128, 0, "gc9107", (128, 160), False)
ST7735_1_8 = Glass(0, 0, 128, 160, 90, "st7735", (128, 160), False)
ILI9341 = Glass(0, 0, 240, 320, 90, "ili9341", (240, 320), False, is_bgr=True, is_mirrored=True)


class Lcd:
    """The chip behind a `Glass`. With `awake`, an earlier program has left it running, as after a reload."""

    address = None  # it isn't on I2C

    def __init__(self, glass: Glass = WAVESHARE_1_3, awake: bool = False) -> None:
        self.glass = glass
        self.is_upset_by_reset = glass.chip == "st7789"
        self._width, self._height = glass.memory
        # Bytes are in the wire's order. A real chip starts with noise.
        self.ram = array("H", b"\x55\xaa" * (self._width * self._height))
        self.now = 0.0
        self.ignored: Counter[str] = Counter()
        self.power_on()
        self.awake = awake

    def power_on(self) -> None:
        self.awake = self.showing = self.inverted = False
        self._access, self._format = 0, _EIGHTEEN_BITS
        self._spans = {_COLUMNS: (0, self._width - 1), _ROWS: (0, self._height - 1)}
        self._command, self._pending, self._written = _NOTHING, b"", 0
        self._busy_until = self._settling_until = 0.0
        self._unlocked = 0
        self._unset = set(_SUPPLIES) if self.glass.chip == "gc9107" else set()  # without these the panel has no power

    def reset(self) -> None:
        """By its pin, or by a command."""
        busy_ms = _SETTLING_MS if self.awake else _BUSY_MS
        self.power_on()
        self._busy_until, self._settling_until = self.now + busy_ms, self.now + _SETTLING_MS

    @property
    def on(self) -> bool:
        return self.awake and self.showing and not self._unset

    def transfer(self, payload: Sequence[int]) -> int:
        """Take bytes behind one that is 0x40 for data and 0 for commands; return how many pixels changed."""
        if self.now < self._busy_until:
            self.ignored["too soon after a reset, sleep or wake"] += len(payload) - 1
            return 0
        if payload[0] & _DATA:
            return self._take(bytes(payload[1:]))
        self._begin(payload[1])
        return self.transfer([payload[0], *payload[2:]]) if len(payload) > 2 else 0  # the first may make it busy

    def image(self) -> Image:
        """The glass as its holder sees it."""
        from PIL import Image, ImageOps

        swapped, glass = array("H", self.ram), self.glass
        swapped.byteswap()
        order = "RGB;16" if bool(self._access & _BGR) != glass.is_bgr else "BGR;16"  # Pillow names the low bits first
        image = Image.frombytes("RGB", glass.memory, bytes(swapped), "raw", order)
        image = ImageOps.mirror(image) if glass.is_mirrored else image
        image = image.crop((glass.left, glass.top, glass.right, glass.bottom)).rotate(glass.turn, expand=True)
        if not self.on:
            return Image.new("RGB", image.size)
        return image if self.inverted == glass.is_inverted else ImageOps.invert(image)

    def _begin(self, command: int) -> None:
        self._command, self._pending, self._written = command, b"", 0
        if command == _RESET:
            self.reset()
        elif command in (_SLEEP, _WAKE) and self.now < self._settling_until:
            self.ignored["a sleep or wake too soon after a reset, sleep or wake"] += 1
        elif command == (_SLEEP if self.awake else _WAKE):
            self.awake = not self.awake
            self._busy_until, self._settling_until = self.now + _BUSY_MS, self.now + _SETTLING_MS
        elif command in (_NORMAL, _INVERT):
            self.inverted = command == _INVERT
        elif command in (_DARK, _SHOW):
            self.showing = command == _SHOW
        elif command in _UNLOCK[self._unlocked : self._unlocked + 1]:
            self._unlocked += 1

    def _take(self, data: bytes) -> int:
        data = self._pending = self._pending + data
        if self._command == _PIXELS:
            if self._format != _SIXTEEN_BITS:
                self.ignored["pixels, before the chip was told that they have 16 bits"] += len(data)
                self._pending = b""
                return 0
            whole = len(data) & ~1
            self._pending = data[whole:]
            return self._fill(data[:whole])
        if self._command in self._spans and len(data) >= 4:
            self._spans[self._command] = (data[0] << 8 | data[1], data[2] << 8 | data[3])
        elif self._command == _ACCESS and data:
            self._access = data[0]
        elif self._command == _FORMAT and data:
            self._format = data[0] & 7
        elif self._unlocked == len(_UNLOCK):
            self._unset.discard(self._command)
        return 0

    def _fill(self, data: bytes) -> int:
        """A row of the window at a time, since a pixel at a time would take a tenth of a second a screen."""
        (left, right), (top, bottom) = self._spans[_COLUMNS], self._spans[_ROWS]
        pixels, width = array("H", data), right - left + 1
        changed = done = 0
        while done < len(pixels):
            down, across = divmod(self._written, width)
            count = min(len(pixels) - done, width - across)
            x, y = left + across, top + down % (bottom - top + 1)
            first, last = self._place(x, y), self._place(x + count - 1, y)
            step = (last - first) // (count - 1) if count > 1 else 1
            row = slice(first, _past(last, step), step)
            old, new = self.ram[row], pixels[done : done + count]
            if old != new:
                changed += sum(map(ne, old, new))
                self.ram[row] = new
            done += count
            self._written += count
        return changed

    def _place(self, x: int, y: int) -> int:
        """Where an address lies in `ram`."""
        if self._access & _EXCHANGE:
            x, y = y, x
        if x >= self._width or y >= self._height:
            raise ValueError(f"a pixel at ({x}, {y}) is outside the chip's memory")
        x = self._width - 1 - x if self._access & _MIRROR_X else x
        y = self._height - 1 - y if self._access & _MIRROR_Y else y
        return y * self._width + x


def _past(last: int, step: int) -> int | None:
    """The end of a slice that includes `last`."""
    return last + 1 if step > 0 else last - 1 if last else None
