"""Plays a replay's text up to a piece, for the library."""

from __future__ import annotations

from core.replay.playback import Playback
from sim.files.replay_files import from_text
from sim.files.report import Report
from sim.library.kinds_well import KindsWell


def played_to(text: str, piece: int | None, buffer: bytearray | None = None) -> tuple[Playback, Report]:
    """Stop at that piece's spawn, or at the end. With a `buffer`, the playback's recorder has all up to there."""
    replay = from_text(text)
    steps = None if piece is None else _steps_to(Playback(replay), piece)
    playback = Playback(replay, KindsWell, buffer)
    report, step = Report(playback.game), 0
    while not playback.done and step != steps:
        playback.step()
        report.observe()
        step += 1
    return playback, report


def _steps_to(playback: Playback, piece: int) -> int:
    """A turn that was undone doesn't count, so the whole replay has to be played."""
    game, first, step = playback.game, playback.game.pieces, 0
    spawns: dict[int, int] = {}
    latest = None
    while not playback.done:
        if game.piece.in_play and game.pieces != latest:
            spawns[game.pieces - first + 1], latest = step, game.pieces
        playback.step()
        step += 1
    last = min(max(spawns, default=0), game.pieces - first + 1)
    if piece not in spawns or piece > last:
        raise ValueError(f"the replay has no piece {piece!r}; it has 1 to {last}")
    return spawns[piece]
