"""What hatchling adds to a wheel, editable or not: the `pocketmino` package's entry points and its types."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_LAUNCHER = "sim/launcher.py"
_IMPORT = re.compile(r"^( *)from ((?:core|firmware|sim)\b[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_MAIN = "from pocketmino import main\n\nraise SystemExit(main())\n"
_EDITABLE = """from importlib.machinery import SourceFileLoader

__file__ = {launcher!a}
exec(SourceFileLoader(__name__, __file__).get_code(__name__))
"""


class PackageHook(BuildHookInterface):  # type: ignore[type-arg]
    """Writes those files to a temporary folder, and has hatchling include them."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        launcher = root / _LAUNCHER
        files = {
            "__init__.py": _EDITABLE.format(launcher=str(launcher)) if version == "editable" else _read(launcher),
            "__main__.py": _MAIN,
            "py.typed": "",
            **_stubs(root),
        }
        self._scratch = tempfile.TemporaryDirectory()
        for number, (name, text) in enumerate(files.items()):
            path = Path(self._scratch.name, str(number))
            path.write_text(text, encoding="utf-8")
            build_data["force_include"][str(path)] = name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _stubs(root: Path) -> dict[str, str]:
    """A type checker can't run our importer. It gets each source that the library leads to, with full names."""
    stubs: dict[str, str] = {}
    waiting = [root / _LAUNCHER, root / "sim/library/gym.py"]
    while waiting:
        path = waiting.pop()
        name = path.relative_to(root).as_posix() + "i"
        if name not in stubs and path.is_file():
            source = _read(path)
            stubs[name] = _IMPORT.sub(r"\1from pocketmino.\2 import \3", source)
            for _, module, names in _IMPORT.findall(source):
                for child in ("", *re.findall(r"\w+", names)):  # any of which may be a module
                    place = root.joinpath(*module.split("."), child)
                    waiting += [place.with_suffix(".py"), place / "__init__.py", place.parent / "__init__.py"]
    stubs["__init__.pyi"] = stubs.pop(_LAUNCHER + "i")
    return stubs | {f"{name}.pyi": f"from pocketmino.sim.library.{name} import *\n" for name in ("rules", "gym")}


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
