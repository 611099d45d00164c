"""The packs: each puzzle can be solved, shows a solution that works, and needs what its pack teaches."""

import pytest

from core import puzzles
from core.puzzles import playing
from core.puzzles.solutions import solution_of
from core.replay.playback import Playback
from sim.files.report import drawn
from sim.library import rules
from sim.library.game import new_game

PACKS = [pack for pack in puzzles.PACKS if pack != puzzles.OWN]
PUZZLES = {pack: [puzzles.find(None, pack, n) for n in range(len(puzzles.numbers(None, pack)))] for pack in PACKS}
PLAIN_DROPS = [
    [*turn, *[side] * taps, "hard", "next"]
    for turn in ([], ["cw"], ["ccw"], ["180"])
    for side, reach in (("left", range(6)), ("right", range(1, 6)))
    for taps in reach
]


class NoKicks(rules.Modern):
    def kicks(self, shape, quarters):
        return ((0, 0),)


def each_of(*packs):
    chosen = [puzzle for pack in packs for puzzle in PUZZLES[pack]]
    return pytest.mark.parametrize("puzzle", chosen, ids=lambda puzzle: puzzle.number)


def game_of(puzzle, rule_set="modern"):
    settings = playing.game_of(puzzle).setup.settings
    return new_game(rule_set, "puzzle", settings=settings, field=drawn(puzzle.rows, 10), queue=puzzle.queue)


def placed(game, puzzle):
    """Leaves out placements that can't be part of a win."""
    goal = puzzles.GOALS[puzzle.goal]
    rows_to_clear = (sum(row.bit_count() for row in puzzle.rows) + 4 * len(puzzle.queue)) // 10 - game.lines
    must_clear = goal == "combo" or game.pieces + 1 == len(puzzle.queue)
    for placement in game.placements():
        is_too_high = goal == "perfect" and max(y for _, y in placement.cells) >= rows_to_clear
        if not is_too_high and (placement.lines or not must_clear):
            after = game.copy()
            after.place(placement)
            yield after


def dropped(game, puzzle):
    for opening in ([], ["hold"])[: 1 + puzzle.allows_hold]:
        for inputs in PLAIN_DROPS:
            after = game.copy()
            after.play(opening + inputs)
            yield after


def has_cells_enough(game, puzzle):
    """To fill the rows that are yet to clear."""
    rows = {"lines": puzzle.count - game.lines, "combo": 1}.get(puzzles.GOALS[puzzle.goal], puzzle.count)
    gaps = sorted(row.count(".") for row in game.field) + [10] * rows
    return sum(gaps[:rows]) <= 4 * (len(puzzle.queue) - game.pieces)


def can_win(game, puzzle, moves, seen):
    for after in moves(game, puzzle):
        state = tuple(after.field), after.hold, after.pieces, after.over
        is_worth_trying = not after.over and state not in seen and has_cells_enough(after, puzzle)
        if after.won or is_worth_trying and can_win(after, puzzle, moves, seen):
            return True
        seen.add(state)
    return False


def test_there_are_forty_or_more_all_different_and_in_order():
    every = [puzzle for pack in PACKS for puzzle in PUZZLES[pack]]
    numbers = [puzzle.number for puzzle in every]
    assert PACKS == ["clears", "tucks", "spins", "kicks", "combos", "perfects"]
    assert len({(puzzle.queue, *puzzle.rows) for puzzle in every}) == len(set(numbers)) == len(every) >= 40
    assert min(numbers) >= 1 and max(numbers) < 512


@each_of(*PACKS)
def test_the_library_solves_it_and_so_does_its_own_solution(puzzle):
    assert can_win(game_of(puzzle), puzzle, placed, set())
    playback = Playback(solution_of(puzzle))
    playback.finish()
    assert playback.game.won
    assert "180" not in puzzle.solution, "most handhelds have no button for it"


@each_of("clears")
def test_plain_drops_solve_the_first_clears(puzzle):
    assert can_win(game_of(puzzle), puzzle, dropped, set())


@each_of("tucks", "spins", "kicks")
def test_plain_drops_dont_solve_one_that_teaches_a_technique(puzzle):
    assert not can_win(game_of(puzzle), puzzle, dropped, set())


@each_of("tucks", "spins", "kicks")
def test_only_the_kicks_need_a_kick(puzzle):
    assert can_win(game_of(puzzle, NoKicks()), puzzle, placed, set()) == (puzzle not in PUZZLES["kicks"])


@each_of(*PACKS)
def test_hold_is_on_only_where_the_solution_uses_it(puzzle):
    assert puzzle.allows_hold == ("hold" in puzzle.solution)
