"""The source that a board needs: ours, and the libraries'."""

from __future__ import annotations

import importlib.util
from pathlib import Path

from sim.compat.forwarders import with_old_names

Files = dict[str, bytes]  # by their paths on the drive, in the order of writing

PROJECT = Path(__file__).resolve().parents[3]
PACKAGES = ("core", "firmware")
ENTRY_POINTS = ("boot.py", "code.py")
RENAMES = "pocketmino-names.txt"  # the map from the build's names to the source's
_DESKTOP_ONLY = ("firmware/parts/file_store.py", "firmware/parts/buttons_polled.py")
_DESKTOP_WORDS = "\n# Desktop\n"  # from here on, core/english.txt has nothing for a board
_LIBRARIES = ("adafruit_ssd1306", "adafruit_framebuf", "adafruit_bus_device")


def source_files() -> Files:
    code = {name: path.read_text("utf-8") for name, path in _ours("*.py").items() if name not in _DESKTOP_ONLY}
    files = {name: path.read_bytes() for name, path in _ours("*.bin").items()}  # first, so that each lies in one piece
    files |= {
        name: path.read_text("utf-8").partition(_DESKTOP_WORDS)[0].encode() for name, path in _ours("*.txt").items()
    }
    files |= _libraries() | {name: text.encode() for name, text in with_old_names(code).items()}
    files |= {name: (PROJECT / name).read_bytes() for name in ENTRY_POINTS}
    return files | {RENAMES: b""}  # source has no renames, and this replaces the map of an earlier install


def hand_copy() -> Files:
    """What someone gets who copies core/ and firmware/ to a drive without the installer."""
    return {name: path.read_bytes() for name, path in (_ours("*.py") | _ours("*.txt")).items()}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _ours(pattern: str) -> dict[str, Path]:
    paths = [path for folder in PACKAGES for path in sorted((PROJECT / folder).rglob(pattern))]
    return {path.relative_to(PROJECT).as_posix(): path for path in paths}


def _libraries() -> Files:
    files = {}
    for library in _LIBRARIES:
        spec = importlib.util.find_spec(library)
        if not spec or not spec.origin:
            continue  # as on a 32-bit Raspberry Pi. Only the owner's own programs could miss it
        source = Path(spec.origin)
        package = source.name == "__init__.py"
        for path in sorted(source.parent.glob("*.py")) if package else [source]:
            files[f"lib/{library}/{path.name}" if package else f"lib/{path.name}"] = path.read_bytes()
    return files
