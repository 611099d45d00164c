"""The terminal game in this process: real keys, clicks and frames, with no terminal and no clock."""

import time
from argparse import Namespace
from unittest.mock import Mock, patch

from core.controls import NAMES
from sim.library.search.placements import placements
from sim.terminal import session
from sim.terminal.events import Click, Decoder
from sim.views.style import Style
from sim.views.text import text_width

_KEYS = dict(zip(NAMES, "ads xzvc", strict=True))


class Desk:
    """`send` takes what a terminal without key releases would send."""

    def __init__(self, store=None, size=(80, 24), **options):
        self._size, self._decoder, self._now = size, Decoder(), 0
        with patch.object(session, "Console", lambda: Mock(style=Style(0, True))):
            given = {"view": None, "rotation": None, "backdrop": None} | options
            self.session = session.Session(Namespace(**given), store)
        self.app, self.host = self.session.app, self.session.host

    @property
    def screen(self):
        return self.app.screen

    @property
    def game(self):
        return self.app.screen.game

    @property
    def text(self):
        return self.session.next_frame(self._size, Style(0, True)).text()

    def send(self, text):
        for event in self._decoder.feed(text) + self._decoder.give_up():
            self._now += 2  # so that no Space is taken for a repeat
            self.session.handle(event, self._now)

    def wait(self, ticks=1):
        for _ in range(ticks):
            self.session.tick()

    def until(self, done, seconds=30):
        end = time.monotonic() + seconds
        while not done():
            assert time.monotonic() < end, self.text
            self.wait()
            time.sleep(0.001)

    def counted_in(self):
        while self.screen.countdown:
            self.wait()
        return self.game

    def click(self, *labels):
        for label in labels:
            y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if label in line)
            self.session.handle(Click(text_width(line[: line.index(label)]), y), self._now)

    def click_cell(self, x, y, **how):
        box, grid = self.session.next_frame(self._size, Style(0, True)).well
        self.session.handle(Click(box.x + x * grid.size, box.bottom - 1 - y, **how), self._now)

    def place(self, cells):
        """Press the keys that take a piece there, with the best spin. Returns the lock's spin and lines."""
        game = self.game
        there = [each for each in placements(game) if each.cells == tuple(cells)]
        best = max(there, key=lambda each: (each.spin == "full", not each.hold))
        self.send("".join(_KEYS.get(step, "") for step in best.inputs))
        while not game.piece.in_play and not game.over:
            self.wait()
        return best.spin, best.lines
