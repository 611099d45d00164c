"""Choosing a puzzle: its pack, and then a page for each."""

from __future__ import annotations

from core import puzzles
from core.app import screens
from core.app.screen import Item, Menu
from core.saves.puzzles import solved
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App


def choose_puzzle(app: App, pack: str = "", place: int = 0) -> Menu:
    """The list of packs; or, given a `pack`, the page of the puzzle at `place` in it, if there is one."""
    if pack and place < len(puzzles.numbers(app.host, pack)):
        return _Page(app, pack, place)
    ticked, cursor = solved(app.journal), 0
    items: list[Item] = []
    for name in puzzles.PACKS:
        numbers = puzzles.numbers(app.host, name)
        unsolved = [index for index, number in enumerate(numbers) if number not in ticked]
        if numbers:
            cursor = len(items) + bool(place) if name == pack else cursor
            count = f"{len(numbers) - len(unsolved)}/{len(numbers)}"
            choose = app.opener(screens.puzzles_menu, name, unsolved[0] if unsolved else 0)
            items.append(Item(say("pack-" + name), choose, count, about=explain("pack-" + name)))
    return Menu(say("puzzles"), items, app.opener(screens.games_menu), cursor=min(cursor, len(items) - 1))


class _Page(Menu):
    """Describes one puzzle, and offers to play it or show its solution."""

    def __init__(self, app: App, pack: str, place: int) -> None:
        self._app, self._pack, self._place = app, pack, place
        self._count = len(puzzles.numbers(app.host, pack))
        super().__init__(say("pack-" + pack), back=app.opener(screens.puzzles_menu, pack, self._count))
        self.items = [
            Item(say("play"), self._play, about=explain("pack-" + pack)),
            Item(say("puzzle"), None, "", self._turn),
            Item(say("solution"), about=explain("solution")),
        ]
        self.items[1].value = self._turn(0)

    def _turn(self, step: int) -> str:
        self._place = (self._place + step) % self._count
        self._puzzle = puzzle = puzzles.find(self._app.host, self._pack, self._place)
        is_solved = puzzle.number in solved(self._app.journal)
        self.field_rows = puzzle.rows
        self.notes = [
            (puzzle.goal_text(), ""),
            (say("with"), puzzle.queue),
            (say("solved-before" if is_solved else "new-puzzle"), ""),
        ]
        watch = self.items[2]
        watch.label, watch.choose = (say("solution"), self._watch) if puzzle.solution else (say("no-solution"), None)
        return f"{self._place + 1}/{self._count}"

    def _play(self) -> None:
        self._app.open(screens.puzzle_game, self._puzzle, self._pack, self._place)

    def _watch(self) -> None:
        from core.puzzles.solutions import solution_of

        replay = solution_of(self._puzzle)
        self._app.open(screens.replay_viewer, replay, self._app.opener(screens.puzzles_menu, self._pack, self._place))
