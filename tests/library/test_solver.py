"""Perfect clears, against a search that tries every placement."""

import json
import random
import re

import pytest

from core.shapes import KINDS
from sim.files.field_text import rows_from
from sim.files.fumen.codec import decode, encode
from sim.files.fumen.pages import Page
from sim.library.game import new_game
from sim.library.scenarios import run
from sim.library.solver import perfect_clear
from sim.library.solver.playing import inputs_for
from sim.library.solver.tilings import OutOfSteps
from tests.helpers import ROOT, command

OPENER = ("XXXX......", "XXX.......", "XXXX......", "XXXXX.....")


def has_perfect_clear(game, height):
    for placement in game.placements():
        if max(y for _, y in placement.cells) < height:
            if not placement.field:
                return True
            after = game.copy()
            after.place(placement)
            if has_perfect_clear(after, height - placement.lines):
                return True
    return False


def random_problem(dice, count):
    """Four rows with room for that many pieces, in a hollow that often has a roof."""
    empty = {(dice.randrange(3, 7), 3)}
    while len(empty) < 4 * count:
        x, y = dice.choice(sorted(empty))
        dx, dy = dice.choice([(1, 0), (-1, 0), (0, 1), (0, -1), (0, -1)])
        if 0 <= x + dx < 10 and 0 <= y + dy < 4:
            empty.add((x + dx, y + dy))
    field = ["".join("#."[(x, y) in empty] for x in range(10)) for y in (3, 2, 1, 0)]
    return [row for row in field if "." in row], "".join(dice.choices(KINDS, k=count + 1))


def agrees(field, queue):
    """Returns whether there is one."""
    count = "".join(field).count(".") // 4
    moves = perfect_clear(rows_from(field, 10), queue)
    settings = {"goal": 4, "pieces": len(queue), "hold": 1}
    game = new_game(mode="puzzle", settings=settings, field=field, queue=queue)
    assert bool(moves) == has_perfect_clear(game, len(field)), (field, queue)
    if moves:
        scenario = {"mode": "practice", "field": field, "queue": queue}
        inputs = [step for steps in inputs_for(moves, scenario) for step in steps]
        run(scenario | {"inputs": inputs, "expect": {"field": [], "pieces": count}})
    return bool(moves)


def test_it_agrees_with_trying_everything():
    dice = random.Random(1)
    outcomes = [agrees(*random_problem(dice, 3)) for _ in range(60)]
    assert 5 < sum(outcomes) < 55


def test_a_piece_must_be_able_to_get_there():
    hollow = ["####...###", "#####.####"]
    assert [perfect_clear(rows_from(field, 10), "T") is not None for field in (hollow, hollow[::-1])] == [True, False]


def test_it_takes_the_fewest_lines():
    assert len(perfect_clear([], "OOOOOIIIIII")) == 5


def test_it_gives_up_after_so_many_steps():
    with pytest.raises(OutOfSteps):
        perfect_clear([], "SSZZSSZZTTO", steps=1000)


def test_the_command_prints_the_steps_and_a_fumen_that_ends_empty(capsys):
    status, out, _ = command(capsys, "solve", encode([Page(OPENER, comment="#Q=[J](L)TISOZ")]))
    heading, *steps, fumen = out.splitlines()
    pages = decode(fumen)
    assert (status, heading, len(steps)) == (0, "A perfect clear in 6 pieces:", 6)
    assert pages[0].rows == OPENER and pages[-1].following().rows == ()
    assert [step.split()[1] for step in steps] == [page.piece.kind for page in pages]


def test_its_json_is_a_scenario_that_passes(capsys):
    status, out, _ = command(capsys, "solve", "v115@vhAAgH", "--queue", "tiljsoztil", "--json")
    assert status == 0 and run(json.loads(out))["lines"] == 4


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["v115@vhAAgH", "--queue", "SZSZSZSZSZS"], 1, "There is no perfect clear with SZSZSZSZSZS."),
        (["v115@vhAAgH"], 2, "--queue"),
        (["v115@vhAAgH", "--queue", "T?"], 2, "letters from IOTSZJL"),
        (["v115@vhAAgH", "--page", "2"], 2, "only page 1"),
        (["nonsense"], 2, "no v115@"),
    ],
)
def test_the_command_says_why_not(capsys, arguments, status, says):
    got, out, err = command(capsys, "solve", *arguments)
    assert got == status and says in out + err


def test_with_json_no_other_text_is_printed(capsys):
    status, out, err = command(capsys, "solve", "v115@vhAAgH", "--queue", "\uff33\uff3a", "--json")
    assert (status, out) == (1, "") and "no perfect clear with SZ" in err


def test_other_rules_are_refused(capsys):
    status, _, err = command(capsys, "--rules", "classic", "solve", "v115@vhAAgH", "--queue", "OOOOO")
    assert status == 2 and "modern rules" in err


def test_the_manuals_example(capsys):
    manual = (ROOT / "docs/scenarios.md").read_text(encoding="utf-8")
    typed, printed = re.search(r"\$ pocketmino (solve .*)\n([^`]*)", manual).groups()
    assert command(capsys, *typed.split())[:2] == (0, printed)
