"""Figures as players read them."""

from __future__ import annotations


def clock(ticks: int) -> str:
    """Such as 1:02.50."""
    seconds = ticks // 60
    return f"{seconds // 60}:{seconds % 60:02d}.{ticks % 60 * 100 // 60:02d}"


def per_second(count: int, ticks: int) -> str:
    hundredths = count * 6000 // ticks if ticks else 0
    return f"{hundredths // 100}.{hundredths % 100:02d}"


def reading(gauge: str, value: int) -> str:
    return clock(value) if gauge == "TIME" else str(value)
