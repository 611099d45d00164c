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

_PRELOAD_BYTES = 38_000  # with less than this free, nothing is loaded before it is asked for
_RESERVED_BYTES = 1900  # two tables of a large module's names
_SHORT_BYTES = 35_000  # with less than this, nothing is kept for the next screen


class ModuleCache:
    """Knows which modules the current screen, its game and the likely next screen need, and unloads the rest."""

    def __init__(
        self, resident: set[str], menu_view: Names, game_view: Names, play: Names, saving: Names, restoring: Names
    ) -> None:
        self._resident, self._menu_view, self._game_view = resident, menu_view, game_view
        self._play, self._saving, self._restoring = play, saving, restoring
        self.has_plenty = self.is_low = False
        self.kept_to_open: dict[Maker, Names] = {}  # as a screen opens. One that isn't here is a menu
        self.kept_for_next: dict[Maker, Names] = {}  # while it shows
        self.to_preload: list[str] = []
        self.to_intern: list[str] = []  # loaded once and unloaded, while no game takes up the heap
        self.for_pause: Names = ()  # preloaded in a game
        self._for_game: Names = ()
        self.for_next: Names = ()

    def screen_opening(self, maker: Maker) -> None:
        """The last screen has closed, and `maker` is about to make the next."""
        self.for_next = self.kept_for_next.get(maker, ())
        if maker is screens.title_menu:
            self._for_game = ()
        self.unload_all_but(self.kept_to_open.get(maker, self._menu_view) + self.for_next)

    def screen_made(self, screen: Screen) -> None:
        """The code that only made the screen can go, in case drawing it needs the room."""
        if isinstance(screen, Stage):
            setup = screen.game.setup
            self._for_game = ("core.rules." + setup.rules, "core.modes." + setup.mode.split("-")[0])
            if screen.steered:
                self._for_game += self._play
            if setup.mode == "practice":  # its undo holds on to these
                self._for_game += self._saving + self._restoring
            elif screen.steered and not catalog.is_timed(setup.mode):  # and so do checkpoints
                self._for_game += self._saving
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
        self.to_preload = [] if self.is_low else list(self.for_next)

    def compile_view(self, stage: Stage) -> None:
        """Where memory is low, load the code that draws a game and its pause, the largest module first."""
        if self.is_low:
            for_pause = self.for_pause if stage.steered and not stage.game.over else ()
            self.for_next = ()
            forget_words()
            self.unload_all_but(for_pause)
            gc.collect()
            for name in self._game_view + for_pause:
                reserve_block()
                __import__(name)
            reserve_block()

    def preload(self) -> bool:
        """Load one more module ahead of its use. Returns False once there is none left."""
        if self.to_intern and not self._for_game:
            load(self.to_intern.pop(), "__name__")
            self.unload_all_but(self._menu_view)
            return True
        while self.to_preload:
            name = self.to_preload.pop(0)
            if name not in sys.modules and gc.mem_free() > _PRELOAD_BYTES:  # type: ignore[attr-defined]
                load(name, "__name__")
                return True
        return False

    def unload_all_but(self, kept: Names) -> None:
        """The resident modules and the current game's always stay."""
        if not self.has_plenty:
            kept += self._for_game
            resident = self._resident
            for name in [name for name in sys.modules if name not in resident]:
                if name not in kept:
                    unload(name)

    def _view_of(self, screen: Screen | None) -> Names:
        return self._game_view + self.for_pause if isinstance(screen, Stage) else self._menu_view


def reserve_block() -> None:
    """Keep one large free block from being used up by the next compilation's many small pieces.

    The compiler needs such a block at its end. As garbage, this one stays taken until nothing else will do.
    """
    try:
        bytearray(_RESERVED_BYTES)
    except MemoryError:
        return


def unload(name: str) -> None:
    """A package holds its modules as attributes, so it must let go too."""
    del sys.modules[name]
    parts = name.rsplit(".", 1)
    package = sys.modules.get(parts[0])
    if package and parts[-1] in package.__dict__:
        delattr(package, parts[-1])
