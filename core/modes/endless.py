"""Play until the well is full."""

from core.modes import Mode

MODE = Mode
