"""The OLED's pixels in the terminal: half blocks, or Braille in a small window."""

from __future__ import annotations

from sim.views.cards import Box
from sim.views.frame import Frame
from sim.views.style import Style

Pixels = list[list[int]]
_GLOW, _GLASS = 0xC8EBFF, 0x080A10
BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row from the top, then by column


def half_blocks(pixels: Pixels, style: Style) -> list[str]:
    pairs = zip(pixels[::2], pixels[1::2], strict=True)
    return [style.spell("".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True))) for pair in pairs]


def braille(pixels: Pixels) -> list[str]:
    lines = []
    for y in range(0, len(pixels), 4):
        codes = [0x2800] * (len(pixels[0]) // 2)
        for row, dots in zip(pixels[y : y + 4], BRAILLE_DOTS, strict=True):
            codes = [code | dots[0] * a | dots[1] * b for code, a, b in zip(codes, row[::2], row[1::2], strict=True)]
        lines.append("".join(map(chr, codes)))
    return lines


def least_size(style: Style) -> tuple[int, int]:
    return (66, 17) if _has_braille(style) else (130, 33)


def fits_upright(frame: Frame) -> bool:
    return frame.height > (32 if _has_braille(frame.style) else 64)


def draw_oled(frame: Frame, pixels: Pixels) -> Box:
    """Draw the display's pixels, and return where they are."""
    room = frame.height - 1
    large = len(pixels) // 2 <= room and len(pixels[0]) <= frame.width
    in_braille = _has_braille(frame.style) and not (large and frame.style.unicode)
    lines = braille(pixels) if in_braille else half_blocks(pixels, frame.style)
    parts = [lines]
    if len(lines) > room:  # upright in a low window: the top half goes beside the bottom half
        parts = [lines[: len(lines) // 2], lines[len(lines) // 2 :]]
    step = len(lines[0]) + 2
    left, top = (frame.width + 2 - step * len(parts)) // 2, (room - len(parts[0])) // 2
    paper = _GLASS if frame.style.colours >= 256 else None
    for index, part in enumerate(parts):
        for y, line in enumerate(part):
            frame.put(left + index * step, top + y, line, _GLOW if paper else None, paper)
    return Box(left, top, step * len(parts) - 2, len(parts[0]))


def _has_braille(style: Style) -> bool:
    """Whether Braille can be used. It is one column wide even in terminals that draw blocks as two."""
    return style.unicode or style.doubles_ambiguous
