"""`pocketmino replay`: watch a recorded game, or export it as JSON, fumen or GIF."""

from __future__ import annotations

import json
from argparse import Namespace

from core.replay.encoding import Replay
from sim.commands._game import chosen_rules
from sim.errors import UserError
from sim.files import replay_files
from sim.files.report import Report
from sim.terminal.shows import ReplayShow, open_playback


def main(options: Namespace) -> int:
    if options.gif and options.view == "lcd":
        raise UserError("a GIF shows the OLED: leave out --view lcd")
    chosen_rules(options)
    replay = replay_files.load(options.file)
    if options.gif:
        from sim.files.gif import export

        export(replay, options.gif, 90 if options.rotation is None else options.rotation, options.speed)
    if options.json:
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

    session = open_session(options)
    session.app.show(ReplayShow(session.app, replay, options.speed))
    return session.run()


def _as_fumen(replay: Replay) -> str:
    from sim.files.fumen.games import replay_as_fumen

    try:
        return replay_as_fumen(replay)
    except ValueError as error:
        raise UserError(f"can't give the replay as fumen: {error}") from None
