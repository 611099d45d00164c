"""`pocketmino bot`: watch a bot play, let it play headless, or match two bots."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from core.bot.player import Bot
from core.game import Game
from core.recorder import MAX_EVENTS, Recorder
from core.replay.encoding import from_recorder
from sim.bots import choice, handheld
from sim.bots.arena import Arena
from sim.bots.engine import BotError
from sim.bots.pace import USUAL_PACE, checked_pace
from sim.bots.player import Player
from sim.commands._game import chosen_setup
from sim.errors import UserError, printable, writing
from sim.files import replay_files
from sim.files.report import Report
from sim.progress import progress_bar
from sim.views.painted_well import PaintedWell

_HEADLESS_LINES = 1000
_WATCHABLE_PACE = 5


def main(options: Namespace) -> int:
    choice.check_thinking(options.think, options.bot, options.rival)
    if options.rival is not None:
        return _play_arena(options)
    if options.games:
        raise UserError("--games is for matches: name the other bot with --rival")
    setup = chosen_setup(options, "zen" if options.level is None else "endless")
    if setup.mode == "finesse":
        raise UserError("the bot only taps, so it can't play finesse; it plays every other mode")
    if options.record and (options.record.is_dir() or not options.record.parent.is_dir()):
        raise UserError(f"can't write {options.record}: name a file in a folder that exists")
    game = Game(setup, None if options.json else PaintedWell)
    game.begin()
    recorder = Recorder(game, bytearray(MAX_EVENTS))
    try:
        status = _play_handheld_bot(recorder, options) if options.bot is None else _play_engine(recorder, options)
    except BotError:
        if options.record and game.pieces:  # the replay shows what led to the fault
            _save(recorder, options.record)
        raise
    if options.record:
        _save(recorder, options.record)
    return status


def _play_handheld_bot(recorder: Recorder, options: Namespace) -> int:
    if options.pace is not None:
        raise UserError("--pace is for --bot strong or a command; the handheld's bot has a pace of its own")
    bot = Bot(recorder.game, _WATCHABLE_PACE, recorder=recorder)
    return _play_headless(bot.game, bot.play, options) if options.json else _show(bot, options)


def _play_engine(recorder: Recorder, options: Namespace) -> int:
    choice.check_game(recorder.game, options.bot)
    pace = USUAL_PACE if options.pace is None else checked_pace(options.pace)
    with (
        choice.exit_on_signals(),
        closing(choice.open_engine(options.bot, not options.json, think_ms=options.think)) as engine,
    ):
        player = Player(recorder.game, engine, pace, recorder)
        if options.json:
            return _play_headless(player.game, lambda: player.play(wait=True), options)
        return _show(player, options)


def _play_arena(options: Namespace) -> int:
    if options.rules not in (None, "modern") or options.mode not in (None, "versus") or options.record:
        raise UserError("--rival plays modern's Versus, unrecorded: leave out --rules, --mode and --record")
    setup, games = chosen_setup(options, "versus"), options.games or 1
    arena = Arena(
        (handheld.NAME if options.bot is None else options.bot, options.rival),
        lambda name: choice.open_engine(name, watched=False, think_ms=options.think),
        USUAL_PACE if options.pace is None else checked_pace(options.pace),
        options.lines or _HEADLESS_LINES,
    )
    with choice.exit_on_signals(), closing(arena), progress_bar("game") as show:
        for number in range(games):
            show(number, games)
            arena.play(number, setup.level, setup.seed)
    bot, rival = arena.tallies
    draws = games - bot.wins - rival.wins
    if options.json:
        print(json.dumps({"games": games, "draws": draws, "seed": setup.seed, "bot": vars(bot), "rival": vars(rival)}))
        return 0
    print(f"Games: {games}, drawn: {draws}, seed: {setup.seed}\n wins  forfeits  attack  a piece")
    for each in arena.tallies:
        rate = each.attack / max(1, each.pieces)
        print(f"{each.wins:5}{each.forfeits:10}{each.attack:8}{rate:9.2f}  {printable(each.name)}")
    return 0


def _play_headless(game: Game, press: Callable[[], object], options: Namespace) -> int:
    report = Report(game)
    while not game.over and game.lines < (options.lines or _HEADLESS_LINES):
        press()
        report.observe()
        game.tick()
        report.observe()
    print(json.dumps(report.result()))
    return 0


def _show(bot: Bot | Player, options: Namespace) -> int:
    from sim.terminal.session import open_session
    from sim.terminal.shows import BotShow

    session = open_session(options)
    session.app.show(BotShow(session.app, bot, options.lines))
    return session.run()


def _save(recorder: Recorder, path: Path) -> None:
    if recorder.outgrown():
        raise UserError(f"can't write {path}: the game is too long for a replay")
    with writing(path):
        replay_files.save(from_recorder(recorder), path)
