"""Connects the core to a board: wiring, display, buttons, buzzer, storage and the loop."""

import core  # noqa: F401  # which makes old names importable
