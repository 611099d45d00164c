"""Connects the core to a board: wiring, display, buttons, buzzer, storage and the loop."""
