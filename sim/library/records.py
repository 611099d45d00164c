"""The values that the library returns. Each equals its counterpart in a scenario's result, and has attributes too."""

from __future__ import annotations

from typing import Any, Literal

from core.lock import Lock as CoreLock
from sim.files.report import SPINS, lock_result


class Cells(tuple[tuple[int, int], ...]):
    """Sorted pairs (x, y). It also equals the same pairs as lists, which is how JSON has them."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            other = tuple(tuple(cell) if isinstance(cell, list) else cell for cell in other)
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self)


class Piece(dict[str, Any]):
    """The piece in play."""

    def __init__(self, result: dict[str, Any]) -> None:
        super().__init__(result)
        self.kind: str = result["kind"]
        self.state: str = result["state"]
        self.cells = Cells(map(tuple, result["cells"]))


class Lock(dict[str, Any]):
    """What happened when a piece locked."""

    def __init__(self, lock: CoreLock) -> None:
        super().__init__(lock_result(lock))
        self.kind: str = lock.shape.kind
        self.cells = Cells(map(tuple, self["cells"]))
        self.lines: int = lock.lines
        self.spin: Literal["none", "mini", "full"] = SPINS[lock.spin]
        self.points: int = lock.points  # not counting the points for the drop
        self.garbage: int = lock.garbage
        self.combo: int = lock.combo
        self.back_to_back: bool = lock.back_to_back
        self.perfect: bool = lock.perfect


class Percent(dict[str, Any]):
    """How many of a pattern's queues have a perfect clear, and which have none."""

    def __init__(self, of: int, failed: list[str]) -> None:
        self.solved, self.of, self.failed = of - len(failed), of, failed
        super().__init__(vars(self))


class Mistake(dict[str, Any]):
    """A piece that the strong bot would have put elsewhere, or with fewer presses."""

    def __init__(self, result: dict[str, Any]) -> None:
        super().__init__(result)
        self.piece: int = result["piece"]
        self.kind: str = result["kind"]
        self.cells = Cells(map(tuple, result["cells"]))
        self.better_kind: str = result["better_kind"]
        self.better = Cells(map(tuple, result["better"]))
        self.cost: float = result["cost"]
        self.reason: str = result["reason"]


class Reviewed(dict[str, Any]):
    """A review: how many pieces it judged, and the mistakes, worst first."""

    def __init__(self, pieces: int, mistakes: list[Mistake]) -> None:
        self.pieces, self.mistakes = pieces, mistakes
        super().__init__(vars(self))
