"""The orientations of the pieces, built from pictures such as ".#./###/..."."""

from __future__ import annotations

KINDS = "IOTSZJL"
STATES = "0R2L"


class Shape:
    """One orientation of one piece. A position is that of its bounding box's bottom left corner."""

    def __init__(self, kind: str, state: int, picture: list[str], index: int) -> None:
        self.kind = kind
        self.state = state
        self.index = index  # in its rule set's `shapes`
        self.family = [self]  # all orientations of this piece, clockwise
        spots = [(x, down) for down, line in enumerate(picture) for x, mark in enumerate(line) if mark == "#"]
        # Where the box lies in the picture, whose top left corner a turn leaves in place.
        self.left = min(spots)[0]
        self.depth = spots[-1][1]
        self.width = max(spots)[0] - self.left + 1
        self.height = self.depth - spots[0][1] + 1
        self.cells = [(x - self.left, self.depth - down) for x, down in spots]
        self.rows = bytearray(self.height)  # bottom first; bit x is column x
        self.feet = bytearray(self.width)  # each column's lowest cell
        for x, y in self.cells:
            self.rows[y] |= 1 << x
            self.feet[x] = y


def turning(picture: str) -> str:
    """The picture and its three clockwise turns."""
    pictures = [picture]
    for _ in range(3):
        upwards = pictures[-1].split("/")
        upwards.reverse()
        pictures.append("/".join(["".join(column) for column in zip(*upwards)]))
    return " ".join(pictures)


def build(**pictures: str) -> list[Shape]:
    """Shapes in the order of KINDS, from each kind's pictures: clockwise, with spaces between."""
    shapes: list[Shape] = []
    for kind in KINDS:
        family: list[Shape] = []
        for picture in pictures[kind].split():
            shape = Shape(kind, len(family), picture.split("/"), len(shapes))
            shape.family = family
            family.append(shape)
            shapes.append(shape)
    return shapes
