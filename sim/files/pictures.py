"""The handheld's pixels as image files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from sim.errors import writing

if TYPE_CHECKING:
    from PIL.Image import Image

_BLACK_AND_LIT = (8, 10, 16, 200, 235, 255)


def image_of(pixels: list[list[int]], scale: int) -> Image:
    from PIL import Image

    width, height = len(pixels[0]), len(pixels)
    image = Image.frombytes("P", (width, height), b"".join(map(bytes, pixels)))
    image.putpalette(_BLACK_AND_LIT)
    return image.resize((width * scale, height * scale), Image.Resampling.NEAREST)


def colour_rows(image: Image) -> list[list[int]]:
    """An RGB image's pixels, row by row, each as 0xRRGGBB."""
    data = image.tobytes()
    colours = [int.from_bytes(data[at : at + 3]) for at in range(0, len(data), 3)]
    return [colours[at : at + image.width] for at in range(0, len(colours), image.width)]


def save_png(pixels: list[list[int]], path: Path, scale: int = 4) -> None:
    save_image(image_of(pixels, scale), path)


def save_image(image: Image, path: Path) -> None:
    with writing(path):
        image.save(path, "PNG")
