from __future__ import annotations

import json
from argparse import Namespace
from pathlib import Path

from core.bot.player import Bot
from core.game import Game
from core.recorder import MAX_EVENTS, Recorder
from core.replay.encoding import from_recorder
from sim.commands._game import chosen_setup
from sim.errors import UserError
from sim.files import replay_files
from sim.files.report import Report
from sim.views.painted_well import PaintedWell

_HEADLESS_LINES = 1000
_WATCHABLE_PACE = 5


def main(options: Namespace) -> int:
    setup = chosen_setup(options, "zen" if options.level is None else "endless")
    if setup.mode == "finesse":
        raise UserError("the bot only taps, so it can't play finesse; it plays every other mode")
    if options.record and (options.record.is_dir() or not options.record.parent.is_dir()):
        raise UserError(f"can't write {options.record}: name a file in a folder that exists")
    game = Game(setup, None if options.json else PaintedWell)
    game.begin()
    recorder = Recorder(game, bytearray(MAX_EVENTS))
    bot = Bot(game, _WATCHABLE_PACE, recorder=recorder)
    status = _play_unseen(bot, options.lines or _HEADLESS_LINES) if options.json else _show(bot, options)
    if options.record:
        _save(recorder, options.record)
    return status


def _play_unseen(bot: Bot, lines: int) -> int:
    game = bot.game
    report = Report(game)
    while not game.over and game.lines < lines:
        bot.play()
        report.observe()
        game.tick()
        report.observe()
    print(json.dumps(report.result()))
    return 0


def _show(bot: Bot, options: Namespace) -> int:
    from sim.terminal.session import Session
    from sim.terminal.shows import BotShow

    session = Session(options)
    session.app.show(BotShow(session.app, bot, options.lines))
    return session.run()


def _save(recorder: Recorder, path: Path) -> None:
    if recorder.outgrown():
        raise UserError(f"can't write {path}: the game is too long for a replay")
    try:
        replay_files.save(from_recorder(recorder), path)
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None
