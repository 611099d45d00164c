"""Play until the well is full."""

from core.mode import Mode

MODE = Mode
