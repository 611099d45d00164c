"""How a well looks on the OLED: the piece is solid, the stack hollow, and the ghost dots."""

from __future__ import annotations

from core.picture.layer import Layer, Tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.canvas import Canvas


def solid_tile(canvas: Canvas, size: int, inset: int = 0) -> Tile:
    return Tile(canvas, size, [(1 << size) - 1] * size, inset)


def well_layers(
    canvas: Canvas, place: tuple[int, int, int, int], ghost: bool
) -> tuple[Layer, Layer, Layer, Layer | None]:
    """The layers of the stack, of the rows that flash in a clear, of the piece and of the ghost."""

    def layer(tile: Tile) -> Layer:
        return Layer(canvas, tile, *place)

    cell = place[0]
    size = max(1, cell - 1)
    edge = (1 << size) - 1
    hollow = Tile(canvas, size, [edge if y in (0, size - 1) else 1 << size - 1 | 1 for y in range(size)])
    solid = solid_tile(canvas, size if cell > 3 else cell)  # small cells need the gap filled to stand out
    if cell == 2:
        hollow = Tile(canvas, 2, (3, 2))  # single pixels wouldn't read as a stack
    dots = layer(solid_tile(canvas, max(1, size - 2), 1 if cell > 2 else 0)) if ghost else None
    return layer(hollow), layer(solid), layer(solid), dots
