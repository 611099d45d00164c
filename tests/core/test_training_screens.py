"""Help, restart, undo, pace and puzzles, pressed as a person would."""

import pytest

from core import puzzles
from core.app import buttons
from core.app.screens.play import Play
from core.saves import scores
from core.saves.journal import Store
from core.saves.puzzles import solved
from tests.helpers import GAMES, Player, drawn

OWN = "512 lines 1 OI hold\n###....###\n= hold hard\n\n513 t-spin 1 I\n###....###\n".splitlines()


def test_a_first_start_offers_help_but_start_still_plays():
    player = Player()
    assert player.labels()[:2] == ["PLAY MARATHON", "HOW TO PLAY"]
    player.tap("START")
    player.counted_in()
    player.top_out()
    player.app.show_title()
    assert player.labels()[-1] == "HOW TO PLAY"


def test_help_shows_the_controls_as_they_are_bound():
    player = Player()
    player.choose("HOW TO PLAY")
    assert {("UP", "HARD DROP"), ("A", "TURN RIGHT"), ("START", "PAUSE")} <= set(player.screen.notes)
    player.host.missing_buttons = (buttons.HOLD, buttons.START)
    player.choose("OK", "OPTIONS", "UP KEY", "SWAP TURNS", "DONE", "HOW TO PLAY")
    notes = dict(player.screen.notes)
    assert (notes["UP"], notes["A"], notes["A+B"], "HOLD" in notes) == ("TURN RIGHT", "TURN LEFT", "PAUSE", False)


@pytest.mark.parametrize("path", ["GAMES", "GAMES MODERN", "GAMES CLASSIC", "GAMES MODERN TRAINING CUSTOM", "OPTIONS"])
def test_everything_to_choose_says_what_it_is(path):
    player = Player()
    player.choose(*path.split())
    assert [item.label for item in player.screen.items if not item.about] == ["DONE"] * (path == "OPTIONS")


def test_handling_shows_milliseconds_beside_ticks():
    player = Player()
    player.choose("OPTIONS")
    assert player.screen.items[0].about.startswith("10 TICKS, 167 MS")
    player.tap("RIGHT")
    assert player.screen.items[0].about.startswith("11 TICKS, 183 MS")


def test_options_from_pause_act_in_the_same_game():
    player = Player()
    game = player.start()
    player.tap("START")
    player.choose("OPTIONS")
    assert "ERASE SCORES" not in player.labels()
    player.choose("SWAP TURNS", "DONE", "RESUME")
    assert player.counted_in() is game
    player.tap("A")
    assert game.piece.shape.state == 3


def test_a_direction_held_through_the_countdown_is_charged_and_a_late_one_isnt():
    columns = []
    for late in (0, 48):
        player = Player()
        player.app.play("modern", "sprint", seed=1)
        player.wait(late)
        player.app.press(buttons.LEFT)
        game = player.counted_in()
        player.wait(8)
        columns.append(game.piece.x)
    assert columns[0] == 0 < columns[1]


@pytest.mark.parametrize(("rules", "mode"), GAMES)
@pytest.mark.parametrize("chord", [False, True])
def test_short_games_restart_at_once_and_long_ones_ask(rules, mode, chord):
    player = Player()
    game = player.start(rules, mode)
    if chord:
        player.app.press(buttons.HOLD)
    player.tap("START" if chord else "RESTART")
    if mode in ("marathon", "endless", "zen", "master", "custom"):
        assert player.screen.title == "RESTART?"
    else:
        player.wait(24)
        assert player.screen.game is not game and (player.screen.game.setup.mode, player.screen.countdown) == (mode, 0)


def test_restart_on_the_results_plays_again_and_they_give_the_pace():
    player = Player()
    game = player.start(mode="sprint", seed=7)
    player.tap("LEFT LEFT")
    player.top_out()
    notes = dict(player.screen.notes)
    assert (notes["SEED"], notes["ATTACK/MIN"], "CHOSEN SEED" in notes) == ("7", "0.0", True)
    assert abs(float(notes["KEYS/PIECE"]) - game.presses / game.pieces) < 0.01 < game.presses - game.pieces
    player.tap("RESTART")
    assert player.screen.game.setup.seed == 7 and not player.screen.game.over


def test_a_long_hold_undoes_again_and_again():
    player = Player()
    game = player.start(mode="practice")
    start = drawn(game)
    player.tap("UP UP UP UNDO")
    player.app.press(buttons.HOLD)
    player.wait(20)
    assert game.pieces == 1
    player.wait(20)
    assert drawn(game) == start


def test_a_top_out_in_practice_waits_for_undo_and_ranks_nowhere():
    player = Player()
    game = player.start(mode="practice")
    while not game.over:
        player.tap("UP")
    player.wait(200)
    player.tap("UNDO")
    assert player.screen.game is game and not game.over
    player.tap("UP START")
    assert "AGAIN" in player.labels() and not scores.table(player.app.journal, "modern", "practice")


def test_a_custom_games_settings_are_remembered():
    store = Store()
    player = Player(store)
    player.choose("GAMES", "MODERN", "TRAINING", "CUSTOM", "LINES", "GARBAGE", "GARBAGE", "PLAY")
    player.counted_in()
    player.top_out()
    player = Player(store)
    player.choose("PLAY CUSTOM")
    assert (player.screen.game.mode.goal_lines, player.screen.game.well.top) == (10, 2)


def test_the_option_makes_clears_instant():
    player = Player()
    player.choose("OPTIONS", "FAST CLEARS", "DONE")
    assert player.start().clear_ticks == 0


def test_one_key_starts_practice_from_a_replay_and_restart_comes_back_there():
    player = Player()
    player.start()
    player.play_well(10)
    player.top_out()
    player.tap("START")
    player.choose("REPLAY")
    player.wait(50)
    there = drawn(player.screen.game)
    player.tap("HOLD")
    assert drawn(player.counted_in()) == there and player.screen.game.setup.mode == "practice"
    player.tap("UP RESTART")
    assert drawn(player.counted_in()) == there


def test_sprint_says_how_each_split_stands_to_the_best():
    def splits_said(dawdle):
        game, said = player.start(mode="sprint"), []
        player.wait(dawdle)
        for lines in (10, 20, 30, 40):
            while game.lines < lines:
                player.play_well(game.pieces + 1)
            said.append(player.screen.message)
        return said, list(game.mode.splits)

    player = Player()
    said, best = splits_said(300)
    assert all(text.startswith("SPLIT 0:") for text in said)
    for dawdle, word in ((900, "BEHIND"), (0, "AHEAD")):
        said, splits = splits_said(dawdle)
        assert said[0].split()[0] == word and abs(float(said[0].split()[1]) - abs(splits[0] - best[0]) / 60) < 0.01


@pytest.fixture
def puzzler():
    player = Player()
    player.host.own_puzzles = lambda: OWN
    player.choose("GAMES", "PUZZLES", "YOUR OWN")
    return player


def test_a_missed_puzzle_starts_again_and_a_solved_one_is_ticked_for_good(puzzler):
    assert ("NEW PUZZLE", "") in puzzler.screen.notes
    puzzler.choose("PLAY")
    puzzler.tap("UP UP")
    puzzler.wait(30)
    assert isinstance(puzzler.screen, Play) and puzzler.screen.game.pieces == 0 and not solved(puzzler.app.journal)
    puzzler.tap("HOLD UP")
    puzzler.wait(60)
    assert puzzler.screen.items[1].value == "2/2" and "NO SOLUTION" in puzzler.labels()
    again = Player(puzzler.host.store)
    assert solved(again.app.journal) == {512} and scores.totals(again.app.journal)[0] == 0


def test_start_doesnt_wait_for_a_solved_puzzle_to_move_on(puzzler):
    puzzler.choose("PLAY")
    puzzler.tap("HOLD UP START")
    assert puzzler.screen.items[1].value == "2/2" and solved(puzzler.app.journal) == {512}


def test_a_puzzle_offers_only_its_own_pieces(puzzler):
    puzzler.choose("PLAY")
    game = puzzler.screen.game
    assert game.mode.previews() == 1
    puzzler.tap("HOLD LEFT UP")
    assert (game.piece.shape.kind, game.held, game.mode.previews()) == ("O", -1, 0)
    puzzler.tap("HOLD")
    assert game.piece.shape.kind == "O"


def test_a_plain_clear_isnt_a_t_spin(puzzler):
    puzzler.choose("PUZZLE", "PLAY")
    puzzler.tap("UP")
    assert (puzzler.screen.game.lines, puzzler.screen.game.won) == (1, False)


def test_a_solution_can_be_watched_and_ticks_nothing(puzzler):
    puzzler.choose("SOLUTION")
    game = puzzler.screen.game
    puzzler.wait(200)
    assert game.won and ("NEW PUZZLE", "") in puzzler.screen.notes


def test_only_the_puzzle_that_is_asked_for_is_built(puzzler):
    puzzle = puzzles.find(puzzler.host, puzzles.OWN, 0)
    assert (puzzle.rows, puzzle.solution, puzzle.allows_hold) == ([0b1110000111], ["hold", "hard"], True)
