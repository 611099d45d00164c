"""The colour handheld's picture in the terminal: as an image where it can show one, or else shrunk into half blocks."""

from __future__ import annotations

import base64
import zlib
from typing import TYPE_CHECKING

from sim.files.pictures import colour_rows
from sim.views.cards import Box
from sim.views.frame import Cell, Frame

if TYPE_CHECKING:
    from PIL.Image import Image

_SHADES = " .:+#"
_CHUNK = 4096  # the most that the kitty graphics protocol takes at once
_ZOOM = 3  # enlarged here, because the terminal blurs what it enlarges


def draw_lcd(frame: Frame, image: Image) -> Box:
    """Draw the display's image, and return where it is."""
    lines = min(frame.height - 2, frame.width * image.height // image.width // 2, image.height // 2)
    width = 2 * lines * image.width // image.height
    box = Box((frame.width - width) // 2, (frame.height - 2 - lines) // 2, width, lines)
    if frame.style.shows_images:
        frame.image = _image_codes(image, box)
    else:
        _draw_shrunk(frame, image, box)
    return box


def _draw_shrunk(frame: Frame, image: Image, box: Box) -> None:
    from PIL.Image import Resampling

    in_halves = frame.style.unicode and frame.style.colours
    rows = colour_rows(image.resize((box.width, box.height * (2 if in_halves else 1)), Resampling.BOX))
    for line in range(box.height):
        if in_halves:
            pairs = zip(rows[2 * line], rows[2 * line + 1], strict=True)
            cells = [Cell(" " if above == below else "▄", below, above) for above, below in pairs]
        else:
            cells = [Cell(_SHADES[max(rgb.to_bytes(3)) * len(_SHADES) // 256], rgb, 0) for rgb in rows[line]]
        frame.paste(box.x, box.y + line, cells)


def _image_codes(image: Image, box: Box) -> str:
    from PIL.Image import Resampling

    large = image.resize((_ZOOM * image.width, _ZOOM * image.height), Resampling.NEAREST)
    data = base64.b64encode(zlib.compress(large.tobytes(), 1)).decode()
    # These keys say: show it at once, in place of the last image; don't move the cursor; send no reply.
    keys = f"a=T,i=1,p=1,C=1,q=2,f=24,o=z,s={large.width},v={large.height},c={box.width},r={box.height},"
    parts = [
        f"\x1b_G{keys * (not at)}m={int(at + _CHUNK < len(data))};{data[at : at + _CHUNK]}\x1b\\"
        for at in range(0, len(data), _CHUNK)
    ]
    return f"\x1b[{box.y + 1};{box.x + 1}H" + "".join(parts)
