from __future__ import annotations

import json
from argparse import Namespace

from sim.files import replay_files
from sim.files.report import Report
from sim.terminal.shows import ReplayShow, open_playback


def main(options: Namespace) -> int:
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
    if options.gif or options.json:
        return 0
    from sim.terminal.session import Session

    session = Session(options)
    session.app.show(ReplayShow(session.app, replay, options.speed))
    return session.run()
