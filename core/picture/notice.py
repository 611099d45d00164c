"""Running text: wrapped to a width, or filling the display when there is no app to show it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.picture.surface import Surface

_LONGEST_PARAGRAPH = 200


def wrapped(canvas: Surface, text: str, width: int) -> list[str]:
    """In capitals. A word that is too long for a line is broken."""
    lines: list[str] = []
    space, used = canvas.text_width("  ") - canvas.text_width(" ") + 1, width
    for word in text.upper().split():
        size = canvas.text_width(word)
        if used + space + size <= width:
            lines[-1] += " " + word
            used += space + size
            continue
        while size > width:
            fits = 1
            while canvas.text_width(word[: fits + 1]) <= width:
                fits += 1
            lines.append(word[:fits])
            word = word[fits:]
            size = canvas.text_width(word)
        lines.append(word)
        used = size
    return lines


def draw_notice(canvas: Surface, paragraphs: Sequence[str]) -> None:
    """Show as much of these as fits, and send it all."""
    canvas.clear()
    unit, y = canvas.unit, 0
    for paragraph in paragraphs:
        for line in wrapped(canvas, paragraph[:_LONGEST_PARAGRAPH], canvas.width):
            if y + 5 * unit <= canvas.height:
                canvas.text(line, 0, y)
            y += 6 * unit
        y += 3 * unit
    while canvas.unsent:
        canvas.flush()
