"""Makes the old names work on a board, which has no import hooks.

Each old path gets a small file that forwards to the new one, and costs no memory until it is imported.
"""

from __future__ import annotations

from pathlib import Path

from sim.compat.old_names import OLD_NAMES, lost_names, moved_modules

_ON_BOARD = ("core.", "firmware.")
_RETIRED, _RETIRED_ON_BOARD = "sim.compat.retired.", "core.retired."
_RETIRED_FOLDER = Path(__file__).with_name("retired")

# A module's `__getattr__` can supply a missing name. A class has no such hook, so its old members wait for this import.
_MEMBERS = _RETIRED_ON_BOARD + "members"
_HOLDERS = _RETIRED_ON_BOARD + "from_"
_MOVED = """from {new} import *
{lost}

def __getattr__(name):  # build: allow
    return getattr(__import__({new!r}, None, None, ("_",)), name)
"""
_IN_MODULE = """

__getattr__ = __import__("core")._old_names_of(__name__)  # build: allow
"""
_IN_CORE = """def _old_names_of(module):
    return lambda name: getattr(__import__({holders!r} + module.replace(".", "_"), None, None, ("_",)), name)
"""
# A board's `from package import module` asks for the attribute first, and stops if that raises.
_IN_PACKAGE = """

def __getattr__(name):  # build: allow
    if name in {names!r}:
        return getattr(__import__({holder!r}, None, None, ("_",)), name)
    return __import__(__name__ + "." + name, None, None, ("_",))
"""


def with_old_names(sources: dict[str, str]) -> dict[str, str]:
    """The sources of a drive, by path, and with them whatever keeps programs for Pocketmino 1.0 working."""
    files = sources | {"core/__init__.py": _IN_CORE.format(holders=_HOLDERS)}  # in place of the desktop's import hook
    moved = {old: new for old, new in moved_modules().items() if new.startswith(_RETIRED) or _file_of(new, files)}
    added = {_RETIRED_ON_BOARD + "__init__": "", _MEMBERS: ""}
    imports = {}
    for module, lost in lost_names().items():
        path = _file_of(moved.get(module, module), files)
        if path is None:
            continue
        names = [name for name in lost if "." not in name]
        imports[module] = "".join(_import_line(lost[name], name) for name in names)
        added[_MEMBERS] += "".join(
            _give_back(moved.get(module, module), name, lost[name]) for name in lost if "." in name
        )
        if names and module not in moved:
            holder = _HOLDERS + module.replace(".", "_")
            added[holder] = imports[module]
            fallback = _IN_PACKAGE if path.endswith("__init__.py") else _IN_MODULE
            files[path] += fallback.format(names=tuple(names), holder=holder)
    for old, new in moved.items():
        if old.startswith(_ON_BOARD):
            added[old] = _MOVED.format(new=new, lost=imports.get(old, ""))
    for new in sorted({new.partition(":")[0] for old, new in OLD_NAMES.items() if old.startswith(_ON_BOARD)}):
        if new.startswith(_RETIRED):
            name = new.removeprefix(_RETIRED)
            added[_RETIRED_ON_BOARD + name] = (_RETIRED_FOLDER / f"{name}.py").read_text(encoding="utf-8")
    return files | {_file(module): text.replace(_RETIRED, _RETIRED_ON_BOARD) for module, text in added.items()}


def _import_line(path: str, name: str) -> str:
    module, _, new_name = path.partition(":")
    return f"from {module} import {new_name} as {name}\n"


def _give_back(module: str, member: str, path: str) -> str:
    """Source that puts a retired member, "Class.name", back in its class. `path` is where the table says it is."""
    source, dot, attribute = path.rpartition(".") if "." in path.partition(":")[2] else (path, "", "")
    owner, _, name = member.partition(".")
    imports = _import_line(f"{module}:{owner}", "_owner") + _import_line(source, "_retired")
    return f"{imports}_owner.{name} = _retired{dot}{attribute}\n"


def _file_of(module: str, files: dict[str, str]) -> str | None:
    return next((path for path in (_file(module), _file(module + ".__init__")) if path in files), None)


def _file(module: str) -> str:
    return module.replace(".", "/") + ".py"
