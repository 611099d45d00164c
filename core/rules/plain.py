"""A 100-line tutorial's game: one speed, no preview, a point a line."""

from __future__ import annotations

from core.rules import RuleSet
from core.shapes import build, turning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.shapes import Shape


class _Plain(RuleSet):
    """A 10x20 well with one speed, whose locked cells turn grey."""

    based_on = "plain"
    shapes = build(
        I=turning("####"),
        O="##/##",
        T=turning("###/.#."),
        S=turning(".##/##."),
        Z=turning("##./.##"),
        J=turning("###/..#"),
        L=turning("###/#.."),
    )
    previews = 0
    colours = (0xF04040, 0xF09030, 0xF0E040, 0x50D050, 0x40D0F0, 0x5070F0, 0xC060E8)
    locked_colour = 0x909090

    def spawn_x(self, shape: Shape) -> int:
        return 5


RULES = _Plain()
