"""What a rule set must say, and the plainest answer to each question. Each file here has one as RULES."""

from __future__ import annotations

from core import gauges
from core.controls import Controls
from core.lock import NO_SPIN
from core.piece import MILLISECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.lock import Lock
    from core.shapes import Shape

    Kicks = tuple[tuple[int, int], ...]

NO_KICKS = ((0, 0),)


class RuleSet:
    """Holds no state: what a rule has to remember goes in `game.memory`, through `game.remember`."""

    shapes: list[Shape]
    controls = Controls
    width = 10
    height = 20
    headroom = 0  # usable rows above the well
    shown_headroom = 0
    previews = 1
    hold = False
    ghost = False
    half_turns = False
    hard_drop = True
    hard_drop_points = 0  # a row
    lock_delay = 0  # ticks; with none, a blocked fall locks
    lock_restarts = 0
    first_fall_ticks = 0  # the first piece's first fall, if it differs from the others
    down_restarts_fall = False
    spawn_may_overlap = False
    clear_ticks = 0
    blinks = 1  # in those ticks
    level_name = gauges.LEVEL
    extra_gauges: tuple[str, ...] = ()  # shown after the mode's
    colours: tuple[int, ...] = ()  # 0xRRGGBB, given out at random; with none, each kind has its own
    locked_colour = 0  # if locked cells lose theirs

    def __init__(self) -> None:
        self.first_shapes = [shape for shape in self.shapes if shape.state == 0]

    def narrowed(self, width: int) -> RuleSet:
        """The same rules in a narrower well."""
        rules = type(self)()
        rules.width = width
        if not all([0 <= rules.spawn_x(shape) <= width - shape.width for shape in rules.first_shapes]):
            raise ValueError(f"these rules have no room in a well {width} wide")
        return rules

    def deal(self, game: Game) -> Shape:
        return self.first_shapes[game.dice.below(7)]

    def spawn_x(self, shape: Shape) -> int:
        return (self.width - shape.width) // 2

    def spawn_y(self, game: Game, shape: Shape) -> int:
        return self.height - shape.height

    def kicks(self, shape: Shape, quarters: int) -> Kicks:
        """The offsets that a turn tries, in order."""
        return NO_KICKS

    def period(self, level: int) -> int:
        """The time that a row takes, in multiples of `core.piece.TICK` or `MILLISECOND`."""
        return 1000 * MILLISECOND

    def locks_out(self, game: Game) -> bool:
        """Whether locking the piece where it is ends the game."""
        return False

    def spin(self, game: Game) -> int:
        return NO_SPIN

    def score(self, game: Game, lock: Lock) -> int:
        """The points for a lock. `game.lines` includes it; `game.level` is as before it."""
        return lock.lines

    def level(self, game: Game) -> int:
        return game.setup.level

    def points_to_level(self, game: Game) -> int:
        """For the gauge TO_LEVEL, where the level follows the score."""
        return 0

    def entry_ticks(self, lock: Lock) -> int:
        """The pause before the next piece, besides `clear_ticks`."""
        return 0
