"""The orientations of the pieces, built from pictures such as ".#./###/..."."""

from __future__ import annotations

from core.loader import collect_garbage

KINDS = "IOTSZJL"
STATES = "0R2L"  # SRS's names for the orientations: spawn, right, two turns, left


class Shape:
    """One orientation of one piece. Its x and y are those of its bounding box's bottom left corner.

    `kind` is its letter, and `state` counts clockwise turns from the spawn. `width` and `height` are its box's.
    """

    def __init__(self, kind: str, state: int, picture: str, index: int) -> None:
        self.kind = kind
        self.state = state
        self.index = index  # in its rule set's `shapes`
        self.family = [self]  # all orientations of this piece, clockwise
        stride = picture.find("/") + 1 or len(picture)
        columns, downs = [], []
        at = picture.find("#")
        while at >= 0:
            columns.append(at % stride)
            downs.append(at // stride)
            at = picture.find("#", at + 1)
        # The picture's column and row of the box's bottom left corner. A turn keeps the picture in place.
        self.left = left = min(columns)
        self.depth = depth = downs[-1]
        self.width = max(columns) - left + 1
        self.height = depth - downs[0] + 1
        self.rows = rows = [0] * self.height  # bottom first; bit x is column x
        self.feet = feet = [0] * self.width  # each column's lowest cell
        for column, down in zip(columns, downs):
            rows[depth - down] |= 1 << column - left
            feet[column - left] = depth - down

    def cells(self, x: int = 0, y: int = 0) -> list[tuple[int, int]]:
        """The sorted cells of the shape at that position."""
        return [(x + dx, y + dy) for dx in range(self.width) for dy in range(self.height) if self.rows[dy] >> dx & 1]


def turning(picture: str) -> str:
    """Return the picture and its three clockwise turns, with spaces between, as `build` takes them."""
    lines = picture.split("/")
    for _ in range(3):
        lines.reverse()
        lines = list(map("".join, zip(*lines)))
        picture += " " + "/".join(lines)
    return picture


def build(**pictures: str) -> list[Shape]:
    """Make the shapes, in the order of KINDS. Each kind gives its pictures clockwise, with spaces between."""
    shapes: list[Shape] = []
    alike: dict[tuple[int, ...], list[int]] = {}  # many have the same rows or feet, and can share them
    for kind in KINDS:
        if kind not in pictures:
            raise ValueError("build() has no pictures of " + kind)
        collect_garbage()
        family: list[Shape] = []
        for picture in pictures[kind].split():
            shape = Shape(kind, len(family), picture, len(shapes))
            shape.family = family
            shape.rows = alike.setdefault(tuple(shape.rows), shape.rows)
            shape.feet = alike.setdefault(tuple(shape.feet), shape.feet)
            family.append(shape)
            shapes.append(shape)
    return shapes
