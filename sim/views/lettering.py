"""Large text, in the handheld's own font."""

from __future__ import annotations

from functools import cache, lru_cache

from core.picture import font
from sim.views.frame import Frame


@cache
def _glyphs() -> dict[str, list[str]]:
    return {letter: [f"{row:0{width}b}" for row in rows] for letter, width, rows in font.glyphs()}


@lru_cache(256)
def large_lines(text: str, scale: int = 1) -> tuple[str, ...]:
    """The text as lines of half blocks. There are none if the font lacks one of its letters."""
    glyphs = _glyphs()
    if not text or not set(text) <= set(glyphs):
        return ()
    rows = ["0".join(glyphs[letter][y] for letter in text) for y in range(font.HEIGHT)]
    rows = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
    rows = ["0" * len(rows[0])] * (len(rows) % 2) + rows
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return tuple("".join(" ▄▀█"[int(a + b, 2)] for a, b in zip(*pair, strict=True)) for pair in pairs)


def fits_large(frame: Frame, text: str, width: int, scale: int = 1) -> bool:
    lines = large_lines(text, scale)
    return frame.style.is_rich and bool(lines) and len(lines[0]) <= width


def draw_large(frame: Frame, x: int, y: int, width: int, text: str, ink: int, scale: int = 1) -> int:
    """Draw large text in the middle of that width, and return the row below it."""
    lines = large_lines(text, scale)
    for row, line in enumerate(lines, y):
        frame.put(x + (width - len(line)) // 2, row, line, ink)
    return y + len(lines)
