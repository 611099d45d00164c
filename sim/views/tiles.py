"""How a cell of a well looks, in each kind of terminal. A cell is `size` columns by `size` half rows: a square."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from sim.views.frame import Cell, shared_cell
from sim.views.painted_well import KIND_COLOURS
from sim.views.style import PLAIN, UNDERLINED, Style
from sim.views.theme import BLACK, COLOUR_BLIND, WALL, WELL, WHITE, in_palette, mixed

# A texture's two characters are also how it looks with no colours, except that STACK is drawn as [] or as ▓▓.
PIECE, STACK, GHOST, HINT, GLOW = "██", "▒▓", "░░", "▒▒", "  "
GHOST_AND_HINT = "░▒"
_SEE_THROUGH = (GHOST, HINT, GHOST_AND_HINT)
_KINDS = {colour: kind for kind, colour in KIND_COLOURS.items()}


class Block(NamedTuple):
    """How one cell of a well is to look."""

    texture: str
    colour: int
    light: int = 0  # percent: towards white, or below 0 towards the dark of the well


class Slice(NamedTuple):
    """One half row of a cell."""

    block: Block | None
    height: int  # above the cell's lowest half row
    ground: tuple[int, ...]  # what lies behind each of its columns


_Slice = tuple[Block | None, int, tuple[int, ...]]  # the fields of a `Slice`


@lru_cache(8192)
def tile_line(above: _Slice, below: _Slice, style: Style, dotted: bool) -> tuple[Cell, ...]:
    """The characters of one line of one column of cells, from its upper and lower half rows."""
    upper, lower = (Slice(block and Block(*block), height, ground) for block, height, ground in (above, below))
    size = len(upper.ground)
    if size == 1 and not (style.unicode and style.colours):
        block = upper.block or lower.block
        letter = " ▄▀█"[2 * bool(upper.block) + bool(lower.block)]
        letter = "░" if block and block.texture == GHOST else letter
        return (Cell(style.spell(letter), _colour(block, style) if block else WALL, upper.ground[0]),)
    if size == 1 or (style.is_rich and (size > 2 or not upper.block or upper.block.texture == GLOW)):
        pairs = zip(_pixels(upper, style), _pixels(lower, style), strict=True)
        # The lower half block, because in many fonts the upper one stops short of the top.
        return tuple(shared_cell(" " if high == low else "▄", low, high) for high, low in pairs)
    if upper.block:
        return _lettered(upper.block, lower, style)
    dot = size // 2 if dotted and not lower.height else -1
    return tuple(Cell(style.spell("·" if x == dot else " "), WALL, paper) for x, paper in enumerate(upper.ground))


def flat_colour(block: Block | None, ground: int, style: Style) -> int:
    """The one colour of a cell that is too small for an edge."""
    return _pixels(Slice(block, 0, (ground,)), style)[0]


def _colour(block: Block, style: Style) -> int:
    colour = in_palette(block.colour, style.palette)
    if style.colours < 256:
        return WHITE if block.light > 50 else colour
    return mixed(colour, WHITE if block.light > 0 else WELL, abs(block.light))


def _pixels(part: Slice, style: Style) -> tuple[int, ...]:
    """The colours across a half row. A block is lit from the top left, with a dark edge below and to the right."""
    if not part.block:
        return part.ground
    colour, texture, last = _colour(part.block, style), part.block.texture, len(part.ground) - 1
    if texture in _SEE_THROUGH:
        rim, inner = (40, 20) if texture == GHOST else (60, 12)
        on_rim = (x in (0, last) or part.height in (0, last) for x in range(last + 1))
        return tuple(
            mixed(under, colour, rim if edge else inner) for under, edge in zip(part.ground, on_rim, strict=True)
        )
    if texture == GLOW or not last:
        return (colour,) * (last + 1)
    shine = 100 + min(0, part.block.light)
    light, dark = mixed(colour, WHITE, 28 * shine // 100), mixed(colour, BLACK, 32)
    if not part.height:
        return (dark,) * (last + 1)
    if part.height == last:
        return (mixed(colour, WHITE, 55 * shine // 100), *(light if last > 2 else colour,) * (last - 1), dark)
    return (light if last > 2 else colour, *(colour,) * (last - 1), dark)


def _lettered(block: Block, lower: Slice, style: Style) -> tuple[Cell, ...]:
    """Draw a cell that has too few pixels for an edge. A thin bar and an underline give it one."""
    size, colour = len(lower.ground), _colour(block, style)
    if block.texture in (*_SEE_THROUGH, GLOW) or not style.colours:
        letters = style.spell(("▓▓" if block.texture == STACK and style.unicode else block.texture) * (size // 2))
        if block.texture == HINT:  # with few colours, only a letter tells the pieces of an outline apart
            kind = _KINDS.get(block.colour, "") if style.colours < 256 else ""
            letters = (kind.lower() or ("▒" if style.unicode else "+")) * size
        return tuple(Cell(letter, colour, paper) for letter, paper in zip(letters, lower.ground, strict=True))
    # With only 16 colours, a colour-blind player needs a letter to tell the seven kinds apart.
    sign = _KINDS.get(block.colour, "") if style.palette == COLOUR_BLIND and style.colours == 16 else ""
    first, last = (" ", "▕") if style.unicode else "[]"
    edge = mixed(colour, BLACK, 60) if style.colours > 16 else BLACK
    weight = PLAIN if lower.height else UNDERLINED
    return tuple(Cell(letter, edge, colour, weight=weight) for letter in (sign or first).ljust(size - 1) + last)
