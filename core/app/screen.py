"""Screens, and the menu: data that every view can draw."""

from __future__ import annotations

from core.app.buttons import BACK, CHOOSE, DOWN, LEFT, RIGHT, START, TURN, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


class Screen:
    """The base of all screens. The app passes it presses, releases and ticks."""

    restful = True  # the display may dim and sleep
    tone = 0  # in Hz

    def press(self, button: int) -> None:
        """A button has gone down."""

    def release(self, button: int) -> None:
        """A button has come up."""

    def tick(self) -> None:
        """A sixtieth of a second has passed."""

    def interrupt(self) -> None:
        """Pause and save, because the player can no longer see the display or press the buttons."""
        self.keep()

    def keep(self) -> None:
        """Save whatever is unsaved, without opening another screen."""


class Item:
    """A line of a menu. `change(step)` makes it a setting, and returns the new value's text.

    `about` says what it is, and `game` names the rules and mode that a view may show a picture of.
    """

    def __init__(
        self,
        label: str,
        choose: Callable[[], None] | None = None,
        value: str = "",
        change: Callable[[int], str] | None = None,
        about: str = "",
        game: tuple[str, str] | None = None,
    ) -> None:
        self.label, self.choose, self.value, self.change = label, choose, value, change
        self.about, self.game = about, game


class Menu(Screen):
    """A title, lines to read (each a left and a right text) and items to choose. 15 letters fit a line."""

    has_logo = False
    is_plain = False  # its lines are short, few and in capitals, and its items never change
    about = ""  # a paragraph, where the chosen item has none
    field_rows: Sequence[int] = ()  # the rows of a well to show, from the floor up
    letters = ""  # initials being entered, with `cursor` on one of them

    def __init__(
        self,
        title: str,
        items: Sequence[Item] = (),
        back: Callable[[], None] | None = None,
        notes: Sequence[tuple[str, str]] = (),
        cursor: int = 0,
    ) -> None:
        self.title, self.items, self.back, self.notes, self.cursor = title, items, back, notes, cursor
        self.version = 0  # rises with each change, for views

    def press(self, button: int) -> None:
        self.version += 1
        if button in (B, BACK):
            if self.back:
                self.back()
        elif self.items:
            item = self.items[self.cursor]
            if button in (UP, TURN, DOWN):
                self.cursor = (self.cursor + (1 if button == DOWN else -1)) % len(self.items)
            elif button in (A, START, CHOOSE) and item.choose:
                item.choose()
            elif button in (LEFT, RIGHT, A, CHOOSE) and item.change:
                item.value = item.change(-1 if button == LEFT else 1)
