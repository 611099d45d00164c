"""A replay as an animation of the OLED."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from PIL import GifImagePlugin, ImageChops
from PIL.Image import Image
from tqdm import tqdm

from core.app.app import App
from core.app.stage import Stage
from core.replay.encoding import Replay
from core.replay.playback import Playback
from firmware.parts.file_store import write_atomically
from sim.board.simulator import Simulator
from sim.desktop_host import DesktopHost
from sim.errors import UserError, complain, writing
from sim.files.pictures import image_of
from sim.terminal.shows import open_playback

MAX_FRAMES = 6000  # five minutes
_FRAME_TICKS, _FRAME_MS = 3, 50
_LAST_FRAME_MS = 2000
_LONGEST_MS = 655_350  # that one frame of a GIF can last
_SCALE = 3
_TRAILER = b";"


@dataclass
class Still:
    """One frame of an animation, and how long it lasts."""

    image: Image
    milliseconds: int


def export(replay: Replay, path: Path, rotation: int, speed: int) -> None:
    if not path.parent.is_dir():
        raise UserError(f"can't write {path}: there is no such folder")
    if path.exists() and not path.is_file():
        raise UserError(f"can't write {path}: it is {'a folder' if path.is_dir() else 'not an ordinary file'}")
    playback = open_playback(replay)
    ticks = replay.ticks - playback.game.ticks
    if ticks > MAX_FRAMES * _FRAME_TICKS * speed:
        speed = -(-ticks // (MAX_FRAMES * _FRAME_TICKS))
        complain(f"a long game: the animation is {speed} times as fast, to stay within {MAX_FRAMES} frames")
    gif = BytesIO()
    write_gif(_stills(playback, rotation, _FRAME_TICKS * speed, ticks), gif)
    with writing(path):
        write_atomically(path, gif.getvalue())


def write_gif(stills: Iterable[Still], file: BinaryIO) -> None:
    """Write the changed part of each frame as it comes; Pillow's `save` would keep them all in memory.

    The frames must share one palette.
    """
    before = None
    for still in stills:
        image = still.image
        if before is None:
            file.writelines(GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0])
        changed = (0, 0, *image.size) if before is None else ImageChops.difference(before, image).getbbox()
        box = changed or (0, 0, 1, 1)
        duration = min(still.milliseconds, _LONGEST_MS)
        file.writelines(GifImagePlugin.getdata(image.crop(box), box[:2], duration=duration, disposal=1))
        before = image
    file.write(_TRAILER)


def _stills(playback: Playback, rotation: int, frame_ticks: int, ticks: int) -> Iterator[Still]:
    app = App(DesktopHost())
    stage = Stage(app, playback.game)
    app.show(stage)
    simulator = Simulator(app, rotation)
    shown = simulator.pixels()
    still = Still(image_of(shown, _SCALE), _FRAME_MS)
    with tqdm(total=-(-ticks // frame_ticks), desc="Drawing", unit=" frames") as progress:
        while not playback.done:
            for _ in range(frame_ticks):
                playback.tick()
                stage.narrate()
            if (pixels := simulator.pixels()) is not shown:
                yield still
                still = Still(image_of(shown := pixels, _SCALE), 0)
            still.milliseconds += _FRAME_MS
            progress.update()
    yield Still(still.image, _LAST_FRAME_MS)
