"""Formats times and ratios for the player."""

from __future__ import annotations

from core.gauges import TIME


def clock(ticks: int) -> str:
    """A time in ticks as text, such as 1:02.50."""
    seconds = ticks // 60
    return f"{seconds // 60}:{seconds % 60:02d}.{ticks % 60 * 100 // 60:02d}"


def ratio(top: int, bottom: int) -> str:
    """A quotient as text, with two decimal places."""
    hundredths = top * 100 // bottom if bottom else 0
    return f"{hundredths // 100}.{hundredths % 100:02d}"


def per_second(count: int, ticks: int) -> str:
    return ratio(count * 60, ticks)


def reading(gauge: str, value: int) -> str:
    return clock(value) if gauge == TIME else str(value)
