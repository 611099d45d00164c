"""The source that a board needs: ours, and the libraries'."""

from __future__ import annotations

import importlib.util
from pathlib import Path

from sim.errors import UserError

Files = dict[str, bytes]  # by their paths on the drive, in the order of writing

PROJECT = Path(__file__).resolve().parents[3]
PACKAGES = ("core", "firmware")
ENTRY_POINTS = ("boot.py", "code.py")
_DESKTOP_ONLY = ("firmware/parts/file_store.py", "firmware/parts/buttons_polled.py")
_LIBRARIES = ("adafruit_ssd1306", "adafruit_framebuf", "adafruit_bus_device")


def source_files() -> Files:
    files = _libraries()
    sources = [path for folder in PACKAGES for path in sorted((PROJECT / folder).rglob("*.py"))]
    for path in (*sources, *(PROJECT / name for name in ENTRY_POINTS)):
        name = path.relative_to(PROJECT).as_posix()
        if name not in _DESKTOP_ONLY:
            files[name] = path.read_bytes()
    return files


def _libraries() -> Files:
    files = {}
    for library in _LIBRARIES:
        spec = importlib.util.find_spec(library)
        if not spec or not spec.origin:
            raise UserError(f"{library} isn't installed on this computer; install Pocketmino again")
        source = Path(spec.origin)
        package = source.name == "__init__.py"
        for path in sorted(source.parent.glob("*.py")) if package else [source]:
            files[f"lib/{library}/{path.name}" if package else f"lib/{path.name}"] = path.read_bytes()
    return files
