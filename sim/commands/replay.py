"""`pocketmino replay`: watch a recorded game, or export it as JSON, fumen or GIF."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from core.replay.encoding import Replay
from sim.commands._game import chosen_rules
from sim.errors import UserError
from sim.files import replay_files
from sim.files.report import Report
from sim.progress import progress_bar
from sim.terminal.shows import ReplayShow, open_playback, open_review

if TYPE_CHECKING:
    from sim.coach.review import Review


def main(options: Namespace) -> int:
    if options.gif and options.view == "lcd":
        raise UserError("a GIF shows the OLED: leave out --view lcd")
    if options.review and (options.gif or options.fumen):
        raise UserError("--review goes only with --json")
    chosen_rules(options)
    replay = replay_files.load(options.file)
    if options.gif:
        from sim.files.gif import export

        export(replay, options.gif, 90 if options.rotation is None else options.rotation, options.speed)
    if options.review and options.json:
        print(json.dumps(_reviewed(replay)))
    elif options.json:
        playback = open_playback(replay)
        report = Report(playback.game)
        while not playback.done:
            playback.step()
            report.observe()
        print(json.dumps(report.result()))
    if options.fumen:
        print(_as_fumen(replay))
    if options.gif or options.json or options.fumen:
        return 0
    from sim.terminal.session import open_session

    if options.review:
        _review_of(replay)  # first, so that a refusal needs no terminal
    session = open_session(options)
    if options.review:
        open_review(session.app, replay, None)
    else:
        session.app.show(ReplayShow(session.app, replay, options.speed))
    return session.run()


def _review_of(replay: Replay) -> Review:
    from sim.coach.review import Review

    try:
        return Review(replay)
    except ValueError as error:
        raise UserError(f"can't review the replay: {error}") from None


def _reviewed(replay: Replay) -> dict[str, object]:
    from sim.coach.review import mistakes_in

    review, verdicts = _review_of(replay), []
    with progress_bar("piece") as show:
        for verdict in review:
            verdicts.append(verdict)
            show(verdict.piece, review.pieces)
    return {"pieces": review.pieces, "mistakes": [verdict.as_json() for verdict in mistakes_in(verdicts)]}


def _as_fumen(replay: Replay) -> str:
    from sim.files.fumen.games import replay_as_fumen

    try:
        return replay_as_fumen(replay)
    except ValueError as error:
        raise UserError(f"can't give the replay as fumen: {error}") from None
