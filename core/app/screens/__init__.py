"""A function that makes each screen. One screen opens another by passing its function to `app.open`.

Each function imports its screen only when it is called, so a board holds the code of one screen at a time, and a
new screen costs the others almost nothing. firmware/module_cache.py decides when that code is unloaded again.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from core.app.app import App
    from core.app.screen import Screen
    from core.app.screens.link_play import LinkPlay
    from core.app.screens.play import Play
    from core.catalog import Setup
    from core.game import Game
    from core.link.connection import Connection
    from core.puzzles import Puzzle
    from core.recorder import Recorder
    from core.replay.encoding import Replay
    from core.saves.result import Result

    Maker = Callable[..., Screen]  # any one of these functions


def title_menu(app: App) -> Screen:
    from core.app.screens.title import Title

    return Title(app)


def games_menu(app: App, selected: str = "") -> Screen:
    from core.app.screens.games import rules_menu

    return rules_menu(app, selected)


def settings_menu(app: App, rules: str, mode: str, behind: Screen) -> Screen:
    from core.app.screens.settings import mode_settings

    return mode_settings(app, rules, mode, behind)


def scores_menu(app: App) -> Screen:
    from core.app.screens.scores import ScoreBook

    return ScoreBook(app)


def options_menu(app: App, behind: Screen | None = None) -> Screen:
    from core.app.screens.options import options_menu

    return options_menu(app, behind)


def help_menu(app: App, behind: Screen | None = None) -> Screen:
    from core.app.screens.help import how_to_play

    return how_to_play(app, behind)


def notice_menu(app: App, title: str, lines: Sequence[str]) -> Screen:
    from core.app.screens.notice import notice

    return notice(app, title, lines)


def new_game(app: App, rules: str, mode: str, level: int | None, seed: int | None) -> Screen:
    from core.app.screens.play import new_game

    return new_game(app, rules, mode, level, seed)


def continue_menu(app: App, key: str = "") -> Screen:
    from core.app.screens.resume import continued

    return continued(app, key)


def continued_game(app: App, recorder: Recorder, ticket: int, chosen_seed: int | None) -> Screen:
    from core.app.screens.play import Play

    return Play(app, recorder, ticket, chosen_seed)


def practice_game(app: App, setup: Setup, snapshot: bytes) -> Screen:
    from core.app.screens.practise import practise

    return practise(app, setup, snapshot)


def practice_from_replay(app: App, game: Game) -> Screen:
    from core.app.screens.practise import practise_here

    return practise_here(app, game)


def pause_menu(app: App, play: Play) -> Screen:
    from core.app.screens.pause import Pause

    return Pause(play)


def initials_menu(app: App, play: Play, result: Result, rank: int) -> Screen:
    from core.app.screens.initials import Initials

    return Initials(play, result, rank)


def results_menu(app: App, play: Play, signed: bool = False) -> Screen:
    play.finish()  # first, so that the code that saves and the code of the menu aren't in memory together
    app.host.before_loading()
    from core.app.screens.results import results

    return results(app, play, signed)


def demo_game(app: App) -> Screen:
    from core.app.screens.demo import Demo

    return Demo(app)


def replay_viewer(app: App, replay: Replay, leave: Callable[[], None]) -> Screen:
    from core.app.screens.rerun import Rerun

    return Rerun(app, replay, leave)


def puzzles_menu(app: App, pack: str = "", place: int = 0) -> Screen:
    from core.app.screens.puzzles import choose_puzzle

    return choose_puzzle(app, pack, place)


def puzzle_game(app: App, puzzle: Puzzle, pack: str, place: int) -> Screen:
    from core.app.screens.puzzle import PuzzlePlay

    return PuzzlePlay(app, puzzle, pack, place)


def link_lobby(app: App, connection: Connection, played: LinkPlay | None = None, is_ready: bool = False) -> Screen:
    from core.app.screens.link import Lobby

    return Lobby(app, connection, played, is_ready)


def link_game(app: App, connection: Connection, setup: Setup, rival_setup: Setup) -> Screen:
    from core.app.screens.link_play import LinkPlay

    return LinkPlay(app, connection, setup, rival_setup)


def link_pause_menu(app: App, play: LinkPlay) -> Screen:
    from core.app.screens.link_pause import LinkPause

    return LinkPause(app, play)


def link_replay_viewer(app: App, replay: Replay, leave: Callable[[], None], connection: Connection) -> Screen:
    from core.app.screens.link_rerun import LinkRerun

    return LinkRerun(app, replay, leave, connection)
