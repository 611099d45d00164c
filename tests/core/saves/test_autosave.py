"""A game's life in the saves: checkpoints, being kept, and being recorded."""

import contextlib
import sys

import pytest

from core.bot.player import Bot
from core.replay.snapshot import capture
from core.saves import puzzles, saved_game, scores
from core.saves.checkpoints import UNPROTECTED_ROOM
from core.saves.compaction import CompactedLog
from core.saves.eviction import evict
from core.saves.journal import Store
from core.words import say
from tests.core.saves.flash import Flash, contents, opened, save
from tests.core.saves.stores import RANKED, filled, full_tables, go_on, keep_a_game, lines_of, player_on, result
from tests.helpers import Player


def kept_lines(flash):
    return max([game.result().entry.lines for game in saved_game.games(opened(flash.copy()))], default=0)


def play_lines(player, lines, each_tick=lambda: None):
    game = player.screen.game
    bot = Bot(game, recorder=player.screen.recorder)
    while game.lines < lines and not game.over:
        bot.play()
        each_tick()
        player.wait(1)


@pytest.mark.parametrize(("rules", "mode"), [("modern", "endless"), ("modern", "zen"), ("classic", "endless")])
def test_switching_off_leaves_continue_at_most_ten_lines_behind(rules, mode):
    flash = filled(full_tables(), 300)
    player, behind, seen = player_on(flash), set(), {}
    game = player.start(rules, mode)

    def look():
        if flash.writes not in seen:
            seen[flash.writes] = kept_lines(flash)
        behind.add(game.lines - seen[flash.writes])

    play_lines(player, 40, look)
    assert 7 <= max(behind) <= 10 and flash.erases == 1 and flash.writes <= 40 // 7
    again = go_on(player_on(flash))
    assert again.lines == kept_lines(flash) >= game.lines - 10 and not again.controls.held


def test_a_checkpoint_is_the_game_exactly_and_one_game_however_often_it_is_taken():
    flash = Flash()
    player = player_on(flash)
    game, states = player.start(), {}
    play_lines(player, 16, lambda: states.update({game.ticks: capture(game)}))
    (kept_game,) = saved_game.games(opened(flash))
    assert kept_game.snapshot == states[kept_game.result().entry.ticks] and flash.writes == 2


def test_the_clock_stops_for_an_erase_and_for_nothing_else():
    flash = filled(full_tables(), 200)
    player = player_on(flash)
    player.start()
    shown, stops = player.app.screens_shown, set()
    play_lines(player, 25, lambda: stops.add((player.app.screens_shown - shown, flash.erases)))
    assert stops == {(0, 0), (1, 1)}  # the loop forgets what it owes when a screen is shown


def test_without_a_second_copy_a_checkpoint_is_skipped_rather_than_bring_an_erase_near():
    flash = filled(full_tables(), UNPROTECTED_ROOM + 200)
    player = player_on(flash, has_spare=False)
    player.start()
    play_lines(player, 30)
    assert (flash.writes, flash.erases) == (1, 0)


def test_a_second_copy_that_fails_in_play_leaves_the_log_unerased():
    def refuse(image):
        raise OSError("worn flash")

    flash = filled(full_tables(), 20)
    flash.write_spare = refuse
    player = player_on(flash)
    player.start()
    play_lines(player, 16)
    assert flash.writes == 0
    player.tap("START")
    assert kept_lines(flash) >= 16


@pytest.mark.parametrize(("chip", "mode"), [("rp2040", "sprint"), ("rp2040", "ultra"), ("nrf52840", "zen")])
def test_no_checkpoint_is_taken_against_the_clock_or_where_each_write_erases(chip, mode):
    flash = Flash(chip)
    player = player_on(flash)
    player.start(mode=mode)
    play_lines(player, 12)
    assert flash.writes == 0


def test_a_kept_game_outlasts_other_games_however_they_end():
    player = player_on(Flash())
    marathon = keep_a_game(player)
    player.start(mode="sprint")
    player.tap("RESTART START")
    player.choose("QUIT", "KEEP FOR LATER")
    player.start(mode="sprint")
    player.tap("UP RESTART")
    player.start(mode="zen")
    player.tap("UP START")
    player.choose("QUIT", "END THE GAME")
    player.app.show_title()
    assert capture(go_on(player)) == capture(marathon)
    assert not scores.table(player.app.journal, "modern", "marathon")


def test_several_kept_games_are_listed_with_the_latest_first():
    flash = Flash()
    games = {mode: keep_a_game(player_on(flash), mode) for mode in ("marathon", "zen", "versus")}
    player = player_on(flash)
    player.choose("CONTINUE")
    assert player.labels() == ["VERSUS", "ZEN", "MARATHON", "BACK"]
    player.choose("ZEN")
    assert capture(player.counted_in()) == capture(games["zen"])
    player.tap("START")
    player.choose("QUIT", "KEEP FOR LATER", "CONTINUE")
    assert player.labels() == ["ZEN", "VERSUS", "MARATHON", "BACK"]


def test_a_game_with_no_piece_placed_leaves_no_trace():
    flash = Flash()
    player = player_on(flash)
    player.start(mode="sprint")
    for _ in range(20):
        player.tap("LEFT RESTART")
        player.counted_in()
    player.tap("START")
    player.choose("QUIT", "END THE GAME")
    assert flash.writes == 0 and not player.host.replays


def test_a_kept_game_that_cant_be_played_stays_until_it_is_given_up():
    flash = Flash()
    keep_a_game(player_on(flash))
    journal = opened(flash)
    (key,) = journal.keys("game")
    save(journal, **{key: journal.get(key)[:-19]})
    player = player_on(flash)
    player.choose("CONTINUE", "KEEP IT", "CONTINUE", "GIVE IT UP")
    assert "CONTINUE" not in player.labels() and len(scores.table(opened(flash), "modern", "marathon")) == 1


def test_with_every_table_full_a_versus_and_a_marathon_are_kept_through_thirty_pauses():
    flash = full_tables()
    player = player_on(flash)
    keep_a_game(player, "marathon", 30)
    keep_a_game(player, "versus", 40)
    go_on(player, "VERSUS")
    for _ in range(30):
        player.wait(2)
        player.tap("START")
        assert saved_game.games(opened(flash))[0].result().entry.ticks == player.screen.play.game.ticks
        player.choose("RESUME")
        player.counted_in()
    assert len(RANKED) >= 17 and len(saved_game.games(opened(flash))) == 2 and not player.host.warnings
    assert flash.erases <= 15


def test_a_full_store_ends_the_shortest_kept_game_records_it_and_says_so():
    flash = full_tables()
    played = scores.totals(opened(flash))[0]
    for started, pieces in enumerate((3, 30, 20, 21, 22, 23, 24, 25, 26, 27, 2)):  # noqa: B007 - read after the loop
        player = player_on(flash)
        if player.screen.title == "SAVES FULL":
            break
        player.start(mode="zen" if pieces == 3 else "marathon")
        player.play_well(pieces)
        player.tap("START")
    assert lines_of(player)[:3] == ["SAVES FULL", "ENDED, SCORED:", "ZEN"]
    left = [game.result().pieces for game in saved_game.games(opened(flash))]
    assert 30 in left and 3 not in left and len(left) >= 3
    ended = scores.totals(opened(flash))[0] - played
    assert ended == len(lines_of(player)) - 2 == started - len(left)
    assert player_on(flash).screen.title == "POCKETMINO"


def test_games_that_are_only_ever_switched_off_all_get_their_checkpoints():
    flash = full_tables()
    for _ in range(14):
        player = player_on(flash)
        game = player.start(mode="zen")
        play_lines(player, 11)
        player.wait(3)
        assert game.lines - saved_game.games(opened(flash))[0].result().entry.lines < 7 and not player.host.warnings
    assert scores.totals(opened(flash))[0] + len(saved_game.games(opened(flash))) == len(RANKED) * 5 + 14


def test_a_store_that_is_fuller_still_cuts_last_places_and_never_a_best():
    flash = full_tables()
    journal = opened(flash)
    save(journal, other=bytes(len(flash) - journal.log.end + 100))
    tables = [scores.table(opened(flash), *game) for game in RANKED]
    assert all(len(table) >= 3 for table in tables) and any(len(table) < 5 for table in tables)
    assert tables[0][0].value == 9_000_004 and lines_of(player_on(flash))[:2] == ["SAVES FULL", "LAST PLACE CUT:"]
    before = contents(flash)
    journal = opened(flash, warnings := [])
    save(journal, other=bytes(4000))
    assert warnings == ["can't save: the store is full"] and contents(flash) == before


class Failure:
    """Raises at the nth different line that is run in core/saves, as SQLite's tests fail each allocation."""

    def __init__(self, lines, error):
        self.lines_left, self.error, self.seen = lines, error, set()

    def __enter__(self):
        self._earlier = sys.gettrace()
        sys.settrace(self._trace)

    def __exit__(self, *_):
        sys.settrace(self._earlier)

    def _trace(self, frame, event, argument):
        if "saves" not in frame.f_code.co_filename.replace("\\", "/").split("/")[-2:-1]:
            return None
        if event == "line" and (frame.f_code.co_filename, frame.f_lineno) not in self.seen:
            self.seen.add((frame.f_code.co_filename, frame.f_lineno))
            self.lines_left -= 1
            if self.lines_left < 0:
                raise self.error
        return self._trace


@pytest.mark.parametrize("error", [MemoryError, KeyboardInterrupt])
@pytest.mark.parametrize("room", [20, 600], ids=["compacting", "appending"])
def test_finishing_is_all_or_nothing_whatever_is_raised_wherever(room, error):
    start = Flash()
    keep_a_game(player_on(start))
    filled(start, room)
    old, outcomes = contents(start), []
    for lines in range(1000):
        flash = start.copy()
        player = player_on(flash)
        game = go_on(player)
        player.tap("UP")
        failure = Failure(lines, error)
        with contextlib.suppress(error), failure:
            player.screen.autosave.finish()
            player.app.journal.settle()
        outcomes.append(contents(flash))
        save(player.app.journal, later=b"1")
        player.app.journal.settle()
        outcomes.append({key: value for key, value in contents(flash).items() if key != "later"})
        player.screen.autosave.finish()
        player.app.journal.settle()
        assert [entry.value for entry in scores.table(opened(flash), "modern", "marathon")] == [game.score], lines
        if failure.lines_left >= 0:
            break
    new = outcomes[-1]
    assert lines > 60 and old != new and old in outcomes and all(state in (old, new) for state in outcomes)


def test_a_game_on_a_chosen_seed_displaces_nothing_even_after_continue():
    store = Store()
    player = Player(store)
    player.start(seed=7)
    player.play_well(10)
    player.app.interrupt()
    player = Player(store)
    go_on(player)
    player.top_out()
    assert say("chosen-seed") in lines_of(player)
    assert scores.totals(player.app.journal)[0] == 1 and not scores.table(player.app.journal, "modern", "marathon")


def test_an_unranked_game_enters_no_table():
    player = Player()
    game = player.start(mode="custom")
    player.top_out()
    assert game.score and not player.app.journal.keys("best")


def test_more_time_is_better_in_survival_and_less_in_sprint():
    journal = opened(Flash())
    with journal:
        ranks = [
            scores.record(journal, result(mode=mode, value=time)) for mode in ("survival", "sprint") for time in (5, 9)
        ]
    assert ranks == [1, 1, 1, 2]


def test_the_best_sprints_splits_are_kept_until_it_is_beaten_or_erased():
    player = Player()
    game = player.start(mode="sprint")
    play_lines(player, 40)
    journal, slower = player.app.journal, result(mode="sprint", value=game.ticks + 1)
    slower.splits = [1, 2, 3, 4]
    with journal:
        assert scores.record(journal, slower) == 2
    splits = scores.best_splits(journal, "modern", "sprint")
    assert splits == game.mode.splits and splits[-1] == game.ticks
    with journal:
        scores.erase(journal)
    assert not scores.best_splits(journal, "modern", "sprint") and not scores.table(journal, "modern", "sprint")


def test_a_solved_puzzle_is_ticked_for_good():
    flash = Flash()
    for number in (41, 0, 41, 1023, 1):
        puzzles.mark(opened(flash), number)
    assert puzzles.solved(opened(flash)) == {0, 1, 41, 1023} and flash.writes == 4
    assert len(opened(flash).get("puzzles")) == 128
    with pytest.raises(ValueError, match="0 to 1023"):
        puzzles.mark(opened(flash), 1024)


def test_a_checkpoint_is_not_replaced_by_an_older_save_of_its_game_that_was_still_waiting():
    player = player_on(flash := Flash())
    player.start()
    play_lines(player, 9)
    journal = player.app.journal
    (key,) = journal.keys("game")
    journal.unsaved[key] = journal.get(key)
    play_lines(player, 19)
    save(journal, later=b"1")
    assert kept_lines(flash) >= 14


def test_a_pause_is_not_followed_by_an_older_checkpoint():
    player = player_on(flash := Flash())
    game = player.start()
    play_lines(player, 9)
    player.play_well(2)
    player.tap("START")
    paused = contents(flash)
    player.choose("RESUME")
    player.counted_in()
    player.wait(2)
    assert contents(flash) == paused and kept_lines(flash) == game.lines


def test_a_full_store_can_end_a_damaged_game_and_cut_a_table_down_to_its_best():
    log = CompactedLog({"game 1": b"\x04", "game 2": b"\x02"})
    for value in (1, 2, 3):
        scores.record(log, result("my rules", value=value))
    evict(log, 0, 0)
    assert log.keys("game") == ["game 1"]
    assert [entry.value for entry in scores.table(log, "my rules", "marathon")] == [3]
