"""Adafruit's driver, without its drawing library.

The driver prefers a module called `framebuf` to `adafruit_framebuf`, and asks of it only a base
class that can clear. We draw nothing with it, and a Pico takes 0.3 s and 10 kB to compile it, so
for the length of the import this module stands in.
"""

from __future__ import annotations

import sys

MONO_VLSB = 0


class FrameBuffer:
    """The part of `framebuf.FrameBuffer` that Adafruit's driver needs."""

    def __init__(self, *_: object) -> None:
        pass

    def fill(self, colour: int) -> None:
        """The driver's buffer starts clear, and stays so."""


sys.modules["framebuf"] = sys.modules[__name__]
try:
    from adafruit_ssd1306 import SSD1306_I2C
finally:
    del sys.modules["framebuf"]


class I2cDriver(SSD1306_I2C):
    """Adafruit's driver, without its first blank frame."""

    def show(self) -> None:
        """The driver's blank frame takes 24 ms, and our whole picture is about to follow it."""
