"""The handheld's pixels as image files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from sim.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

_BLACK_AND_LIT = (8, 10, 16, 200, 235, 255)


def image_of(pixels: list[list[int]], scale: int) -> Image:
    from PIL import Image

    width, height = len(pixels[0]), len(pixels)
    image = Image.frombytes("P", (width, height), b"".join(map(bytes, pixels)))
    image.putpalette(_BLACK_AND_LIT)
    return image.resize((width * scale, height * scale), Image.Resampling.NEAREST)


def save_png(pixels: list[list[int]], path: Path, scale: int = 4) -> None:
    save_image(image_of(pixels, scale), path)


def save_image(image: Image, path: Path) -> None:
    try:
        image.save(path, "PNG")
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None
