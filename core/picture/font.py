"""Our own letters, five pixels high and mostly three wide."""

from __future__ import annotations

HEIGHT = 5
LINES_SIGN = "~"

_PICTURES = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    ".#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .#. ##. .#. ##. .## ### #.# #.# #...# #.# #.# ###",
    "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #.# #.# #.. .#. #.# #.# #...# #.# #.# ..#",
    "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #.# ##. #.# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
    "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #.# #.. ##. #.# ..# .#. #.# .#. ##.## #.# .#. #..",
    "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .#. #.. .## #.# ##. .#. ### .#. #...# #.# .#. ###",
    "0123456789 .,:;'\"!-+=/<>()_~",
    "### .#. ### ### #.# ### ### ### ### ### . . .. . .. # #.# # ... ... ... ..# ..# #.. .# #. ... ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . . .. # .# # #.# # ... .#. ### ..# .#. .#. #. .# ... ...",
    "#.# .#. ### .## ### ### ### .#. ### ### . . .. . .. . ... # ### ### ... .#. #.. ..# #. .# ... ###",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . . .# # .# . ... . ... .#. ### #.. .#. .#. #. .# ... ...",
    "### ### ### ### ..# ### ### .#. ### ### . # #. . #. . ... # ... ... ... #.. ..# #.. .# #. ### ###",
    "%*?",
    "#.# ... ##.",
    "..# #.# ..#",
    ".#. .#. .#.",
    "#.. #.# ...",
    "#.# ... .#.",
)


def glyphs() -> list[tuple[str, int, bytes]]:
    """Each letter, its width, and its rows from the top, with the leftmost pixel in the highest bit."""
    found: list[tuple[str, int, bytes]] = []
    for at in range(0, len(_PICTURES), HEIGHT + 1):
        letters = _PICTURES[at]
        # Bytes, map and zip, because a board looks up each new string, and loops slowly: 45 ms at power-on.
        rows = _PICTURES[at + 1 : at + 1 + HEIGHT]
        lines = [row.encode().replace(b"#", b"1").replace(b".", b"0").split() for row in rows]
        numbers = [map(int, line, [2] * len(letters)) for line in lines]
        found.extend(zip(letters, map(len, lines[0]), map(bytes, zip(*numbers))))
    return found


def pictures_of_letters() -> list[list[str | bytes]]:
    """For each run of letters: those, and then the rows of their picture."""
    runs = [_PICTURES[at : at + 1 + HEIGHT] for at in range(0, len(_PICTURES), HEIGHT + 1)]
    return [[run[0]] + [row.encode() for row in run[1:]] for run in runs]


def packed(upright: bool) -> tuple[str, bytes, bytes]:
    """The letters, their widths, and five bytes for each: the bits of its columns of the display's memory."""
    if upright:
        return _packed(True)  # build: precompute
    return _packed(False)  # build: precompute


def _packed(upright: bool) -> tuple[str, bytes, bytes]:
    letters, widths, strips = zip(*glyphs())
    return "".join(letters), bytes(widths), b"".join(strips if upright else map(_turned, widths, strips))


def _turned(width: int, rows: bytes) -> bytes:
    columns = 0  # a letter has 25 pixels at most, so these fit a small integer
    for y in range(HEIGHT):
        row = rows[y]
        columns |= (row & 1 | (row & 2) << 4 | (row & 4) << 8 | (row & 8) << 12 | (row & 16) << 16) << y
    return bytes([columns >> HEIGHT * (width - 1 - x) & 31 if x < width else 0 for x in range(5)])
