"""From when screens opened each other by calling a function."""

from __future__ import annotations

from core.app import screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screens.play import Play


class Screen:
    """The attribute that a screen had in 1.0, and has since lost."""

    hurried = False  # no screen takes long enough to load for the loop to look at this


def pause(play: Play) -> None:
    play.app.open(screens.pause_menu, play)


def show_results(play: Play) -> None:
    play.app.open(screens.results_menu, play)
