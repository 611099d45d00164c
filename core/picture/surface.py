"""What every view draws on: the one-bit canvas and the colour one are both surfaces."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from core.game import Game
    from core.picture.colour.well_view import WellView as ColourWellView
    from core.picture.layout import Place
    from core.picture.well_view import WellView

    AnyWellView = WellView | ColourWellView

    class Prerenderer(Protocol):
        """Prepares a piece's likely moves while it is still, for a display that then sends them sooner."""

        left_to_do: int
        is_stale: bool

        def prepare(self) -> bool: ...

        def show(self, new_pose: int) -> None: ...


# Inks name a purpose. In colour each has its own; one bit shows them all alike.
PLAIN, FAINT, ACCENT, ON_ACCENT, WALL, ALARM = 0, 1, 2, 3, 4, 5
# A battery's x, y, width and height in units: its top, foot, charge and cap. The charge's width varies.
BATTERY_BOXES = ((0, 0, 7, 1), (0, 3, 7, 1), (0, 1, 0, 2), (6, 1, 2, 2))
GONE = 8  # add this to the ink with which a thing was drawn, to erase it


class Surface:
    """What views draw with. x runs right and y down. Letters are five units high, and about three wide."""

    unit = 1
    upright = in_colour = False
    is_squarish = False  # too narrow for a game's figures to go beside its previews
    unsent = False
    make_prerenderer: Callable[..., Prerenderer] | None = None
    width: int
    height: int
    letters: str  # the last stands in for any other, since `find` then gives -1
    widths: bytes

    def text_width(self, text: str) -> int:
        letters, widths = self.letters, self.widths
        width = len(text) - 1
        for letter in text:
            width += widths[letters.find(letter)]
        return width

    def text(self, text: str, x: int, y: int, ink: int = PLAIN, scale: int = 1, stacked: bool = False) -> None:
        """Draw capitals, digits and a few signs. `stacked` gives each word a line. What doesn't fit is left off."""
        letters, widths, height = self.letters, self.widths, 5 * self.unit * scale
        left = x = right = max(0, x)
        top = y
        for letter in text:
            index = letters.find(letter)
            end = x + widths[index] * scale
            if letter != " ":
                if end > self.width:
                    break
                self.letter(index, x, y, ink, scale)
                if end > right:
                    right = end
            elif stacked:
                if y + 2 * height + self.unit > self.height:
                    break
                end, y = left - scale, y + height + self.unit
            x = end + scale
        if right > left:
            self.touch(left, top, right - left, y + height - top)

    if TYPE_CHECKING:  # each kind of surface has its own

        def letter(self, index: int, x: int, y: int, ink: int, scale: int) -> None:
            """Draw one of `letters`, which must lie on the surface. Call `touch` too."""

        def box(self, x: int, y: int, width: int, height: int, ink: int) -> None: ...

        def well_view(self, game: Game, place: Place, ghost: bool) -> AnyWellView:
            """The view that draws a game's well on this kind of surface."""

        def logo(self) -> int:
            """Draw the title picture, and return the height that it takes."""

        def blank(self, x: int, y: int, width: int, height: int) -> None:
            """Remove whatever is there."""

    def clear(self) -> None:
        self.blank(0, 0, self.width, self.height)

    def touch(self, x: int, y: int, width: int, height: int) -> None:
        """Note that a rectangle has changed, if sending waits for `flush`."""

    def flush(self) -> None:
        """Send some of what is `unsent`."""
