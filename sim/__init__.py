"""The desktop: the library, the terminal game, the simulator, files and the command line."""

import core  # noqa: F401  # which makes old names importable

__version__ = "1.2.0"
