"""Connects the core to a board: wiring, display, buttons, buzzer, storage and the loop."""

import sys

import core  # noqa: F401  # which makes old names importable

ON_BOARD = sys.implementation.name == "circuitpython"
