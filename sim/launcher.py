"""The `pocketmino` package. Importing it makes `core`, `firmware` and `sim` importable, as they are on a board."""

import sys
from pathlib import Path

_HERE = Path(__file__).parent
if (_HERE / "core").is_dir():  # an editable install has them on the path already
    sys.path.insert(0, str(_HERE))


def main() -> int:
    from sim.cli import main as run

    return run()
