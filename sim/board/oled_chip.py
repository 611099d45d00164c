"""A 128x64 OLED controller as seen from the wire: bytes in, pixels out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

WIDTH, HEIGHT, PAGES = 128, 64, 8

# How many argument bytes follow each command byte.
_SHARED = {0x81: 1, 0xA8: 1, 0xAD: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD1306 = {**_SHARED, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2}
_SSD1309 = {op: count for op, count in _SSD1306.items() if op not in (0x8D, 0xAD)}  # it has no supply of its own
_ARGUMENTS = {"ssd1306": _SSD1306, "ssd1309": _SSD1309, "sh1106": _SHARED}


class Oled:
    """An SSD1306; an SSD1309, which needs a reset first; or an SH1106: 132 RAM columns, page addressing only.

    `margin` is how many of an SH1106's columns come before the glass.
    """

    is_upset_by_reset = False

    def __init__(self, chip: str = "ssd1306", address: int = 0x3C, margin: int = 2) -> None:
        self.chip, self.address, self._margin = chip, address, margin if chip == "sh1106" else 0
        self.now = 0.0
        self.ignored: Counter[str] = Counter()
        self.power_on()

    def reset(self) -> None:
        """By its pin. It is ready within microseconds."""
        self.power_on()
        self._needs_reset = False

    def power_on(self) -> None:
        """Return to the chip's reset state, as after a loose wire."""
        self._columns = 132 if self.chip == "sh1106" else WIDTH
        self._arguments = _ARGUMENTS[self.chip]
        self._needs_reset = self.chip == "ssd1309"
        self.ram = bytearray(self._columns * PAGES)
        self.on = self.inverted = self._mirror_x = self._mirror_y = False
        self.contrast = 0x7F
        self._mode = 2
        self._column = self._page = self._start_line = 0
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGES - 1)
        self._command: list[int] = []
        self.settings: dict[int, tuple[int, ...]] = {}  # the last arguments of each command that takes any

    def transfer(self, payload: Iterable[int]) -> int:
        """Take one I2C write, without its address byte; return how many bytes of display RAM changed."""
        if self._needs_reset:
            self.ignored["before the first reset"] += len(list(payload))
            return 0
        changed = 0
        control = None
        for byte in payload:
            if control is None:
                control = byte
                continue
            if control & 0x40:
                changed += self._data(byte)
            else:
                self._command.append(byte)
                if len(self._command) > self._arguments.get(self._command[0], 0):
                    command, self._command = self._command, []
                    self._run(*command)
            if control & 0x80:
                control = None
        return changed

    def _run(self, op: int, *args: int) -> None:
        if args:
            self.settings[op] = args
        if op <= 0x0F:
            self._column = self._column & 0xF0 | op
        elif op <= 0x1F:
            self._column = self._column & 0x0F | (op & 0x0F) << 4
        elif op == 0x20 and args:
            self._mode = args[0] & 3
        elif op == 0x21 and args:
            self._column_range = (args[0] & 0x7F, args[1] & 0x7F)
            self._column = self._column_range[0]
        elif op == 0x22 and args:
            self._page_range = (args[0] & 7, args[1] & 7)
            self._page = self._page_range[0]
        elif 0x40 <= op <= 0x7F:
            self._start_line = op & 0x3F
        elif op == 0x81:
            self.contrast = args[0]
        elif op in (0xA0, 0xA1):
            self._mirror_x = op == 0xA0
        elif op in (0xA6, 0xA7):
            self.inverted = op == 0xA7
        elif op in (0xAE, 0xAF):
            self.on = op == 0xAF
        elif 0xB0 <= op <= 0xB7:
            self._page = op & 7
        elif op in (0xC0, 0xC8):
            self._mirror_y = op == 0xC0
        elif op in (0x8D, 0xAD) and op not in self._arguments:
            self.ignored["a command that this chip lacks"] += 1

    def _data(self, byte: int) -> bool:
        changed = False
        if self._column < self._columns:
            at = self._page * self._columns + self._column
            changed = self.ram[at] != byte
            self.ram[at] = byte
        (left, right), (top, bottom) = self._column_range, self._page_range
        if self._mode == 1:
            self._page += 1
            if self._page > bottom:
                self._page = top
                self._column = left if self._column >= right else self._column + 1
        else:
            self._column += 1
            if self._mode == 0 and self._column > right:
                self._column = left
                self._page = top if self._page >= bottom else self._page + 1
        return changed

    def _is_lit(self) -> bool:
        """The panel needs the chip's own supply, which an SSD1306 starts with off. Contrast 0 blanks some modules."""
        supply = self.settings.get(0xAD, (1,))[0] & 1 if self.chip == "sh1106" else self.settings.get(0x8D, (0,))[0] & 4
        return bool(self.on and (supply or self.chip == "ssd1309") and self.contrast)

    def pixels(self) -> list[list[int]]:
        """What the glass shows, 64 rows of 128, with the module's pins at the top."""
        if not self._is_lit():
            return [[0] * WIDTH for _ in range(HEIGHT)]
        # Mirrored, the chip counts its columns from the other end.
        margin = self._columns - WIDTH - self._margin if self._mirror_x else self._margin
        first_line = self._start_line + self.settings.get(0xD3, (0,))[0]
        rows = []
        for y in range(HEIGHT):
            line = (y + first_line) % HEIGHT
            start = (line >> 3) * self._columns + margin
            row = [(byte >> (line & 7) & 1) ^ self.inverted for byte in self.ram[start : start + WIDTH]]
            rows.append(row[::-1] if self._mirror_x else row)
        return rows[::-1] if self._mirror_y else rows

    def turned(self, rotation: int) -> list[list[int]]:
        """The glass as its holder sees it, with the module turned anticlockwise by that many degrees."""
        rows = self.pixels()
        for _ in range(rotation // 90):
            rows = [list(column) for column in zip(*rows, strict=True)][::-1]
        return rows
