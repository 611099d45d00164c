"""Pocketmino as a library: `new_game` gives a game to play from Python, and `run` plays a scenario.

This file is the installed package's `__init__`. The source says `from core.game import Game`, as it must on a board,
but a program that imports us may have a `core`, `firmware` or `sim` of its own. So our modules are loaded as
`pocketmino.core.game` and so on, with an `__import__` that knows this. The plain names lead to the same modules,
wherever nobody else has a claim to them.
"""

from __future__ import annotations

import builtins
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any

    from sim import __version__
    from sim.library import rules
    from sim.library.analysis import StrongBot, percent, review, solve
    from sim.library.game import BadPlacement, Game, load_replay, new_game
    from sim.library.names import ControlName, ModeName, RulesName
    from sim.library.records import Lock, Piece
    from sim.library.rules import RuleSet
    from sim.library.scenarios import BadScenario, UnexpectedResult, run
    from sim.library.search.placements import Placement

__all__ = [
    "BadPlacement", "BadScenario", "ControlName", "Game", "Lock", "ModeName", "Piece", "Placement", "RuleSet",
    "RulesName", "StrongBot", "UnexpectedResult", "__version__", "load_replay", "main", "new_game", "percent",
    "review", "rules", "run", "solve",
]  # fmt: skip

# Each is imported when it is first asked for: the command needs none of them to start.
_OFFERED_BY = {
    "sim": ("__version__",),
    "sim.library": ("rules",),
    "sim.library.analysis": ("StrongBot", "percent", "review", "solve"),
    "sim.library.game": ("BadPlacement", "Game", "load_replay", "new_game"),
    "sim.library.names": ("ControlName", "ModeName", "RulesName"),
    "sim.library.records": ("Lock", "Piece"),
    "sim.library.search.placements": ("Placement",),
    "sim.library.rules": ("RuleSet",),
    "sim.library.scenarios": ("BadScenario", "UnexpectedResult", "run"),
}
_PREFIX = "pocketmino."
_FOLDERS = ("core", "firmware", "sim")
_HERE = os.path.dirname(os.path.realpath(__file__))
_ROOT = _HERE if os.path.isdir(os.path.join(_HERE, "core")) else os.path.dirname(_HERE)  # a wheel, or a checkout


def main(argv: Sequence[str] | None = None) -> int:
    """The `pocketmino` command, with these arguments or else the program's. Returns its exit status."""
    if isinstance(argv, str):
        raise TypeError("argv is a list of words, not one string")
    try:
        status: int = _fetch("sim.cli", "main")(None if argv is None else [*map(str, argv)])
    except SystemExit as stop:  # as argparse ends --help, or a bad flag
        if argv is None:
            raise
        status = int(stop.code or 0)
    return status


def _fetch(module: str, name: str) -> Any:
    importer = _import if __name__ == "pocketmino" else __import__
    return getattr(importer(module, fromlist=[name]), name)


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0) -> Any:
    """`__import__`, as our own modules have it."""
    folder = name.partition(".")[0]
    if level or folder not in _FOLDERS:
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(_PREFIX + name, globals, locals, fromlist)
    return module if fromlist else sys.modules[_PREFIX + folder]


_BUILTINS = vars(builtins) | {"__import__": _import}


class _Loader(SourceFileLoader):
    """Loads one of our modules, and gives it our `__import__`."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _BUILTINS
        super().exec_module(module)


class _Alias:
    """Loads a module by taking the one that has another name, so that each of our classes exists once."""

    def __init__(self, name: str) -> None:
        self._name = name

    def create_module(self, spec: ModuleSpec) -> None:
        self._module = import_module(self._name)

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = self._module


class _Finder:
    """The import hook for our three folders, under their full names and their plain ones."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        plain = name.removeprefix(_PREFIX)
        if name != plain and plain in ("rules", "gym"):
            return alias_spec(name, _PREFIX + "sim.library." + plain)
        folder = plain.partition(".")[0]
        if folder not in _FOLDERS:
            return None
        spec = PathFinder.find_spec(name, [_ROOT] if plain == folder else path)
        if spec is None or spec.origin is None:
            return None
        loaded = sys.modules.get(folder)
        if _is_ours(getattr(loaded, "__file__", None), folder) and getattr(loaded, "__name__", "") == folder:
            return None if name == plain else alias_spec(name, plain)  # a checkout's, imported before this package
        if name != plain:
            spec.loader = _Loader(name, spec.origin)
            return spec
        ours = not self._is_claimed(folder) if name == folder else loaded is sys.modules.get(_PREFIX + folder)
        return alias_spec(name, _PREFIX + name) if ours else None

    def _is_claimed(self, folder: str) -> bool:
        """Whether the plain name would mean someone else's code if we weren't installed."""
        elsewhere = [entry for entry in sys.path if os.path.realpath(entry) != _ROOT]
        for finder in sys.meta_path:
            if finder is not self and hasattr(finder, "find_spec"):
                spec = finder.find_spec(folder, elsewhere if finder is PathFinder else None)
                if spec and (spec.origin or any(map(_holds_code, spec.submodule_search_locations or ()))):
                    return not _is_ours(spec.origin, folder)
        return False


def alias_spec(name: str, real_name: str) -> ModuleSpec:
    """Makes an import of `name` give the very module that is called `real_name`."""
    loader: Any = _Alias(real_name)
    return ModuleSpec(name, loader)


def _is_ours(file: str | None, folder: str) -> bool:
    return file is not None and os.path.realpath(os.path.dirname(file)) == os.path.join(_ROOT, folder)


def _holds_code(directory: str) -> bool:
    """A folder with no `__init__` may be a package, or just a folder: of firmware images, say."""
    return any(file.endswith(".py") for _, _, files in os.walk(directory) for file in files)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _OFFERED_BY.items():
            if name in names:
                value = globals()[name] = _fetch(module, name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

    if __name__ == "pocketmino":
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder())
