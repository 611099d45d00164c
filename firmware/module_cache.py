"""Unloads and preloads modules as the screen changes, by the policy that firmware/residency.py sets."""

from __future__ import annotations

import gc
import sys

from core import catalog
from core.app import screens
from core.app.stage import Stage
from core.loader import load
from core.words import forget_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screen import Screen
    from core.app.screens import Maker

    Names = tuple[str, ...]

_PRELOAD_BYTES = 41_000  # with less than this free, nothing is loaded before it is asked for
_SHORT_BYTES = 32_000  # with less than this, nothing is kept for the next screen


class ModuleCache:
    """Knows which modules the current screen, its game and the likely next screen need, and unloads the rest."""

    resident: set[str]
    menu_view: Names
    game_view: Names
    for_play: Names  # what a game holds on to when a person plays it
    for_saving: Names  # when it has checkpoints
    for_undo: Names  # and when it is a practice
    for_puzzle: Names  # or a puzzle
    kept_to_open: dict[Maker, Names]  # as a screen opens. One that isn't here is a menu
    kept_for_next: dict[Maker, Names]  # while it shows
    to_preload: list[str]
    to_intern: list[str]  # where memory is low: loaded once and unloaded, while no game takes up the heap
    for_pause: Names = ()  # where memory is low: loaded with a game's view
    rival_view: Names  # likewise, if the game has a rival
    heap_anchor: list[None]  # where memory is plenty: keeps the heap at its full size
    for_game: Names = ()
    for_next: Names = ()
    has_plenty = is_low = False

    def screen_opening(self, maker: Maker) -> None:
        """The last screen has closed, and `maker` is about to make the next."""
        self.for_next = self.kept_for_next.get(maker, ())
        if maker is screens.title_menu:
            self.for_game = ()
        self.unload_all_but(self.kept_to_open.get(maker, self.menu_view) + self.for_next)

    def screen_made(self, screen: Screen) -> None:
        """The code that only made the screen can go, in case drawing it needs the room."""
        if isinstance(screen, Stage):
            setup = screen.game.setup
            self.for_game = ("core.rules." + setup.rules, "core.modes." + catalog.mode_file(setup.mode))
            if screen.steered:
                self.for_game += self.for_play
            if setup.mode == "practice":
                self.for_game += self.for_undo
            elif screen.steered and setup.mode == "puzzle":
                self.for_game += self.for_puzzle
            elif screen.steered and not catalog.is_timed(setup.mode):
                self.for_game += self.for_saving
        self.unload_all_but(self.for_next + self._view_of(screen))

    def screen_drawn(self, screen: Screen | None) -> None:
        """The code that only laid the screen out can go too. Garbage is collected now, so that play needn't stop."""
        view = self._view_of(screen)
        self.unload_all_but(self.for_next + view)
        if self.has_plenty:
            gc.collect()
            return
        forget_words()
        gc.collect()
        if self.for_next and not self.is_low and gc.mem_free() < _SHORT_BYTES:  # type: ignore[attr-defined]
            self.for_next = ()
            self.unload_all_but(view)
            gc.collect()
        self.to_preload = list(self.for_next)

    def preload(self) -> bool:
        """Load one more module ahead of its use. Returns False once there is none left."""
        while self.to_preload:
            name = self.to_preload.pop(0)
            if name not in sys.modules and gc.mem_free() > _PRELOAD_BYTES:  # type: ignore[attr-defined]
                load(name, "__name__")
                return True
        return False

    def unload_all_but(self, kept: Names) -> None:
        """The resident modules and the current game's always stay."""
        if not self.has_plenty:
            kept += self.for_game
            resident = self.resident
            for name in [name for name in sys.modules if name not in resident]:
                if name not in kept:
                    unload(name)

    def _view_of(self, screen: Screen | None) -> Names:
        return self.game_view + self.for_pause if isinstance(screen, Stage) else self.menu_view


def unload(name: str) -> None:
    """A package holds its modules as attributes, so it must let go too."""
    del sys.modules[name]
    parts = name.rsplit(".", 1)
    package = sys.modules.get(parts[0])
    if package and parts[-1] in package.__dict__:
        delattr(package, parts[-1])
