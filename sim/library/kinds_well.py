"""The library's well, which knows the kind of piece that each cell came from."""

from __future__ import annotations

from core.game import Game
from core.shapes import Shape
from core.well import Well


class KindsWell(Well):
    """A well that keeps a letter for each cell. Colours wouldn't do: some rules choose them at random."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.rules.width, game.rules.height + game.rules.headroom)
        self._blank = b"#" * self.width
        self._letters = [self._blank] * self.ceiling  # bytes, which copies can share. Empty cells' mean nothing

    def drawn(self) -> list[str]:
        """The rows as text, top first."""
        return [
            "".join(chr(letter) if self.rows[y] >> x & 1 else "." for x, letter in enumerate(self._letters[y]))
            for y in reversed(range(self.top))
        ]

    def place(self, shape: Shape, x: int, y: int) -> int:
        letters, letter = self._letters, shape.kind.encode()
        for column, row in shape.cells(x, y):
            letters[row] = letters[row][:column] + letter + letters[row][column + 1 :]
        return super().place(shape, x, y)

    def remove_rows(self, y: int, which: int) -> int:
        for row in reversed(range(which.bit_length())):
            if which >> row & 1:
                del self._letters[y + row]
                self._letters.append(self._blank)
        return super().remove_rows(y, which)

    def add_garbage(self, count: int, hole: int) -> bool:
        self._letters = ([self._blank] * count + self._letters)[: self.ceiling]
        return super().add_garbage(count, hole)

    def colours(self) -> bytes:
        return b"".join(self._letters[: self.top])

    def recolour(self, colours: bytes) -> None:
        is_ours = len(colours) == self.top * self.width and not colours.strip(b"#IOTSZJL")
        rows = [colours[at : at + self.width] for at in range(0, len(colours) * is_ours, self.width)]
        self._letters = rows + [self._blank] * (self.ceiling - len(rows))
