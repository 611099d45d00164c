"""The strong bot's placements: the library's move generator, translated to and from the bot's bitboard."""

from __future__ import annotations

from core.catalog import Setup
from core.game import Game
from core.lock import NO_SPIN
from core.rules.modern import RULES
from core.shapes import KINDS
from sim.bots.bitboard import ROWS, WIDTH, from_cells, to_rows
from sim.library.search.board import BitGrid, places
from sim.library.search.flood import FloodFill
from sim.library.search.spins import may_spin

_GRID = BitGrid(RULES, WIDTH, ROWS, half_turns=False)  # half turns add few placements, and slow the search
_GAME = Game(Setup())  # only for asking the rules where a piece spawns and which spin it makes
# For each shape, the bitboard of its cells at each position where it can lock without ending the game.
_CELLS = [
    {_GRID.place(x, y): from_cells(shape.cells(x, y)) for x in range(WIDTH) for y in range(RULES.height)}
    for shape in RULES.shapes
]


def resting_places(board: int, kind: str, instant: bool = False) -> dict[int, int]:
    """The cells of each placement of a new piece, and the best spin there. `instant` means instant gravity."""
    rows, shape, well, piece = to_rows(board), RULES.first_shapes[KINDS.index(kind)], _GAME.well, _GAME.piece
    well.rows[:ROWS], well.top = rows + [0] * (ROWS - len(rows)), len(rows)
    x, y = RULES.spawn_x(shape), RULES.spawn_y(_GAME, shape)
    if not well.fits(shape, x, y):
        return {}
    flood = FloodFill(_GRID, rows, shape, x, y, instant)
    spin_places = may_spin(RULES, flood)
    flood.spread(whole=any(spin_places))
    found: dict[int, int] = {}
    for shape, resting in zip(flood.family, flood.resting(), strict=True):
        found |= dict.fromkeys(sorted(filter(None, map(_CELLS[shape.index].get, places(resting)))), NO_SPIN)
    for step in flood.steps(flood.reached, spin_places) if any(spin_places) else ():
        piece.shape, piece.kick = flood.family[step.state], step.kick
        for place in places(step.arrived):
            if cells := _CELLS[piece.shape.index].get(place):
                piece.x, piece.y = _GRID.point(place)
                found[cells] = max(found[cells], RULES.spin(_GAME))
    return found
