"""What earns a place in a table, what a kept game holds, and how the player is told of a loss."""

import pytest

from core.recorder import Recorder
from core.replay.decoding import from_bytes
from core.saves import notices, progress, saved_game, scores
from core.saves.compaction import CompactedLog
from core.saves.eviction import evict
from core.saves.journal import ENDED_KEY, Journal, Store
from core.saves.options import Options
from core.saves.result import result_from, result_of
from tests.core.saves.flash import save
from tests.core.saves.stores import result
from tests.helpers import game_after


@pytest.fixture
def journal():
    return Journal(Store(), print)


def values_in(journal):
    return [entry.value for entry in scores.table(journal, "modern", "marathon")]


def test_an_entry_has_its_games_seed():
    assert result_of(game_after("hard", seed=7)).entry.seed == 7


@pytest.mark.parametrize(("points", "counts"), [(0, False), (1, True)])
def test_one_point_is_enough_for_a_place(points, counts):
    assert result_from("modern", "marathon", [1, 1, points, 9, 0, 1, 0, 0], False, False).counts == counts


def test_a_tie_goes_below_and_so_does_not_enter_a_full_table(journal):
    assert [scores.record(journal, result(seed=seed)) for seed in range(6)] == [1, 2, 3, 4, 5, 0]
    assert [entry.seed for entry in scores.table(journal, "modern", "marathon")] == [0, 1, 2, 3, 4]


def test_the_last_initials_are_offered_again(journal):
    scores.record(journal, first := result())
    scores.sign(journal, first, "ZED")
    assert scores.last_initials(journal) == "ZED"


def test_an_option_that_is_changed_back_is_saved_again(journal):
    options = Options(journal)
    assert options.brightness == 3
    for options.ghost in (0, 1):
        options.save()
        assert Options(journal).ghost == options.ghost


@pytest.mark.parametrize(("room", "is_whole"), [(100, True), (1, False)])
def test_a_game_is_kept_with_its_presses_unless_they_have_outgrown_their_buffer(journal, room, is_whole):
    recorder = Recorder(game_after(), bytearray(room))
    for control in (0, 1, 0, 1):
        recorder.press(control)
        recorder.release(control)
    progress.suspend(journal, recorder, 1, whole=True)
    (kept,) = saved_game.games(journal)
    assert bool(kept.snapshot) != is_whole and (kept.order, from_bytes(kept.replay).ticks) == (1, 0)


def test_there_may_be_no_kept_game(journal):
    with pytest.raises(ValueError, match="no game is kept"):
        progress.suspended(journal)


def test_a_kept_sprint_that_is_given_up_was_not_won(journal):
    progress.suspend(journal, Recorder(game_after("hard 9", mode="sprint"), bytearray(9)), 1, whole=False)
    assert not saved_game.games(journal)[0].result().counts


def test_a_damaged_game_comes_last_and_has_no_result():
    game = saved_game.SavedGame("game zz", b"")
    assert (game.order, game.chosen_seed, game.result()) == (0, False, None)


@pytest.mark.parametrize(("short", "games_left"), [(0, 2), (1, 1)])
def test_a_kept_game_is_ended_only_if_the_log_is_too_long(journal, short, games_left):
    for ticket in (1, 2):
        progress.suspend(journal, Recorder(game_after("hard"), bytearray(9)), ticket, whole=False)
    log = CompactedLog(journal.values())
    evict(log, log.length() - short, 4096)
    assert len(saved_game.games(log)) == games_left


def test_a_table_loses_one_last_place_at_a_time_and_none_if_it_just_fits(journal):
    for value in (5, 4, 3, 2, 1):
        scores.record(journal, result(value=value))
    log = CompactedLog(journal.values() | {ENDED_KEY: b"\n".join([b"last-place-dropped modern marathon"] * 3)})
    evict(log, 0, log.length())
    assert values_in(log) == [5, 4, 3, 2, 1]
    evict(log, 0, log.length() - 1)
    assert values_in(log) == [5, 4, 3, 2]


def test_each_loss_is_named_as_well_as_it_can_be(journal):
    journal.notices = ["damaged", "damaged totals", "damaged best own rules", "damaged splits modern dig"]
    assert notices.take(journal) == ("SAVES DAMAGED", ["LOST:", "A SAVE", "TOTALS"])


def test_games_that_were_ended_are_told_once_under_one_heading(journal):
    save(journal, ended=b"game-ended modern zen\ngame-ended modern dig")
    title, lines = notices.take(journal)
    assert (title, lines[1:]) == ("SAVES FULL", ["ZEN", "DIG"]) and not journal.notices
