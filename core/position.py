"""A position is a game at one moment, with everything that its future depends on.

Scenarios, saved games and the steps of undo are all positions.
"""

from __future__ import annotations

from collections import namedtuple

from core.catalog import Setup
from core.game import IN_MEMORY, NOTHING_HELD, Game
from core.modes import Mode
from core.replay.restoring import restore
from core.replay.snapshot import capture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from core.shapes import Shape
    from core.well import Well

# `shape` is an index into the rule set's shapes; x and y are its box's bottom left corner.
Placing = namedtuple("Placing", ("shape", "x", "y"))


class Position:
    """An immutable setup and snapshot. core/replay/layout.py declares the snapshot's format."""

    def __init__(self, setup: Setup, snapshot: bytes) -> None:
        self.setup, self.snapshot = setup, snapshot

    @staticmethod
    def of(game: Game) -> Position:
        return Position(game.setup, capture(game))

    @staticmethod
    def arranged(
        setup: Setup,
        rows: Sequence[int] = (),
        queue: Sequence[int] = (),
        held: int = NOTHING_HELD,
        piece: Placing | None = None,
    ) -> Position:
        """A new game's start, with `rows` from the floor up. Raises ValueError if they or the piece don't fit.

        `queue` and `held` are indexes of shapes. `piece` moves the first of the queue.
        """
        game = Game(setup)
        game.arrange(() if piece else rows, queue, held)
        game.begin()
        if piece:  # the rows are added after the spawn, because they may cover it
            if rows and game.mode.width:  # the mode found the well empty, and has laid rows of its own
                game.empty_well()
            game.arrange(rows, (), held)
            put_piece(game, game.rules.shapes[piece.shape], piece.x, piece.y)
        return Position.of(game)

    @staticmethod
    def to_practise(game: Game, settings: dict[str, int] | None = None, handling: tuple[int, ...] = ()) -> Position:
        """Convert any game to the mode practice: the same well and pieces, with the clock and score at 0."""
        old = game.setup
        settings = dict(settings or {})
        if game.mode.width or "width" in old.settings:
            settings["width"] = game.well.width
        if game.mode.incoming:
            settings["hole"] = game.mode.next_hole()  # type: ignore[attr-defined]
        setup = Setup(old.rules, "practice", None, old.seed, handling or old.handling, settings)
        practice = Game(setup, None, Mode)  # practice's own mode has undo, which would take memory
        if game.mode.incoming:
            practice.mode.layout, practice.mode.incoming = "incoming", game.mode.incoming
        _take_over(practice, game)
        return Position(setup, capture(practice, game.well.colours()))

    def new_game(self, make_well: Callable[[Game], Well] | None = None) -> Game:
        game = Game(self.setup, make_well)
        self.restore(game)
        return game

    def restore(self, game: Game) -> None:
        """Put a game with this setup, even a finished one, in this position. Raises ValueError if it is damaged."""
        restore(game, self.snapshot)


def put_piece(game: Game, shape: Shape, x: int, y: int) -> None:
    if not game.well.fits(shape, x, y):
        raise ValueError("the cells overlap the field or lie outside the well")
    fall_timer = game.piece.fall_timer
    game.piece.enter(shape, x, y)
    game.piece.fall_timer = fall_timer


def _take_over(game: Game, other: Game) -> None:
    """Continue from another game's well, piece and RNG, in place of `begin`."""
    game.arrange(other.well.rows, other.queue, other.held)
    game.dice.a, game.dice.b, game.dice.c = other.dice.a, other.dice.b, other.dice.c
    game.memory, game.back_to_back, game.streak = other.memory, other.back_to_back, other.streak
    if game.separate_bag != IN_MEMORY:
        game.separate_bag = other.bag() & 127
    piece = other.piece
    if piece.in_play and game.well.fits(piece.shape, piece.x, piece.y):
        put_piece(game, piece.shape, piece.x, piece.y)
        game.may_hold = other.may_hold
    else:
        game.next_piece()
