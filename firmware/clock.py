"""Milliseconds that wrap at 2^29. A board's first wrap comes 65.5 s after power-on."""

from __future__ import annotations

WRAP_MASK = (1 << 29) - 1  # `(later - earlier) & WRAP_MASK` is right across a wrap

try:
    from supervisor import ticks_ms
except ImportError:  # Blinka
    from time import monotonic_ns

    def ticks_ms() -> int:
        return monotonic_ns() // 1_000_000 & WRAP_MASK


__all__ = ["WRAP_MASK", "ticks_ms"]
