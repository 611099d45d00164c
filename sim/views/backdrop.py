"""A picture, dimmed, to put behind the well."""

from __future__ import annotations

import warnings
from pathlib import Path

from sim.errors import UserError
from sim.files.pictures import colour_rows

MAX_PIXELS = 50_000_000
_KEPT_SIZE = (640, 640)
_BRIGHTNESS = 0.3


class Backdrop:
    """The picture of --backdrop. Making one raises `UserError` if the file can't be used."""

    def __init__(self, path: Path) -> None:
        from PIL import Image, ImageOps, UnidentifiedImageError

        too_large = UserError(f"the backdrop {path} has more than {MAX_PIXELS:,} pixels")
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise too_large
                image.thumbnail(_KEPT_SIZE)
                self._image = ImageOps.exif_transpose(image).convert("RGB").point(lambda level: level * _BRIGHTNESS)
        except Image.DecompressionBombError:
            raise too_large from None
        except UnidentifiedImageError:
            raise UserError(f"the backdrop {path} isn't a picture; PNG, JPEG, GIF and the like will do") from None
        except (OSError, ValueError, SyntaxError) as error:
            raise UserError(f"can't read the backdrop {path}: {getattr(error, 'strerror', None) or error}") from None
        self._fitted: list[list[int]] = []

    def fitted(self, width: int, height: int) -> list[list[int]]:
        """Rows of colours, cropped to fill that size."""
        from PIL import ImageOps

        if len(self._fitted) != height or len(self._fitted[0]) != width:
            self._fitted = colour_rows(ImageOps.fit(self._image, (width, height)))
        return self._fitted
