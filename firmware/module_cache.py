"""Decides which modules stay in memory. On a board code lives in the heap, and a Pico has no room for all of it.

The policy depends on the memory that is free once the resident modules are loaded:

- With plenty, as on a Pico 2, nothing is unloaded. Built modules are all preloaded while the first menus are idle.
- Otherwise, each time that the screen changes, all is unloaded but the resident modules, the current game's, those
  that draw the screen, and those for the screen that most likely comes next. A menu preloads those last.
- A Pico that runs the source is low on memory and compiles slowly. It preloads nothing but what a pause needs.

Unloading only takes a module out of `sys.modules`. It lives on, with all that it imported, while anything that it
made is in use. Importing it in that time would load a second copy, so the tables also name such shared modules.
"""

from __future__ import annotations

import gc
import os
import sys

from core import catalog
from core.app import screens
from core.app.screen import Menu
from core.app.stage import Stage
from core.loader import load
from core.words import forget_words
from firmware import ON_BOARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screen import Screen
    from core.app.screens import Maker

_PLENTY_BYTES = 220_000
_LOW_BYTES = 130_000
_PRELOAD_BYTES = 40_000  # with less than this free, nothing is loaded before it is asked for
_SHORT_BYTES = 35_000  # and with less than this, nothing is kept for the next screen

# Loaded first, with their imports, so that they lie together at the bottom of the heap.
RESIDENT = (
    "core.game",
    "core.rules",
    "core.shapes",
    "core.recorder",
    "core.replay",
    "core.app.stage",
    "core.app.choices",
)
# The display's canvas holds on to these, whichever of them it has.
_CANVASES = (
    "core.picture.surface",
    "core.picture.canvas",
    "core.picture.colour",
    "core.picture.colour.canvas",
    "core.picture.colour.well",
)

_MENU_VIEW = ("core.picture.menu_view", "firmware.parts.battery")
_GAME_VIEW = ("core.picture.stage_view", "core.picture.well_view", "core.picture.colour.well_view")
_PLAY = ("core.app.screens.play", "core.app.button_map", "core.saves.saved_game_fields")
_SAVING = ("core.replay.snapshot", "core.replay.layout")
_RESTORING = ("core.replay.restoring", "core.replay.layout")
_PAUSING = ("core.app.screens.pause", "core.replay.snapshot", "core.replay.layout")
_FOLDERS_TO_PRELOAD = "core/app/screens core/app core/picture core/saves core/replay core/rules core/modes core/puzzles"


def _modules_for(maker: Maker) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The modules that aren't unloaded as a screen opens, and those that it keeps for the likely next screen."""
    game = _PLAY + _GAME_VIEW + ("core.rules.modern",)
    saved_game = game + _RESTORING + ("core.app.screens.resume",)
    replay = _PLAY + _GAME_VIEW + ("core.app.screens.rerun",)
    practice = _PLAY + _SAVING + _RESTORING + ("core.settings",)
    puzzle = game + ("core.puzzles", "core.puzzles.playing", "core.app.screens.puzzle")
    if maker is screens.title_menu:
        return _MENU_VIEW, saved_game
    if maker in (screens.games_menu, screens.settings_menu, screens.link_lobby):
        return _MENU_VIEW, game
    if maker is screens.results_menu:
        return _MENU_VIEW, replay
    if maker is screens.puzzles_menu:
        return _MENU_VIEW, puzzle
    if maker is screens.puzzle_game:
        return (), puzzle
    if maker is screens.continue_menu:
        return saved_game, ()
    if maker is screens.replay_viewer:
        return game + replay + ("core.modes.puzzle",), practice
    if maker in (screens.practice_game, screens.practice_from_replay):
        return game + practice, ()
    if maker in (screens.new_game, screens.link_game):
        return game, ()
    return _MENU_VIEW, ()


class ModuleCache:
    """Unloads the modules that the current screen can do without, and preloads those that the next may need."""

    def __init__(self) -> None:
        """Whatever is loaded by now is resident too."""
        for name in RESIDENT:
            load(name, "__name__")
        self._resident = set(sys.modules)
        self._resident.update(_CANVASES)
        is_source, free = __file__.endswith(".py"), _free_bytes()
        self.has_plenty = free >= _PLENTY_BYTES
        self.is_low = is_source and free < _LOW_BYTES
        self._for_game: tuple[str, ...] = ()
        self._for_next: tuple[str, ...] = ()
        self._to_preload: list[str] = []
        if self.has_plenty and not is_source:
            for folder in _FOLDERS_TO_PRELOAD.split():
                names = [file[:-4] for file in os.listdir(folder) if file.endswith(".mpy") and file[0].isalpha()]
                self._to_preload += [folder.replace("/", ".") + "." + name for name in names]

    def screen_opening(self, maker: Maker) -> None:
        """The last screen has closed, and `maker` is about to make the next."""
        used, self._for_next = _modules_for(maker)
        if maker is screens.title_menu:
            self._for_game = ()
        if self.is_low and maker is not screens.puzzle_game:
            used = self._for_next = ()
        self._unload_all_but(used + self._for_next)

    def screen_made(self, screen: Screen) -> None:
        """The code that only made the screen can go, in case drawing it needs the room."""
        if isinstance(screen, Stage):
            setup = screen.game.setup
            self._for_game = ("core.rules." + setup.rules, "core.modes." + setup.mode.split("-")[0])
            if setup.mode == "practice":  # for undo
                self._for_game += _SAVING + _RESTORING
            if screen.steered:
                self._for_game += _PLAY if catalog.is_timed(setup.mode) else _PLAY + _SAVING  # for checkpoints
        self._unload_all_but(self._for_next + (_MENU_VIEW if isinstance(screen, Menu) else _GAME_VIEW))

    def screen_drawn(self, screen: Screen | None) -> None:
        """The code that only laid the screen out can go too. Garbage is collected now, so that play needn't stop."""
        if self.has_plenty:
            gc.collect()
            return
        is_menu = isinstance(screen, Menu)
        view = _MENU_VIEW if is_menu else _GAME_VIEW
        forget_words()
        self._unload_all_but(self._for_next + view)
        gc.collect()
        if self._for_next and not self.is_low and _free_bytes() < _SHORT_BYTES:
            self._for_next = ()
            self._unload_all_but(view)
            gc.collect()
        if self.is_low:
            for name in _PAUSING if isinstance(screen, Stage) and screen.steered else ():
                load(name, "__name__")
        else:
            unused = _GAME_VIEW[1 if "core.picture.colour" in sys.modules else 2]  # the other kind of display's
            self._to_preload = [name for name in self._for_next if name != unused] if is_menu else []

    def preload(self) -> bool:
        """Load one more module ahead of its use. Returns False once there is none left."""
        while self._to_preload:
            name = self._to_preload.pop(0)
            if name not in sys.modules and _free_bytes() > _PRELOAD_BYTES:
                load(name, "__name__")
                return True
        return False

    def unload_idle(self, everything: bool) -> None:
        """Memory is short. Unless `everything` must go, what a pause needs may stay."""
        self._unload_all_but((), everything)
        forget_words()

    def _unload_all_but(self, kept: tuple[str, ...], even_for_pause: bool = False) -> None:
        if self.has_plenty:
            return
        kept += self._for_game
        if self.is_low and not even_for_pause:
            kept += _MENU_VIEW + (_PAUSING if self._for_game else ())
        resident = self._resident
        for name in [name for name in sys.modules if name not in resident]:
            if name not in kept:
                unload(name)


def unload(name: str) -> None:
    """A package holds its modules as attributes, so it must let go too."""
    del sys.modules[name]
    parts = name.rsplit(".", 1)
    package = sys.modules.get(parts[0])
    if package and parts[-1] in package.__dict__:
        delattr(package, parts[-1])


def _free_bytes() -> int:
    """A Raspberry Pi can't tell, and has plenty."""
    return gc.mem_free() if ON_BOARD else _PLENTY_BYTES  # type: ignore[attr-defined]
