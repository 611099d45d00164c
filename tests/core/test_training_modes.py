"""Master, survival, combo, custom, practice and its undo."""

import pytest

from core.bot.player import Bot
from core.catalog import Setup
from core.controls import CW, HARD, HOLD, LEFT, RIGHT, SOFT, UNDO
from core.game import NOTHING_HELD, Game
from core.position import Position
from core.recorder import Recorder
from core.replay.decoding import from_bytes
from core.replay.encoding import from_recorder
from core.replay.playback import Playback
from core.replay.snapshot import capture
from tests.helpers import drawn, result, ticks_until


def begun(mode, field="", queue="", rules="modern", **settings):
    setup = Setup(rules, mode, settings=settings)
    first = {shape.kind: shape.index for shape in Game(setup).rules.first_shapes}
    rows = [int(row[::-1].replace(".", "0").replace("#", "1"), 2) for row in reversed(field.split())]
    return Position.arranged(setup, rows, [first[kind] for kind in queue]).new_game()


def tap(game, *controls):
    for control in controls:
        game.press(control)
        game.release(control)


def wait(game, ticks):
    for _ in range(ticks):
        game.tick()


def moment(game):
    return drawn(game), list(game.queue), game.held, game.may_hold, game.score, game.lines, game.pieces, game.streak


@pytest.mark.parametrize(("level", "ticks"), [(1, 30), (2, 29), (10, 21), (20, 11), (21, 11)])
def test_master_falls_at_once_and_its_lock_delay_shrinks(level, ticks):
    game = begun("master")
    game.set_level(level)
    assert game.piece.y == 0 and ticks_until(game, lambda: game.pieces) == ticks


@pytest.mark.parametrize(("score", "grade"), [(0, 0), (1499, 0), (1500, 1), (149_999, 9), (150_000, 10), (10**6, 20)])
def test_masters_grade(score, grade):
    game = begun("master")
    game.award(score)
    assert game.mode.read("GRADE") == grade


def test_survival_rises_every_four_seconds_and_ever_faster_with_no_lock():
    game = begun("survival")
    gaps = [ticks_until(game, lambda rows=rows: game.well.top == rows) for rows in (1, 2, 3)]
    assert (gaps, game.pieces) == ([240, 237, 234], 0)
    holes = [row.index(".") for row in drawn(game)[-3:]]
    assert holes[0] != holes[1] != holes[2] and all(row.count(".") == 1 for row in drawn(game)[-3:])


def test_a_rising_row_lifts_a_piece_that_is_in_its_way_and_no_other():
    resting, high = begun("survival", queue="O"), begun("survival", queue="O")
    for game in (resting, high):
        wait(game, 230)
    tap(resting, *[SOFT] * 20)
    y = high.piece.y
    assert resting.piece.y == 0 and high.add_garbage(1, 0) and (high.piece.y, high.piece.ghost_y) == (y, 1)
    wait(resting, 10)
    assert (resting.piece.y, resting.piece.ghost_y, resting.pieces) == (1, 1, 0)


def test_survival_ends_even_for_the_bot():
    game = begun("survival")
    bot = Bot(game, pace=8)
    while not game.over and game.ticks < 60_000:
        bot.tick()
    assert game.over and not game.won and game.mode.risen > 20


def test_combo_is_four_wide_and_ends_when_the_combo_does():
    game = begun("combo", queue="IIIO")
    assert drawn(game)[-2:] == ["##..", "#..."]
    for _ in range(4):
        assert not game.over
        tap(game, HARD)
        wait(game, 12)
    assert (game.over, game.lines, game.mode.read("COMBO")) == (True, 3, 2)


def test_combo_keeps_a_scenarios_hold_and_field():
    assert result(mode="combo", hold="T")["hold"] == "T"
    assert result(mode="combo", queue="O", field=".@@. .@@. #...")["field"] == ["#..."]


def test_combo_allows_building_before_the_first_clear():
    game = begun("combo", queue="O")
    tap(game, HARD)
    assert not game.over and not game.lines


def test_custom_ends_at_its_lines_or_its_time():
    lines = begun("custom", "###....###", "I", lines=1)
    tap(lines, HARD)
    time = begun("custom", seconds=2)
    assert lines.won and time.mode.read("TIME") == 120 and ticks_until(time, lambda: time.won) == 120


def test_custom_garbage_gravity_and_invisibility():
    game = begun("custom", garbage=5, rise=2, gravity=20, invisible=1)
    assert (game.well.top, game.piece.y, game.mode.hides_stack) == (5, 5, True)
    still = begun("custom", rise=2, gravity=0)
    assert ticks_until(still, lambda: still.well.top) == 120 and still.piece.y == 19


@pytest.mark.parametrize(
    ("mode", "settings", "cause"), [("zen", {"lines": 3}, "no setting 'lines'"), ("custom", {"gravity": 21}, "0 to 20")]
)
def test_a_wrong_setting_is_named(mode, settings, cause):
    with pytest.raises(ValueError, match=cause):
        Setup(mode=mode, settings=settings)


def test_instant_clears_bring_the_next_piece_at_once():
    usual, instant = (begun("endless", "###....###", "I", instant_clears=on) for on in (0, 1))
    for game in (usual, instant):
        tap(game, HARD)
    assert (usual.piece.in_play, instant.piece.in_play, instant.lines) == (False, True, 1)


def test_in_practice_nothing_falls_or_locks_by_itself_but_soft_drop_works():
    game = begun("practice")
    wait(game, 600)
    assert game.piece.y == 19
    game.press(SOFT)
    wait(game, 600)
    tap(game, *[LEFT, RIGHT] * 20)
    assert (game.piece.y, game.pieces) == (0, 0)


def test_practice_has_gravity_if_it_is_chosen():
    game = begun("practice", gravity=20)
    assert ticks_until(game, lambda: game.pieces) == 30


@pytest.mark.parametrize("ticks", [0, 5, 40], ids=["as the rows flash", "later in the flash", "in the next turn"])
def test_undo_returns_to_the_start_of_the_last_locked_pieces_turn(ticks):
    game = begun("practice", "###....###", "OTI")
    tap(game, LEFT, LEFT, LEFT, LEFT, HARD)
    before = moment(game)
    tap(game, CW, HOLD, HARD)
    wait(game, ticks)
    tap(game, HOLD)
    assert game.lines == 1
    game.signal(UNDO)
    assert moment(game) == before and game.held == NOTHING_HELD and game.ticks == ticks


def test_undo_with_nothing_locked_does_nothing():
    game = begun("practice")
    tap(game, LEFT)
    before = moment(game)
    game.signal(UNDO)
    assert moment(game) == before and not game.mode.can_undo()


@pytest.mark.parametrize(("depth", "undone"), [(20, 20), (0, 45)])
def test_how_deep_undo_goes(depth, undone):
    game = begun("practice", undo_depth=depth)
    bot, moments = Bot(game), []
    while len(moments) < 46:
        if game.piece.in_play and game.pieces == len(moments):
            moments.append(moment(game))
        else:
            bot.tick()
    for back in range(1, undone + 1):
        game.signal(UNDO)
        assert moment(game) == moments[45 - back]
    assert not game.mode.can_undo()


def test_undo_takes_back_the_end_and_the_replay_follows():
    recorder = Recorder(game := Game(Setup(mode="practice")), bytearray(999))
    game.begin()
    recorder.press(LEFT)
    while not game.over:
        tap(recorder, HARD)
    recorder.release(LEFT)
    recorder.signal(UNDO)
    assert not game.over and game.piece.in_play and not game.controls.held
    wait(game, 20)
    tap(recorder, RIGHT)
    playback = Playback(from_bytes(from_recorder(recorder).to_bytes()))
    playback.finish()
    assert capture(playback.game) == capture(game)


def test_undo_does_nothing_in_a_ranked_game():
    game = begun("endless")
    tap(game, HARD)
    game.signal(UNDO)
    assert game.pieces == 1


@pytest.mark.parametrize(("rules", "mode"), [("modern", "versus"), ("modern", "combo"), ("classic", "endless")])
def test_any_game_can_be_practised_with_the_pieces_that_it_would_have_had(rules, mode):
    game = begun(mode, rules=rules)
    bot = Bot(game)
    while game.pieces < 1 or not game.piece.in_play:
        bot.tick()
    practice = Position.to_practise(game).new_game()
    assert (drawn(practice), practice.setup.mode, practice.score) == (drawn(game), "practice", 0)
    assert [game.rules.deal(game).kind for _ in range(9)] == [practice.rules.deal(practice).kind for _ in range(9)]


@pytest.mark.parametrize(("taps", "lefts", "faults"), [(1, 9, 0), (1, 4, 0), (1, 3, 1), (0, 4, 1)])
def test_finesse_takes_taps_to_the_wall_for_a_hold_where_keys_have_no_releases(taps, lefts, faults):
    game = begun("finesse", queue="O", taps=taps)
    tap(game, *[LEFT] * lefts, HARD)
    assert game.mode.faults == faults
