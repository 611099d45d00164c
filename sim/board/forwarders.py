"""Old names on a board, which has no import hooks: files at the old paths, that cost nothing until imported."""

from __future__ import annotations

from pathlib import Path

from core.old_names import OLD_NAMES, lost_names, moved_modules

_ON_BOARD = ("core.", "firmware.")
_RETIRED, _RETIRED_ON_BOARD = "sim.retired.", "core.retired."
_RETIRED_FOLDER = Path(__file__).parent.parent / "retired"
_LOST_ON_BOARD = _RETIRED_ON_BOARD + "from_"  # and a living module's name: the names that it has lost

_FORWARDER = """from {new} import *


def __getattr__(name):
    return getattr(__import__({new!r}, None, None, ("_",)), name)
"""
_FALLBACK = """

def __getattr__(name):
    if name in {names!r}.split():
        return getattr(__import__({holder!r}, None, None, ("_",)), name)
    {otherwise}
"""
_NOT_THERE = "raise AttributeError(name)"
# A board's `from package import module` asks for the attribute first, and stops if that raises.
_A_SUBMODULE = 'return __import__(__name__ + "." + name, None, None, ("_",))'


def with_old_names(sources: dict[str, str]) -> dict[str, str]:
    """The sources of a drive, by path, and with them whatever keeps programs for Pocketmino 1.0 working."""
    files = {path: text for path, text in sources.items() if not path.startswith("core/old_names/")}
    lost = {module: names for module, names in lost_names().items() if _is_there(module, files)}
    added: dict[str, str] = {}
    for module, names in lost.items():
        whole = {name: path for name, path in names.items() if "." not in name}
        if whole:
            holder = _LOST_ON_BOARD + module.replace(".", "_")
            added[holder] = "".join(_import_line(name, path) for name, path in whole.items())
            is_package = _file(module) not in files
            files[_file(module + ".__init__" * is_package)] += _FALLBACK.format(
                names=" ".join(whole), holder=holder, otherwise=_A_SUBMODULE if is_package else _NOT_THERE
            )
    for old, new in moved_modules().items():
        if old.startswith(_ON_BOARD) and (new.startswith(_RETIRED) or _is_there(new, files)):
            added[old] = _FORWARDER.format(new=new)
    wanted = {new.partition(":")[0] for old, new in OLD_NAMES.items() if old.startswith(_ON_BOARD)}
    for path in sorted(_RETIRED_FOLDER.glob("*.py")):
        if _RETIRED + path.stem in wanted:
            added[_RETIRED_ON_BOARD + path.stem] = path.read_text(encoding="utf-8")
    added[_RETIRED_ON_BOARD + "__init__"] = ""
    return files | {_file(module): text.replace(_RETIRED, _RETIRED_ON_BOARD) for module, text in added.items()}


def _import_line(name: str, path: str) -> str:
    module, _, new_name = path.partition(":")
    return f"from {module} import {new_name} as {name}\n"


def _is_there(module: str, files: dict[str, str]) -> bool:
    return _file(module) in files or _file(module + ".__init__") in files


def _file(module: str) -> str:
    return module.replace(".", "/") + ".py"
