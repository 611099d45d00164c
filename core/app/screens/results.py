"""After a game: its figures, once it has its initials if it made the table."""

from __future__ import annotations

from core import catalog, gauges
from core.app import screens
from core.app.buttons import RESTART
from core.app.figures import clock, per_second, ratio
from core.app.screen import Item, Menu, Screen
from core.dice import SEED_MASK
from core.replay.encoding import from_recorder
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens.play import Play
    from core.game import Game

_MODERN_FIGURES = ("attack-a-minute", "spins", "best-combo")  # other rules reward none of these


def results(app: App, play: Play, signed: bool = False) -> Screen:
    result, rank = play.finish()
    if rank and not signed:
        app.open(screens.initials_menu, play, result, rank)
        return app.screen
    return Results(play)


class Results(Menu):
    """The menu after a game. It keeps no reference to the game, so that a board has memory for the replay."""

    def __init__(self, play: Play) -> None:
        app = play.app
        self._again = play.again
        watch = Item(say("replay-too-long"))
        if not play.recorder.outgrown():
            watch = Item(
                say("replay"), app.opener(screens.replay_viewer, from_recorder(play.recorder), lambda: app.show(self))
            )
        items = [Item(say("again"), self._again), watch, Item(say("title"), app.show_title)]
        notes = _figures(play.game)
        if play.chosen_seed is not None:
            notes.append((say("chosen-seed"), ""))
        if app.journal.failing:
            notes.insert(0, (say("not-saving"), ""))
        super().__init__(play.ending() or say("results"), items, app.show_title, notes)
        app.host.add_to_results(self, play)

    def press(self, button: int) -> None:
        if button == RESTART:
            self._again()
        else:
            Menu.press(self, button)


def _figures(game: Game) -> list[tuple[str, str]]:
    figures = [(gauges.SCORE, str(game.score)), (gauges.TIME, clock(game.ticks))]
    if catalog.ranking(game.setup.mode) != gauges.SCORE:
        figures.reverse()
    figures += [
        (gauges.LINES, str(game.lines)),
        ("pieces-a-second", per_second(game.pieces, game.ticks)),
        ("keys-a-piece", ratio(game.presses, game.pieces)),
        ("attack-a-minute", ratio(game.attack * 3600, game.ticks)[:-1]),
        ("fours", str(game.fours)),
        ("spins", str(game.spins)),
        ("best-combo", str(game.longest_combo)),
    ]
    figures += [(name, str(getattr(game.mode, name))) for name in game.mode.tallies]
    figures.append(("seed", str(game.setup.seed & SEED_MASK)))
    is_modern = game.rules.based_on == "modern" or game.attack or game.spins
    return [(say(word), text) for word, text in figures if is_modern or word not in _MODERN_FIGURES]
