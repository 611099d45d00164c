"""What a terminal can show, and the codes for it."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from sim.views.theme import BLACK, USUAL, mixed

TRUE_COLOUR = 1 << 24
_SIXTEEN = (
    0x000000, 0xCD0000, 0x00CD00, 0xCDA000, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xC0C0C0,
    0x606060, 0xFF4040, 0x40FF40, 0xFFFF00, 0x5C5CFF, 0xFF60FF, 0x00FFFF, 0xFFFFFF,
)  # fmt: skip
_CUBE = (0, 95, 135, 175, 215, 255)
_RICH_TERMINALS = ("256", "direct", "kitty", "alacritty", "wezterm", "foot", "ghostty")
_ASCII = str.maketrans("█▀▄░▒▓·│─└┘┌┐╭╮╰╯←→↑↓▸◂▴▾•", '#"o:[]' + ".|-++++++++<>^v><^vo")
_DARK = 0x58  # with 16 colours, what has no channel above this is black
_UNREADABLE_BLUE = 4
PLAIN, BOLD, UNDERLINED = "", "1", "4"


@dataclass(frozen=True)
class Style:
    """A terminal's abilities, and the player's choice of palette."""

    colours: int  # 0, 16, 256 or TRUE_COLOUR
    unicode: bool  # whether to draw with blocks and lines
    palette: str = USUAL
    letters: str = ""  # if set, text that this encoding has is shown even when the drawing is ASCII
    doubles_ambiguous: bool = False  # most blocks and lines take two columns, as some East Asian terminals have it
    shows_images: bool = False  # by the kitty graphics protocol

    def __hash__(self) -> int:
        return self.colours  # quick, because styles are in the keys of the views' caches

    @property
    def is_rich(self) -> bool:
        """Whether it can draw pixels: half blocks, in any shade."""
        return self.unicode and self.colours >= 256

    def spell(self, text: str) -> str:
        if self.unicode or text.isascii():
            return text
        return "".join(letter if self._shows(letter) else "?" for letter in text.translate(_ASCII))

    def code(self, ink: int | None, paper: int | None, reverse: bool, weight: str = PLAIN) -> str:
        """The escape sequence that selects these attributes, whatever was selected before."""
        parts = ["0", "7"] if reverse else ["0"]
        if weight == UNDERLINED or (weight and self.colours >= 256):  # with 16, bold is another colour
            parts.append(weight)
        if self.colours:
            parts += [_colour(rgb, base, self.colours) for rgb, base in ((ink, 30), (paper, 40)) if rgb is not None]
        return f"\x1b[{';'.join(parts)}m"

    def _shows(self, letter: str) -> bool:
        if self.doubles_ambiguous and unicodedata.east_asian_width(letter) == "A":
            return False
        return bool(letter.encode(self.letters or "ascii", "ignore"))


def detect(environment: Mapping[str, str], encoding: str | None) -> Style:
    kind = environment.get("TERM", "")
    if environment.get("NO_COLOR") or kind.startswith("vt"):
        colours = 0
    elif environment.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environment:
        colours = TRUE_COLOUR
    else:
        is_xterm = kind == "xterm" and "XTERM_VERSION" in environment  # which has 256, and doesn't say so
        colours = 256 if is_xterm or any(name in kind for name in _RICH_TERMINALS) else 16
    # Python writes UTF-8 in the C locale too, but that locale's terminal may not read it.
    plain_locale = environment.get("LC_ALL") in ("C", "POSIX")
    unicode = can_encode_blocks(encoding) and not plain_locale and not kind.startswith("vt")
    return Style(colours, unicode, shows_images=colours > 0 and kind in ("xterm-kitty", "xterm-ghostty"))


def can_encode_blocks(encoding: str | None) -> bool:
    return (encoding or "").lower().replace("-", "").startswith("utf")


def dimmed(rgb: int, percent: int) -> int:
    return mixed(BLACK, rgb, percent)


@lru_cache(4096)
def _colour(rgb: int, base: int, colours: int) -> str:
    channels = rgb.to_bytes(3)
    if colours == TRUE_COLOUR:
        return f"{base + 8};2;{';'.join(map(str, channels))}"
    if colours == 256:
        steps = [min(range(6), key=lambda step: abs(_CUBE[step] - channel)) for channel in channels]
        grey = min(23, max(0, (sum(channels) // 3 - 3) // 10))
        in_cube = int.from_bytes(bytes(_CUBE[step] for step in steps))
        if _distance(rgb, (8 + 10 * grey) * 0x010101) < _distance(rgb, in_cube):
            return f"{base + 8};5;{232 + grey}"
        return f"{base + 8};5;{16 + 36 * steps[0] + 6 * steps[1] + steps[2]}"
    readable = (index for index in range(1, 16) if index != _UNREADABLE_BLUE)
    index = min(readable, key=lambda index: _distance(rgb, _SIXTEEN[index])) if max(channels) > _DARK else 0
    return str(base + index if index < 8 else base + 52 + index)


def _distance(first: int, second: int) -> int:
    return sum((a - b) ** 2 for a, b in zip(first.to_bytes(3), second.to_bytes(3), strict=True))
