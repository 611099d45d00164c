"""The power fails between the flash operations of a save. tests/core/test_saves.py tries every byte, on models."""

import pytest

from core.saves.journal import Journal, Store
from tests.helpers import game_after
from tests.rig.handheld import at_title, choose, kept_game, saves_in, start_game, with_game, with_saves

pytestmark = pytest.mark.rig


def with_log_ending_at(flash, end):
    """Another program's bytes after our records, so that the next save starts there."""
    store = Store()
    store.replace(saves_in(flash).read().rstrip(b"\xff").ljust(end, b"\x00"))
    return with_saves(flash, store)


def save(flash, cut_after=None):
    with at_title(flash) as pico:
        start_game(pico)
        pico.tap("up")
        if cut_after is not None:
            pico.cut_power_after(cut_after)
        pico.tap("start", 40, 300)
        return pico.flash(), [step[1] for step in pico.flash_steps]


def test_a_cut_leaves_the_previous_save_or_the_new_one(flash):
    before = with_log_ending_at(with_game(flash, game_after("hard hard")), 500)  # the save spans two pages
    after, steps = save(before)
    assert steps == ["program", "program"]
    old, new = kept_game(before).origin, kept_game(after).origin
    cut = [save(before, steps)[0] for steps in range(3)]
    assert old != new and [kept_game(flash).origin for flash in cut] == [old, old, new]

    after_a_torn_save, steps = save(cut[1])
    assert "erase" not in steps and kept_game(after_a_torn_save).ticks > kept_game(before).ticks


def test_a_full_log_is_compacted_at_power_on_and_an_idle_board_writes_nothing(flash):
    before = with_log_ending_at(with_game(flash, game_after("hard")), 3900)
    with at_title(before) as pico:
        assert [step[1] for step in pico.flash_steps].count("erase") == 1
        after = pico.flash()
    assert Journal(saves_in(after), print).get("game") == Journal(saves_in(before), print).get("game")
    with at_title(after) as pico:
        for button in "up a b".split():
            choose(pico, button)
        assert not pico.flash_steps
