"""Games from pictures, and an app to press buttons on."""

import itertools
import json
from pathlib import Path

from core import catalog
from core.app import buttons
from core.app.app import App
from core.app.host import Host
from core.app.screens.games import group_of
from core.app.screens.play import Play
from core.bot.player import Bot
from core.replay.decoding import from_bytes
from core.saves.journal import Store
from core.words import say
from sim import cli
from sim.files import scenario

ROOT = Path(__file__).parent.parent
FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
RULES = catalog.rule_names()
GAMES = catalog.games()
RANKED_GAMES = [game for game in GAMES if catalog.is_ranked(game[1])]


def play(inputs="", field="", at=None, **keys):
    """Runs a scenario. Inputs are words, where numbers are ticks and "half" is the half turn.

    In `field`, `@` marks where the first piece starts, in state `at` if that matters.
    """
    rows = field.split()
    cells = [[x, len(rows) - 1 - down] for down, row in enumerate(rows) for x, mark in enumerate(row) if mark == "@"]
    if cells:
        keys["start"] = {"cells": cells, "state": at}
    steps = [int(word) if word.isdigit() else word.replace("half", "180") for word in inputs.split()]
    return scenario.play({"field": [row.replace("@", ".") for row in rows], "inputs": steps, **keys})


def result(*args, **keys):
    return play(*args, **keys)[1]


def game_after(*args, **keys):
    return play(*args, **keys)[0]


def piece_at(*args, **keys):
    """The piece's leftmost column and lowest row."""
    piece = game_after(*args, **keys).piece
    return piece.x, piece.y


def drawn(game):
    """The well up to its highest cell, with the piece as `@`."""
    piece = set(game.piece.shape.cells(game.piece.x, game.piece.y)) if game.piece.in_play else set()
    top = max([game.well.top] + [y + 1 for _, y in piece])
    return [
        "".join("@" if (x, y) in piece else ".#"[game.well.rows[y] >> x & 1] for x in range(game.well.width))
        for y in reversed(range(top))
    ]


def ticks_until(game, done, limit=5000):
    for ticks in range(1, limit):
        game.tick()
        if done():
            return ticks
    raise AssertionError(f"not within {limit} ticks")


def fall_ticks(game, rows):
    """The tick on which the piece has gone down each of that many rows."""
    start, times = game.piece.y, []
    while len(times) < rows:
        game.tick()
        times += [game.ticks] * (start - game.piece.y - len(times))
    return times[:rows]


def command(capsys, *arguments):
    """The exit status, standard output and standard error of `pocketmino ...`."""
    status = cli.main([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


def json_of(capsys, *arguments):
    status, out, err = command(capsys, *arguments)
    assert status == 0, err
    return json.loads(out)


class NotingHost(Host):
    def __init__(self, store=None, **keys):
        super().__init__(store or Store(), itertools.count(1).__next__, **keys)
        self.warnings, self.replays = [], []

    def warn(self, message):
        self.warnings.append(message)

    def finished(self, replay, rank):
        self.replays.append(replay and from_bytes(replay.to_bytes()))


class Player:
    """Someone with the handheld's app in their hands."""

    def __init__(self, store=None, **keys):
        self.host = NotingHost(store, **keys)
        self.app = App(self.host)

    @property
    def screen(self):
        return self.app.screen

    def labels(self):
        return [item.label for item in self.screen.items]

    def tap(self, names):
        for name in names.split():
            self.app.press(getattr(buttons, name))
            self.app.release(getattr(buttons, name))

    def wait(self, ticks):
        for _ in range(ticks):
            self.app.tick()

    def choose(self, *labels):
        """With Down and A alone."""
        for label in labels:
            while self.screen.cursor != self.labels().index(label):
                self.tap("DOWN")
            self.tap("A")

    def choose_mode(self, mode):
        """In a rule set's list, which has them in groups."""
        self.choose(say(group_of(mode)), say(mode))

    def start(self, rules="modern", mode="marathon", **keys):
        self.app.play(rules, mode, **keys)
        return self.counted_in()

    def counted_in(self):
        while self.screen.countdown:
            self.wait(1)
        return self.screen.game

    def play_well(self, pieces):
        screen = self.screen
        bot = Bot(screen.game, recorder=screen.recorder)
        while screen.game.pieces < pieces and not screen.game.over:
            bot.play()
            self.wait(1)

    def top_out(self):
        while isinstance(self.screen, Play):
            self.tap("UP DOWN")
            self.wait(1)
