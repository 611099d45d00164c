"""The terminal's colours. The background is painted too, so that they work on a light terminal as on a dark one."""

from __future__ import annotations

from functools import lru_cache

from sim.views.painted_well import KIND_COLOURS

PAGE = 0x12141E
CARD = 0x222638
BAND = 0x343A54  # a card's heading
WELL = 0x07080C
WELL_CHEQUER = 0x0E0F16
WALL = 0x66708C

TEXT = 0xE8ECF4
LABEL = 0x9CA4B8
ACCENT = 0x40C8E8
GOOD = 0x50E070
WARNING = 0xF0A020
DANGER = 0xFF4850
WHITE, BLACK = 0xFFFFFF, 0x000000

USUAL, COLOUR_BLIND = PALETTES = ("usual", "colour-blind")
# The colour-blind palette. Each is one of xterm's 256 colours, so that rounding can't bring two closer.
_APART = {"I": 0x00D7D7, "O": 0xFFFF00, "T": 0xAF5FD7, "S": 0x008700, "Z": 0xFF875F, "J": 0x005FFF, "L": 0xD7AF00}
_FOR_COLOUR_BLIND = {KIND_COLOURS[kind]: colour for kind, colour in _APART.items()}


def in_palette(colour: int, palette: str) -> int:
    return _FOR_COLOUR_BLIND.get(colour, colour) if palette == COLOUR_BLIND else colour


@lru_cache(4096)
def mixed(base: int, other: int, percent: int) -> int:
    """Blend that percentage of `other` into `base`."""
    pairs = zip(base.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(bytes(a + (b - a) * percent // 100 for a, b in pairs))
