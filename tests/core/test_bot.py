import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.bot.judge import Judge
from core.bot.player import Bot
from core.catalog import Setup
from core.game import Game
from tests.helpers import RULES


def cleared(rules, mode, seed, lines, **keys):
    game = Game(Setup(rules, mode, seed=seed))
    game.begin()
    bot = Bot(game, **keys)
    while not game.over and game.lines < lines:
        bot.tick()
    return game


@pytest.mark.parametrize("seed", range(1, 11))
def test_it_clears_1000_lines_without_filling_the_well(seed):
    game = cleared("modern", "zen", seed, 1000)
    assert game.lines >= 1000 and game.mode.wipes == 0


@pytest.mark.parametrize("rules", RULES)
def test_it_plays_every_rule_set(rules):
    assert not cleared(rules, "endless", 1, 150).over


@pytest.mark.parametrize("rules", RULES)
def test_it_plays_thinking_one_placement_a_tick(rules, monkeypatch):
    judged, value = [], Judge.value
    monkeypatch.setattr(Judge, "value", lambda *args: judged.append(args) or value(*args))
    game = cleared(rules, "endless", 1, 20, slices=1)
    assert not game.over and 0 < len(judged) <= game.ticks


def plain_value(cells, piece, width, height):
    """The eight features, cell by cell."""
    cells = cells | piece
    full = [y for y in range(height) if all((x, y) in cells for x in range(width))]
    eroded = len(full) * sum(y in full for _, y in piece)
    cells = {(x, y - sum(row < y for row in full)) for x, y in cells if y not in full}

    def solid(x, y):
        return x < 0 or x >= width or y < 0 or (x, y) in cells

    def run(x, y, step, wanted):
        return 1 + run(x, y + step, step, wanted) if y >= 0 and solid(x, y) == wanted else 0

    empty = [(x, y) for x in range(width) for y in range(height) if not solid(x, y)]
    across = sum(solid(x, y) != solid(x - 1, y) for x in range(width + 1) for y in range(height)) - 2 * height
    down = sum(solid(x, y) != solid(x, y - 1) for x in range(width) for y in range(height))
    holes = [(x, y) for x, y in empty if any(solid(x, above) for above in range(y, height))]
    wells = sum(run(x, y, -1, False) for x, y in empty if solid(x - 1, y) and solid(x + 1, y))
    depth = sum(run(x, y + 1, 1, True) for x, y in holes)
    rows = [y for _, y in piece]
    value = -1263 * (min(rows) + max(rows)) // 2 + 660 * eroded - 922 * across - 1977 * down - 1308 * len(holes)
    return value - 1049 * wells - 161 * depth - 2404 * len({y for _, y in holes})


@pytest.mark.parametrize("rules", ["modern", "wide"])
@given(data=st.data())
def test_the_judge_agrees_with_a_plain_count_of_the_features(rules, data):
    game = Game(Setup(rules))
    well = game.well
    nearly_full = st.integers(0, well.width - 1).map(lambda hole: well.full_row ^ 1 << hole)
    rows = data.draw(st.lists(st.integers(1, well.full_row - 1) | nearly_full, max_size=10))
    well.rows[: len(rows)] = rows
    well.survey()
    cells = {(x, y) for y, row in enumerate(rows) for x in range(well.width) if row >> x & 1}
    shape = data.draw(st.sampled_from(game.rules.shapes))
    for x in range(well.width - shape.width + 1):
        y = well.landing(shape, x, 16)
        assert Judge(well).value(shape, x, y) == plain_value(cells, set(shape.cells(x, y)), well.width, 16)
