"""A rule set gives the shapes, rotation system, randomizer, gravity and scoring. Each file here offers one as RULES."""

from __future__ import annotations

from core.controls import Controls
from core.gauges import LEVEL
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
    """The base of all rule sets, with the simplest version of each rule.

    Games share a rule set, so it holds no state. A rule that needs some calls `game.remember`.
    """

    shapes: list[Shape]
    based_on = ""  # the name of the one of ours that this is, or extends
    scores_combos = False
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
    hard_drop_points = 0  # for each row dropped
    lock_delay = 0  # in ticks; with 0, a piece locks as soon as it can't fall
    lock_restarts = 0  # move resets: how many moves on the ground restart the lock delay
    first_fall_ticks = 0  # the wait before the first piece first falls; 0 for the usual time
    down_restarts_fall = False
    spawn_may_overlap = False
    clear_ticks = 0  # the line clear delay
    blinks = 1  # how often cleared rows blink during that delay
    level_name = LEVEL
    extra_gauges: tuple[str, ...] = ()  # shown after the mode's
    colours: tuple[int, ...] = ()  # 0xRRGGBB, given out at random; with none, each kind has its own
    locked_colour = 0  # if not 0, the colour of every locked cell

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
        """The randomizer: choose the next piece."""
        return self.first_shapes[game.dice.below(7)]

    def spawn_x(self, shape: Shape) -> int:
        return (self.width - shape.width) // 2

    def spawn_y(self, game: Game, shape: Shape) -> int:
        return self.height - shape.height

    def kicks(self, shape: Shape, quarters: int) -> Kicks:
        """The wall kicks: the offsets that a turn tries, in order."""
        return NO_KICKS

    def period(self, level: int) -> int:
        """Gravity, as the time to fall one row, in multiples of `core.piece.TICK` or `MILLISECOND`."""
        return 1000 * MILLISECOND

    def locks_out(self, game: Game) -> bool:
        """Whether locking the piece where it is ends the game."""
        return False

    def spin(self, game: Game) -> int:
        return NO_SPIN

    def score(self, game: Game, lock: Lock) -> int:
        """The points for a lock. `game.lines` already includes its lines, but `game.level` hasn't risen yet."""
        return lock.lines

    def level(self, game: Game) -> int:
        return game.setup.level

    def points_to_level(self, game: Game) -> int:
        """The points needed for the next level, in rules whose level follows the score."""
        return 0

    def entry_ticks(self, lock: Lock) -> int:
        """ARE (entry delay): the pause before the next piece, on top of `clear_ticks`."""
        return 0
