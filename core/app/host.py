"""What the app needs from the platform that it runs on: a board, a terminal or a test."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from core.app.app import App
    from core.app.screen import Item, Menu
    from core.app.screens import Maker
    from core.app.screens.play import Play
    from core.app.stage import Stage
    from core.game import Game
    from core.replay.encoding import Replay
    from core.saves.autosave import Autosave
    from core.saves.journal import Store
    from core.saves.result import Entry, Result
    from core.well import Well

BOARD_REPLAY_BYTES = 6144


class Host:
    """The platform's side of the app: its store, seeds, limits and hooks. The defaults suit a board."""

    sleeps = True
    low_memory = False  # as on a Pico that compiles the source
    is_mute = False  # if True, the tune needn't be in memory
    is_drawing = False  # a new screen is on its way to the display: slow work waits for it
    keeps_whole_games = False  # whether a suspended game keeps its presses
    has_releases = True  # if False, a held key arrives as repeated taps
    undo_depth = 20  # 0 for no limit
    missing_buttons: tuple[int, ...] = ()
    groups_modes = True  # a small screen has no room for a long list
    set_up: Maker | None = None  # makes the screen that leads to learning the buttons
    doubt_ticks = 0  # if the title has no press for so long, it says that the buttons can be learned. 0 for never
    missing_options: tuple[str, ...] = ()
    option_notes: tuple[tuple[str, str], ...] = ()
    make_well: Callable[[Game], Well] | None = None
    quit: Callable[[], None] | None = None
    quits_after_link = False  # the program was started only for those matches
    # Finds the replay of an entry in a score table.
    best_replay: Callable[[str, str, Entry], Replay | None] | None = None

    def __init__(self, store: Store, new_seed: Callable[[], int], replay_bytes: int = BOARD_REPLAY_BYTES) -> None:
        self.store = store
        self.new_seed = new_seed
        self.replay_buffer = bytearray(replay_bytes)  # allocated once, before the heap is fragmented

    def warn(self, message: str) -> None:
        """Report a problem that doesn't stop play."""

    def archive(self, autosave: Autosave, result: Result, rank: int) -> None:
        """Called when a game is about to be recorded, and again once it has its initials."""

    def finished(self, replay: Replay | None, rank: int) -> None:
        """A game has ended. Its replay lasts until the next begins; it has none if it outgrew the buffer."""

    def battery(self) -> int | None:
        """The battery's charge as 0 to 3 bars, or None where it can't be measured."""
        return None

    def screen_opening(self, maker: Maker) -> None:
        """A screen has closed, and `maker` is about to make the next."""

    def screen_made(self, app: App) -> None:
        """The app has a new screen, which is yet to be drawn."""

    def frame_drawn(self, stage: Stage) -> None:
        """A game has been laid out, and its view is about to be made."""

    def before_loading(self) -> None:
        """More code is about to be loaded, for a game that goes on. A host that is low on memory closes its view."""

    def free_memory(self) -> None:
        """Memory has run out. Let go of all that can be made again, such as the view."""

    def extra_items(self, app: App, screen: Maker, *about: Any) -> list[Item]:
        """More items for a menu. The games menu says which rules they are `about`, and the pause menu which `Play`."""
        return []

    def add_to_results(self, menu: Menu, play: Play) -> None:
        """The menu after a game has been made. A host with a large screen may give it more notes and items."""

    def peer_detector(self, app: App, title: Menu) -> Callable[[], None] | None:
        """A function for the title to call each tick, to look for a rival on the cable. None if there is no cable."""
        return None

    def controls(self) -> list[tuple[str, str]]:
        """The keys and what they do, for the help screen of a host that doesn't have the handheld's buttons."""
        return []

    def own_puzzles(self) -> Iterable[str]:
        """The lines of the owner's puzzles."""
        return ()
