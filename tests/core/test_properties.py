"""What holds for any presses, in every game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bot.player import Bot
from core.catalog import Setup
from core.game import Game
from core.recorder import Recorder
from core.replay import decoding, encoding
from core.replay.playback import Playback
from core.replay.restoring import restore
from core.replay.snapshot import capture
from sim.board.simulator import Simulator
from tests.helpers import GAMES, RULES, Player

# The bot's stretches bring clears, which random presses seldom do.
STEPS = st.lists(
    st.tuples(st.sampled_from(["press", "release", "tap"]), st.integers(0, 7))
    | st.tuples(st.sampled_from(["wait", "bot"]), st.integers(1, 120)),
    min_size=15,
    max_size=50,
)
SEEDS = st.integers(0, 2**30 - 1)


def perform(steps, recorder, tick=None):
    """Yields after every press and tick."""
    game = recorder.game
    for verb, number in steps:
        if verb in ("press", "tap"):
            recorder.press(number)
            yield
        if verb in ("release", "tap"):
            recorder.release(number)
        if verb in ("wait", "bot"):
            bot = Bot(game, pace=1, recorder=recorder)
            for _ in range(number):
                if verb == "bot":
                    bot.play()
                    yield
                (tick or game.tick)()
                yield


def begun(rules, mode, seed):
    game = Game(Setup(rules, mode, seed=seed))
    game.begin()
    return Recorder(game, bytearray(50_000))


def finished(steps, recorder):
    for _ in perform(steps, recorder):
        pass
    return recorder.game


@pytest.mark.parametrize("rules", RULES)
@given(SEEDS, STEPS)
def test_no_overlap_and_cells_are_conserved(rules, seed, steps):
    recorder = begun(rules, "endless", seed)
    game = recorder.game
    well, piece = game.well, game.piece
    for _ in perform(steps, recorder):
        if game.over:
            break
        assert sum(row.bit_count() for row in well.rows) == 4 * game.pieces - well.width * game.lines
        assert well.full_row not in well.rows
        if piece.in_play and not (game.rules.spawn_may_overlap and well.top > 17):
            assert all(not well.is_solid(*cell) for cell in piece.shape.cells(piece.x, piece.y))
            assert all(well.fits(piece.shape, piece.x, y) for y in range(piece.ghost_y, piece.y))
            assert not well.fits(piece.shape, piece.x, piece.ghost_y - 1)


@pytest.mark.parametrize(("rules", "mode"), GAMES)
@settings(max_examples=8)
@given(SEEDS, STEPS)
def test_the_same_inputs_give_the_same_game(rules, mode, seed, steps):
    recorder = begun(rules, mode, seed)
    game = finished(steps, recorder)
    playback = Playback(decoding.from_line("".join(encoding.from_recorder(recorder).line_parts())))
    playback.finish()
    assert capture(playback.game) == capture(game)


@pytest.mark.parametrize(("rules", "mode"), GAMES)
@settings(max_examples=8)
@given(SEEDS, STEPS, STEPS)
def test_a_restored_snapshot_goes_on_exactly(rules, mode, seed, before, after):
    recorder = begun(rules, mode, seed)
    game = finished(before[:12], recorder)
    if not game.over:
        copy = Game(game.setup)
        restore(copy, capture(game))
        assert capture(finished(after, Recorder(copy, bytearray(0)))) == capture(finished(after, recorder))


@pytest.mark.parametrize("rotation", [90, 0])
@pytest.mark.parametrize(
    ("rules", "mode"), [game for game in GAMES if game[1] not in ("marathon", "versus", "versus-easy")]
)
@settings(max_examples=5)
@given(SEEDS, STEPS, st.integers(1, 4))
def test_the_picture_drawn_by_changes_is_the_picture_drawn_afresh(rotation, rules, mode, seed, steps, passes):
    player = Player()
    player.app.play(rules, mode, seed=seed)
    simulator = Simulator(player.app, rotation)
    stage = player.screen
    simulator.pixels()
    player.counted_in()
    for moment, _ in enumerate(perform(steps, stage.recorder, player.app.tick)):
        if stage.game.over:
            break
        for _ in range(passes):  # like a board, it may fall behind
            simulator.painter.paint()
        if moment % 150 == 0:
            assert simulator.pixels() == Simulator(player.app, rotation).pixels()
    assert simulator.pixels() == Simulator(player.app, rotation).pixels()
