"""The pictures of a cell, as pixels for the wire. Each ends in a dark line at its right and at its foot."""

from __future__ import annotations

from core.picture.colour.canvas import pixel

_GRID, _BACK = 0x1C2238, 0x080C18
_WHITE = 0xFFFFFF
_SMALLEST_BEVEL = 5


def well_tiles(cell: int, colours: list[int]) -> tuple[list[bytes], bytes]:
    """A block of each colour, then a white one and an empty cell; and the pixel of each colour's ghost."""
    tiles = [block(cell, colour) for colour in colours + [_WHITE]]
    tiles.append(empty(cell))
    return tiles, b"".join([pixel(_mixed(colour, 0, 2)) for colour in colours])


def block(cell: int, colour: int) -> bytes:
    """The tile of a filled cell, lit from the top left."""
    face, gap = pixel(colour), pixel(0)
    if cell < _SMALLEST_BEVEL:
        return (face * (cell - 1) + gap) * (cell - 1) + gap * cell if cell > 1 else face
    light, dark = pixel(_mixed(colour, _WHITE, 4)), pixel(_mixed(colour, 0, 3))
    top, foot = light * (cell - 2) + face + gap, face + dark * (cell - 2) + gap
    middle = light + face * (cell - 3) + dark + gap
    return b"".join([top] + [middle] * (cell - 3) + [foot, gap * cell])  # adding whole rows would litter the heap


def empty(cell: int) -> bytes:
    back, grid = pixel(_BACK), pixel(_GRID if cell >= _SMALLEST_BEVEL else _BACK)
    return (back * (cell - 1) + grid) * (cell - 1) + grid * cell


def _mixed(colour: int, other: int, eighths: int) -> int:
    mixed = 0
    for shift in (0, 8, 16):
        mixed |= (colour >> shift & 255) * (8 - eighths) + (other >> shift & 255) * eighths >> 3 << shift
    return mixed
