"""The title picture: a T about to clear two rows, under our name. It fills 64 by 64 pixels."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.canvas import Canvas

# M is our name and + the ghost; the other letters are kinds of piece, for a display with colours.
BLOCKS = (
    "M...M.M.M..M.MMM",
    "MM.MM.M.MM.M.M.M",
    "M.M.M.M.M.MM.M.M",
    "M...M.M.M..M.MMM",
    "",
    ".......TTT......",
    "L.......T.......",
    "LS.............J",
    "LSS..Z.......OOJ",
    "LLSZZZI+++SSLOOJ",
    "JJJZOOII+SSLLLJJ",
)
_TILES = {"M": (15, 15, 15, 15), "T": (14, 14, 14), "+": (0, 4)}
_STACKED = (14, 10, 14)


def draw_logo(canvas: Canvas) -> int:
    """Draw the title picture, and return the height that it takes."""
    canvas.text("POCKET", 9, 4, scale=2)
    tiles = {mark: canvas.sprite(4, rows) for mark, rows in _TILES.items()}
    stacked = canvas.sprite(4, _STACKED)
    for y, line in enumerate(BLOCKS):
        for x, mark in enumerate(line):
            if mark != ".":
                canvas.stamp(tiles.get(mark, stacked), 4 * x, 17 + 4 * y)
    canvas.touch(0, 0, 64, 64)
    return 64
