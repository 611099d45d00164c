"""The random number generator (RNG). A seed gives the same numbers on every Python."""

from __future__ import annotations

SEED_MASK = 0x3FFFFFFF  # a board allocates for any larger integer
_SPAN = 32362


class Dice:
    """An RNG: L'Ecuyer's combined generator for 16-bit machines (1988), whose products stay under 2^23."""

    layout = "dice"

    def __init__(self, seed: int) -> None:
        low, high = seed & 0x7FFF, (seed & SEED_MASK) >> 15
        self.a = low % 32362 + 1
        self.b = high % 31726 + 1
        self.c = (low + high) % 31656 + 1
        # The generator is linear, so without this mixing, seeds 1, 2 and 3 would deal related games.
        for _ in range(2):
            self.b = (self.b ^ self._next()) % 31726 + 1
            self.c = (self.c ^ self._next()) % 31656 + 1
            self.a = (self.a ^ self._next()) % 32362 + 1

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, each as likely as the others."""
        fair = _SPAN - _SPAN % limit
        roll = self._next()
        while roll >= fair:
            roll = self._next()
        return roll % limit

    def _next(self) -> int:
        self.a = a = self.a * 157 % 32363
        self.b = b = self.b * 146 % 31727
        self.c = c = self.c * 142 % 31657
        return (a - b + c) % _SPAN
