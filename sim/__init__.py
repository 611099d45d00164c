"""The desktop: the terminal game, the simulator, files and the command line."""

__version__ = "1.0.0"
