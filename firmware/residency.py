"""Decides which modules stay in memory. On a board code lives in the heap, and a Pico has no room for all of it.

The policy depends on the memory that is free once the resident modules are loaded:

- With plenty, as on a Pico 2, nothing is unloaded. Built modules are all preloaded while the first menus are idle.
- Otherwise, each time that the screen changes, all is unloaded but the resident modules, the current game's, those
  that draw the screen, and those for the screen that most likely comes next. A menu preloads those last.
- A Pico that runs the source is low on memory and compiles slowly. It preloads only what a pause needs.

Unloading only takes a module out of `sys.modules`. It lives on, with all that it imported, while anything that it
made is in use. Importing it in that time would load a second copy, so the tables also name such shared modules.

This module runs once, at power-on. firmware/module_cache.py then carries the policy out.
"""

from __future__ import annotations

import gc
import os
import sys

from core.app import screens
from core.loader import load
from firmware import ON_BOARD
from firmware.module_cache import ModuleCache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from core.saves.journal import Journal
    from firmware.module_cache import Names
    from firmware.own_rules import Failures

_PLENTY_BYTES = 220_000
_LOW_BYTES = 130_000
_OURS = ("boot.py", "code.py")

# These are loaded first, with their imports, so that they lie together at the bottom of the heap.
_RESIDENT = (
    "core.app.app",
    "firmware.board_host",
    "firmware.loop",
    "firmware.parts.storage",
    "core.game",
    "core.rules",
    "core.shapes",
    "core.recorder",
    "core.app.stage",
)
_FOR_OPENING_SAVES = """
    firmware.parts.find_store core.saves.repair core.saves.compaction firmware.parts.backup_sector firmware.parts.fat
"""
# These stay once they are loaded. The display's canvas holds on to those that it uses.
_STAYING = ("core.replay", "core.picture.surface", "core.picture.canvas")
_COLOUR_CANVAS = ("core.picture.colour", "core.picture.colour.canvas", "core.picture.colour.well")

_WELL_VIEW = ("core.picture.layer", "core.picture.well_view")
_COLOUR_WELL_VIEW = ("core.picture.colour.cells", "core.picture.colour.well_view")
_MENU_VIEW = (
    "core.picture.menu_view",
    "core.picture.marks",
    "core.picture.menu_lists",
    "core.picture.notice",
    "firmware.parts.battery",
    "core.app.choices",  # it draws nothing, but most menus read it
)
_PLAY = ("core.app.screens.play", "core.app.button_map", "core.saves.saved_game_fields")
_PUZZLE = ("core.puzzles", "core.saves.puzzles", "core.app.screens.puzzle")
_SAVING = ("core.replay.snapshot", "core.replay.layout")
_RESTORING = ("core.replay.restoring", "core.replay.layout")
# CircuitPython keeps each name that it meets until a restart, in small blocks that it puts wherever there is room.
# Met when a game has nearly filled the heap, they would break up its last free stretch. So the title meets them first.
_COMPILED_DURING_A_GAME = """
    firmware.parts.backup_sector core.saves.flash_rewrite core.saves.checkpoints core.saves.scores core.saves.progress
    core.app.screens.results core.app.screens.pause core.replay.restoring core.modes.versus core.picture.rival_view
    core.app.result_figures core.picture.well_layers
"""
_ALL_FOLDERS = "core/app/screens core/app core/picture core/saves core/replay core/rules core/modes core/puzzles"


def load_resident() -> set[str]:
    """Returns the names of the resident modules: all that is loaded by now, except what only opened the saves."""
    for name in _RESIDENT:
        load(name, "__name__")
    return set(sys.modules) - {__name__} - set(_FOR_OPENING_SAVES.split())


def load_own_rules(settings: str, journal: Journal, resident: set[str]) -> Failures:
    """The owner's rule sets lie beside the settings. They stay in memory, so they are loaded next."""
    folder = settings[: settings.rfind("/") + 1]
    names = sorted(os.listdir(folder)) if ON_BOARD else []
    paths = [folder + name for name in names if name not in _OURS and (name.endswith(".py") or name.endswith(".PY"))]
    if not paths:
        return []
    from firmware.own_rules import offer_files

    return offer_files(paths, journal, resident)


def module_cache(resident: set[str], canvas: Surface) -> ModuleCache:
    """A cache with the policy that suits this board's memory and display."""
    in_colour = canvas.in_colour
    resident.update(_STAYING + _COLOUR_CANVAS if in_colour else _STAYING)
    well_view = _COLOUR_WELL_VIEW if in_colour else _WELL_VIEW
    game_view = ("core.picture.stage_view",) + well_view + ("core.picture.gauge", "core.picture.slots")  # largest first
    layout = "core.picture." + ("upright" if canvas.upright else "square" if canvas.is_squarish else "sideways")
    menu_view = _MENU_VIEW + ("core.picture.wide_menu",) if canvas.width > canvas.height else _MENU_VIEW
    cache = ModuleCache()
    cache.resident, cache.menu_view, cache.game_view = resident, menu_view, game_view
    cache.for_play, cache.for_saving, cache.for_undo = _PLAY, _SAVING, _SAVING + _RESTORING
    cache.for_puzzle = _PUZZLE
    cache.to_preload = []
    is_source = __file__.endswith(".py")
    free = gc.mem_free() if ON_BOARD else _PLENTY_BYTES  # type: ignore[attr-defined]  # a Raspberry Pi has plenty
    if free >= _PLENTY_BYTES:
        cache.has_plenty = True
        cache.to_preload = [] if is_source else _all_built_modules() + list(game_view)
        if ON_BOARD:
            from firmware.spare_memory import spend

            spend(free, cache, canvas)
    elif is_source and free < _LOW_BYTES:
        _plan_for_low_memory(cache, game_view + (layout, "core.picture.frame"))
    else:
        _plan_for_a_pico(cache, game_view)
    return cache


def _plan_for_a_pico(cache: ModuleCache, game_view: Names) -> None:
    game = _PLAY + ("core.rules.modern", "core.app.choices") + game_view
    saved_game = game + _RESTORING + ("core.app.screens.resume",)
    replay = _PLAY + game_view + ("core.app.screens.rerun",)
    puzzle = game + _PUZZLE + ("core.puzzles.playing",)
    practice = game + _SAVING + _RESTORING + ("core.settings",)
    cache.kept_to_open = {
        screens.new_game: game,
        screens.link_game: game,
        screens.continue_menu: saved_game,
        screens.practice_game: practice,
        screens.practice_from_replay: practice,
        screens.replay_viewer: replay + ("core.rules.modern", "core.modes.puzzle"),
        screens.puzzle_game: puzzle,
    }
    cache.kept_for_next = {
        screens.title_menu: saved_game,
        screens.games_menu: game,
        screens.settings_menu: game,
        screens.link_lobby: game,
        screens.results_menu: replay,
        screens.replay_viewer: _PLAY + _RESTORING,
        screens.puzzles_menu: puzzle + _SAVING + ("core.puzzles.solutions",),
        screens.puzzle_game: puzzle,
    }


def _plan_for_low_memory(cache: ModuleCache, drawing: Names) -> None:
    """Compiling a game's code needs all the room that there is, so the menus' code never stays for that."""
    cache.is_low = True
    cache.for_pause = ("core.app.screens.pause", "core.picture.plain_menu", "firmware.parts.battery")
    cache.rival_view = ("core.picture.rival_view",)
    cache.to_intern = _COMPILED_DURING_A_GAME.split() + list(drawing)
    cache.kept_for_next = {screens.pause_menu: cache.for_pause, screens.practice_from_replay: _SAVING + _RESTORING}
    cache.kept_to_open = {
        screens.pause_menu: (),
        screens.results_menu: (),
        screens.new_game: (),
        screens.link_game: (),
        screens.continue_menu: (),
        screens.demo_game: (),
        screens.practice_game: (),
        screens.practice_from_replay: (),
        screens.replay_viewer: ("core.replay.encoding",),
        screens.puzzle_game: _PUZZLE,
    }


def _all_built_modules() -> list[str]:
    paths = [folder + "/" + file for folder in _ALL_FOLDERS.split() for file in os.listdir(folder) if file[0].isalpha()]
    return [path[:-4].replace("/", ".") for path in paths if path.endswith(".mpy")]
