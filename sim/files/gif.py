"""A replay as an animation of the OLED."""

from __future__ import annotations

import io
from pathlib import Path

from tqdm import tqdm

from core.app.app import App
from core.replay.encoding import Replay
from firmware.parts.file_store import write_atomically
from sim.board.simulator import Simulator
from sim.desktop_host import DesktopHost
from sim.errors import UserError, complain
from sim.files.pictures import image_of
from sim.terminal.shows import ReplayShow

MAX_FRAMES = 6000  # five minutes
_FRAME_TICKS, _FRAME_MS = 3, 50
_LAST_FRAME_MS = 2000
_SCALE = 3


def export(replay: Replay, path: Path, rotation: int, speed: int) -> None:
    if not path.parent.is_dir() or path.is_dir():
        raise UserError(f"can't write {path}: {'it is a folder' if path.is_dir() else 'there is no such folder'}")
    app = App(DesktopHost())
    show = ReplayShow(app, replay)
    show.caption = ""
    app.show(show)
    ticks = replay.ticks - show.game.ticks
    if ticks > MAX_FRAMES * _FRAME_TICKS * speed:
        speed = -(-ticks // (MAX_FRAMES * _FRAME_TICKS))
        complain(f"a long game: the animation is {speed} times as fast, to stay within {MAX_FRAMES} frames")
    simulator = Simulator(app, rotation)
    frames, durations = [], []
    shown = None
    with tqdm(total=ticks // (_FRAME_TICKS * speed) + 1, desc="Drawing", unit=" frames") as progress:
        while True:
            pixels = simulator.pixels()
            if pixels is not shown:
                frames.append(image_of(shown := pixels, _SCALE))
                durations.append(0)
            durations[-1] += _FRAME_MS
            if show.playback.done:
                break
            for _ in range(_FRAME_TICKS * speed):
                show.advance()
            progress.update()
        durations[-1] = _LAST_FRAME_MS
        progress.set_description("Saving")
        file = io.BytesIO()
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    try:
        write_atomically(path, file.getvalue())
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None
