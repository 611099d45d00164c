"""The lettering of a game's end: the banner across the well, and the initials in large letters."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.canvas import Canvas
    from core.picture.layout import Layout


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


def draw_ending(canvas: Canvas, layout: Layout, words: str) -> None:
    width = canvas.text_width(words)
    x = max((layout.left + layout.right - width) // 2, layout.left)  # clear of the score
    y = (layout.top + layout.floor) // 2 - 6
    canvas.invert(x - 5, y - 5, width + 10, 15, erase=True)
    canvas.invert(x - 3, y - 3, width + 6, 11)
    canvas.text(words, x, y)


def draw_initials(canvas: Canvas, letters: str, cursor: int) -> None:
    x, y = (4, 46) if canvas.upright else (68, 24)
    canvas.invert(x, y, 57, 20, erase=True)
    for index, letter in enumerate(letters):
        large_text(canvas, letter, x + 19 * index + (19 - 3 * canvas.text_width(letter)) // 2, y, 3)
    canvas.invert(x + 19 * cursor + 2, y + 18, 15, 2)
