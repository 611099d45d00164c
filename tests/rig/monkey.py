"""A seeded monkey for the emulated board: it taps, holds, presses chords, wanders through menus and cuts the power.

At times it plays well, since random presses clear too few lines to bring a checkpoint. It never erases the scores,
or starts the set-up.
"""

from __future__ import annotations

import random
import re
from collections import Counter
from dataclasses import dataclass, field
from types import SimpleNamespace

from core import catalog, controls
from core.app.button_map import button_map
from core.app.buttons import HANDHELD_NAMES
from core.bot.player import Bot
from core.game import Game
from core.saves import scores
from core.saves.journal import Journal
from core.saves.saved_game import games as saved_games
from core.words import say
from tests.rig.full_store import full_nvm
from tests.rig.handheld import READY, preset_flash, saves_in, wired_as
from tests.rig.heap import Heap
from tests.rig.images import with_nvm

BUTTONS = [name.lower() for name in HANDHELD_NAMES]
MOST_LINES_LOST = 10  # as docs/saves.md promises
_WAYS_OUT = ("quit", "keep-for-later", "end-the-game", "title", "replay", "games", "done")
_COMPLAINT = re.compile(r"Traceback|Code done running|safe mode|memory|can't |Pocketmino ready")
_PAUSES_MS = (0, 0, 0, 600, 6000), (0, 0, 0, 0, 700)  # after each action in a menu, and in a game
_MOST_UNANSWERED = 200  # presses that change nothing on the display


@dataclass
class Report:
    """What the monkey has met, over all its power-ons."""

    ms: float = 0
    presses: int = 0
    cuts_in_writes: int = 0
    checkpoints: int = 0  # times that a saved game was found to have kept up with seven lines or more of play
    least_free: tuple[int, str] = (1 << 30, "")
    smallest_block: tuple[int, str] = (1 << 30, "")
    screens: Counter = field(default_factory=Counter)
    loaded_twice: Counter = field(default_factory=Counter)


class Scores:
    """The tables and totals in a board's flash."""

    def __init__(self, flash: bytes) -> None:
        journal = Journal(saves_in(flash), lambda message: None)
        self.tables = {game: scores.table(journal, *game) for game in catalog.games()}
        self.totals = scores.totals(journal)
        self.saved_lines = {game.ticket: game.result().entry.lines for game in saved_games(journal)}

    def check_holds(self, earlier: Scores) -> None:
        """An entry may only be pushed off its table by a better one. Only the latest may get other initials."""
        for game, entries in earlier.tables.items():
            old, new = ([entry.numbers for entry in table] for table in (entries, self.tables[game]))
            kept = [numbers for numbers in new if numbers in old]
            assert len(new) >= len(old) and kept == old[: len(kept)], f"the table of {game} has changed"
        assert all(new >= old for new, old in zip(self.totals, earlier.totals, strict=True)), "the totals have fallen"


class Monkey:
    """Plays one power-on. Whatever goes wrong is an AssertionError that says where."""

    def __init__(self, pico, seed: object, report: Report) -> None:
        self._pico, self._random, self._report = pico, random.Random(str(seed)), report
        self._trail: list[str] = []
        self._answered = (0, report.presses)
        assert pico.run_until(lambda: READY.search(pico.serial), 15_000, 100), pico.serial
        pico.serial = ""
        self.scores = Scores(pico.flash())

    def play(self, ms: float) -> None:
        pico = self._pico
        end = pico.now + ms
        while pico.powered and pico.now < end:
            try:
                self._look()
                self._act()
                pico.run(self._random.choice(_PAUSES_MS[bool(self._game)]))
                self._check()
            except (AssertionError, StopIteration) as error:
                if not pico.powered:  # a cut can leave the heap unreadable
                    return
                console = re.sub(r"pocketmino:\S+", "(a replay)", pico.serial)[-800:]
                raise AssertionError(f"{error}, at {pico.now:.0f} ms after {self._trail[-12:]}\n{console}") from error

    def cut_power(self) -> bytes:
        """Play on until a write to flash is cut short, or for a minute. Returns what is left in flash."""
        self._pico.cut_power_after(self._random.choice((0, 1, self._random.randrange(34))))
        self.play(60_000)
        self._report.ms += self._pico.now
        self._report.cuts_in_writes += not self._pico.powered
        return self._pico.flash()

    def _look(self) -> None:
        heap = self._heap()
        self._app = next(heap.instances("App")).attributes()
        self._screen = screen = self._app["screen"].attributes()
        self._game = screen["game"] if "recorder" in screen else None
        self._labels = [item["label"] for item in screen["items"].items()] if "items" in screen else []
        name = screen.get("title") or self._app["screen"].kind
        if "game" in screen:
            name += f" {screen['game']['setup']['rules']} {screen['game']['setup']['mode']}"
        report = self._report
        report.least_free = min(report.least_free, (heap.free, name))
        report.smallest_block = min(report.smallest_block, (heap.largest_free, name))
        if self._trail[-1:] != [name]:
            self._trail.append(name)
            report.screens[name] += 1
            report.loaded_twice.update(module for module, count in Counter(heap.modules()).items() if count > 1)

    def _heap(self) -> Heap:
        """Once the board has naps again. While it loads a screen, its heap holds much that is about to go."""
        pico = self._pico
        pico.run_until(lambda: pico.run(4) < 0.95, 8000, 0)
        while True:
            heap = Heap(pico)
            if any(heap.instances("App")) or not pico.powered:
                return heap
            assert not _COMPLAINT.search(pico.serial), "the console complains"
            pico.run(20)  # a heap can't be read in the middle of a collection

    def _check(self) -> None:
        pico, report = self._pico, self._report
        assert not _COMPLAINT.search(re.sub(r"pocketmino:\S+", "", pico.serial)), "the console complains"
        pico.serial = pico.serial.rpartition("\n")[2]
        if pico.changes:
            self._answered = (pico.now, report.presses)
            pico.changes.clear()
        assert report.presses - self._answered[1] < _MOST_UNANSWERED, "the display is frozen"
        if pico.flash_steps and pico.powered and pico.flash_steps[-1][0] < pico.now - 500:
            pico.flash_steps.clear()
            now = Scores(pico.flash())
            now.check_holds(self.scores)
            self.scores = now

    def _act(self) -> None:
        chance = self._random.random()
        if self._screen.get("title") in (say("ask-erase"), say("ask-set-up")):
            self._tap("b", 30, 60)
        elif chance < 0.005:  # long enough, at times, for the demonstration and for sleep
            self._pico.run(self._random.choice((2000, 5000) if self._game else (3000, 24_000, 130_000)))
        elif self._screen.get("title") == say("options"):  # a wild burst here might erase the scores
            self._in_options()
        elif chance < 0.08:
            self._chord()
        elif chance < 0.14:
            self._tap(self._random.choice(BUTTONS), self._random.randint(300, 900), 20)
        elif self._game:
            self._in_game()
        elif self._labels and chance < 0.8:
            ways_out = [label for label in map(say, _WAYS_OUT) if label in self._labels]
            self._choose(self._random.choice(ways_out if ways_out and chance < 0.5 else self._labels))
        else:
            self._burst(self._random.randint(1, 4), (1, 1, 2, 2, 3, 2, 1, 2), 120)

    def _in_options(self) -> None:
        for _ in range(self._random.randrange(6)):
            self._tap(self._random.choice(("up", "down", "down", "left", "right")), 20, 40)
        self._tap(self._random.choice(("a", "b")), 25, 100)

    def _in_game(self) -> None:
        chance = self._random.random()
        if self._screen["countdown"] and chance < 0.8:
            self._pico.run(450)
        elif chance < 0.05:
            self._play_well(self._random.randint(20, 60))
        elif chance < 0.7:
            self._burst(self._random.randint(4, 14), (3, 3, 1, 4, 2, 1, 1, 0.1), 30)
        else:
            self._tap("start", 25, self._random.choice((10, 100, 400)))

    def _play_well(self, pieces: int) -> None:
        """And see that the saved game keeps up."""
        self._pico.run(1000)  # any countdown
        self._look()
        first = self._game and (self._game.address, self._game["lines"])
        for _ in range(pieces):
            game = self._game
            if not game or game.address != first[0] or game["over"] or not self._pico.powered:
                return
            if game["piece"]["in_play"]:
                self._place_piece(game)
            self._pico.run(60)
            self._look()
        mode = game["setup"]["mode"]
        if not catalog.is_timed(mode) and mode != "puzzle" and game["lines"] >= first[1] + 7:
            ticket = self._screen.get("ticket")
            self._pico.run(600)  # for a compaction
            saved = Scores(self._pico.flash()).saved_lines.get(ticket)
            self._look()
            if self._game and not self._game["over"] and self._pico.powered:
                assert saved is not None and game["lines"] - saved <= MOST_LINES_LOST, "a checkpoint is lost"
                self._report.checkpoints += 1

    def _place_piece(self, on_board) -> None:
        """Where the handheld's own bot would, in a copy of the game on the desktop."""
        setup, piece, width = on_board["setup"], on_board["piece"], on_board["well"]["width"]
        narrowed = {"width": width} if width != catalog.load_rules(setup["rules"]).width else None
        game = Game(catalog.Setup(setup["rules"], "practice", settings=narrowed))
        game.begin()
        game.arrange(on_board["well"]["rows"].items(), (), game.held)
        game.piece.enter(game.rules.shapes[piece["shape"]["index"]], piece["x"], piece["y"])
        does = button_map(SimpleNamespace(**self._app["options"].attributes()))
        buttons = {does[number]: name for number, name in enumerate(BUTTONS)}

        def press(control):
            game.press(control)
            if control == controls.HARD and control in buttons:
                self._tap(buttons[control], 20, 20)
            elif control == controls.HARD or (control == controls.SOFT and game.piece.x == bot.search.best_x):
                self._tap("down", 900, 20)
            else:
                self._tap(buttons[control], 20, 20)

        bot = Bot(game, pace=1, recorder=SimpleNamespace(press=press, release=game.release))
        for _ in range(12):
            if not game.pieces:
                bot.play()

    def _choose(self, label: str) -> None:
        count = len(self._labels)
        down = (self._labels.index(label) - self._screen["cursor"]) % count
        for way in ["down"] * down if 2 * down <= count else ["up"] * (count - down):
            self._tap(way, 20, 20)
        self._tap("a", 25, self._random.choice((20, 100, 400)))

    def _chord(self) -> None:
        buttons = self._random.sample(BUTTONS, self._random.randint(2, len(BUTTONS)))
        self._report.presses += len(buttons)
        for button in buttons:
            self._pico.press(button)
            self._pico.run(self._random.choice((0.1, 1, 5)))
        self._pico.run(self._random.choice((20, 60, 400)))
        for button in self._random.sample(buttons, len(buttons)):
            self._pico.release(button)
            self._pico.run(self._random.choice((0.1, 1, 20)))

    def _burst(self, count: int, weights: tuple[float, ...], longest_ms: int) -> None:
        for button in self._random.choices(BUTTONS, weights, k=count):
            self._tap(button, self._random.randint(8, 30), self._random.randint(8, longest_ms))

    def _tap(self, button: str, down_ms: float, up_ms: float) -> None:
        self._report.presses += 1
        self._pico.tap(button, down_ms, up_ms)


def endure(image, preset: str, seed: object, power_ons: int, ms_each: float) -> Report:
    """Play an installed board with full saves. Each power-on ends in a cut, and the next checks the saves."""
    report, flash = Report(), with_nvm(preset_flash(preset, image), full_nvm())
    known = Scores(flash)
    for number in range(power_ons + 1):
        with wired_as(preset, flash) as pico:
            monkey = Monkey(pico, (seed, number), report)
            monkey.scores.check_holds(known)
            if number < power_ons:
                monkey.play(ms_each)
                flash, known = monkey.cut_power(), monkey.scores
    return report
