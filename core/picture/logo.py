"""The title picture: a T about to clear two rows, under our name. It fills 64 by 64 pixels."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.canvas import Canvas

_BLOCKS = (
    "M...M.M.M..M.MMM",
    "MM.MM.M.MM.M.M.M",
    "M.M.M.M.M.MM.M.M",
    "M...M.M.M..M.MMM",
    "",
    ".......###......",
    "o.......#.......",
    "oo.............o",
    "ooo..o.......ooo",
    "ooooooo+++oooooo",
    "oooooooo+ooooooo",
)
_TILES = {"M": (15, 15, 15, 15), "#": (14, 14, 14), "o": (14, 10, 14), "+": (0, 4)}


def draw_logo(canvas: Canvas) -> None:
    large_text(canvas, "POCKET", 9, 4, 2)
    tiles = {mark: canvas.sprite(4, rows) for mark, rows in _TILES.items()}
    for y, line in enumerate(_BLOCKS):
        for x, mark in enumerate(line):
            if mark != ".":
                canvas.stamp(tiles[mark], 4 * x, 17 + 4 * y)
    canvas.touch(0, 0, 64, 64)


def large_text(canvas: Canvas, text: str, x: int, y: int, scale: int) -> None:
    dot = canvas.sprite(scale, [(1 << scale) - 1] * scale)
    canvas.touch(x, y, canvas.text_width(text) * scale, 5 * scale)
    for letter in text:
        width, height, strips = canvas.glyphs.get(letter) or canvas.glyphs["?"]
        for down in range(height):
            for across in range(width):
                if (strips[down] >> width - 1 - across if canvas.upright else strips[across] >> down) & 1:
                    canvas.stamp(dot, x + across * scale, y + down * scale)
        x += (width + 1) * scale
