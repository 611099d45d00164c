"""A tile's bytes for each of the eight places that it can have in a display's page."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Tile:
    """The attribute that a tile had in 1.0, and has since lost."""

    strips: Sequence[int]

    @property
    def phases(self) -> list[tuple[int, ...]]:
        """Each byte to invert is an offset and its bits, in one integer."""
        phases = []
        for shift in range(8):
            strokes = []
            for at, strip in enumerate(self.strips):
                bits = strip << shift
                if bits & 255:
                    strokes.append(at << 8 | bits & 255)
                if bits > 255:
                    strokes.append(at + 128 << 8 | bits >> 8)
            phases.append(tuple(strokes))
        return phases
