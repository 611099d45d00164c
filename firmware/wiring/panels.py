"""The colour chips that we can drive, and where a panel's glass lies in its chip's memory."""

from __future__ import annotations

SMALLEST_SIDE = 128  # of a picture that we can lay out
_MIRROR_ROWS, _MIRROR_COLUMNS, _EXCHANGE, _BGR = 0x80, 0x40, 0x20, 0x08  # bits of the access byte (MADCTL)
_ACCESS, _NORMAL, _INVERT = 0x36, 0x20, 0x21
_SIXTEEN_BITS = (b"\x3a\x05",)
# A GC9107 leaves its supplies, timing and gamma to the maker of the panel. These are the Thumby Color's.
_THUMBY_COLOR = (
    b"\xfe", b"\xef",  # unlock those registers
    b"\xb0\xc0", b"\xb1\x80", b"\xb2\x2f", b"\xb3\x03", b"\xb7\x01", b"\xb6\x19", b"\xac\xc8", b"\xab\x0f",
    b"\xb4\x04", b"\xa8\x07", b"\xb8\x08", b"\xe7\x5a", b"\xe8\x23", b"\xe9\x47", b"\xea\x99", b"\xc6\x30", b"\xc7\x1f",
    b"\xf0\x05\x1d\x51\x2f\x85\x2a\x11\x62\x00\x07\x07\x0f\x08\x1f",
    b"\xf1\x2e\x41\x62\x56\xa5\x3a\x3f\x60\x0f\x07\x0a\x18\x18\x1d",
)  # fmt: skip


class Chip:
    """A display controller, and the panel that it most often comes with, lying on its long side."""

    def __init__(
        self,
        memory: tuple[int, int],  # its long side and its short one
        size: tuple[int, int],
        speed: int,
        access: int,
        inverted: bool = False,
        set_up: tuple[bytes, ...] = _SIXTEEN_BITS,  # each is a command with its arguments
    ) -> None:
        self.memory, self.size, self.speed = memory, size, speed
        self.access, self.inverted, self.set_up = access, inverted, set_up


CHIPS = {
    "st7789": Chip((320, 240), (240, 240), 62_500_000, 0x70, inverted=True),
    "st7735": Chip((162, 132), (160, 128), 15_625_000, 0x70),
    "ili9341": Chip((320, 240), (320, 240), 40_000_000, 0x28, set_up=(b"\x3a\x55",)),
    "gc9107": Chip((160, 128), (128, 128), 62_500_000, 0x00, set_up=_THUMBY_COLOR + _SIXTEEN_BITS),
}
# Common panels that don't start at the corner of the memory: the two offsets, and the colour order.
_COMMON = {
    ("st7789", 240, 135): (40, 53, 0),
    ("st7789", 280, 240): (20, 0, 0),
    ("st7789", 320, 170): (0, 35, 0),
    ("st7735", 128, 128): (1, 2, _BGR),
}


class Panel:
    """A panel's size, its offsets in the chip's memory, and the commands that set the chip up for it."""

    def __init__(self, display: str, given: dict[str, int], rotation: int = 0) -> None:
        """`given` has what a preset or the settings say, by the settings' keys. It describes the panel unturned."""
        self._display, chip = display, CHIPS[display]
        width, height = given.get("WIDTH", chip.size[0]), given.get("HEIGHT", chip.size[1])
        self.width, self.height = max(width, height), min(width, height)
        self.left, self.top, order = _COMMON.get((display, self.width, self.height), (0, 0, 0))
        self._access = given.get("ACCESS", chip.access) | order
        if height > width:
            self._turn(1)
        self.left, self.top = given.get("X_OFFSET", self.left), given.get("Y_OFFSET", self.top)
        if "COLOUR_ORDER" in given:
            self._access = self._access & ~_BGR | _BGR * given["COLOUR_ORDER"]
        self.room = chip.memory if self._access & _EXCHANGE else (chip.memory[1], chip.memory[0])  # across and down
        self._turn(rotation // 90)
        inversion = _INVERT if given.get("INVERT", chip.inverted) else _NORMAL
        self.set_up = chip.set_up + (bytes((_ACCESS, self._access)), bytes((inversion,)))

    def _turn(self, quarters: int) -> None:
        """The module is held turned anticlockwise. With each quarter, its right edge becomes the top."""
        right, bottom = self._far_margins()
        for _ in range(quarters):
            self._access ^= _EXCHANGE | (_MIRROR_ROWS if self._access & _EXCHANGE else _MIRROR_COLUMNS)
            self.left, self.top, right, bottom = self.top, right, bottom, self.left
            self.width, self.height = self.height, self.width

    def _far_margins(self) -> tuple[int, int]:
        """How much of the memory lies to the right of the glass, and below it."""
        across, down = CHIPS[self._display].memory
        if self._display == "st7735":  # the panel's maker chooses its memory's size, and the offsets give that away
            across = self.width + (self.left and (2 if self.width > down else 4))
            down = self.height + (self.top and (2 if self.height > down else 4))
        elif not self._access & _EXCHANGE:
            across, down = down, across
        return max(0, across - self.width - self.left), max(0, down - self.height - self.top)
