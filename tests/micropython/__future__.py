"""CircuitPython has this module built in, and MicroPython doesn't."""

annotations = True
