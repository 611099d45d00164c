import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from sim.library.game import new_game
from sim.library.gym import KEYS, MOST_PLACEMENTS


def drawn(board):
    rows = ["".join(".#@"[cell] for cell in row) for row in board]
    while rows and not rows[0].strip("."):
        del rows[0]
    return rows


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("steps", ["keys", "placements"])
@pytest.mark.parametrize("keys", [{}, {"rules": "classic"}, {"mode": "dig", "queue": "IO"}])
def test_gymnasiums_own_check(steps, keys):
    check_env(gymnasium.make("Pocketmino-v0", steps=steps, **keys).unwrapped)


@pytest.mark.parametrize("rules", ["modern", "classic", "wide"])
def test_key_steps_are_the_librarys_game(rules):
    env, game = gymnasium.make("Pocketmino-v0", rules=rules, reward="score"), new_game(rules, seed=5)
    env.reset(seed=5)
    env.action_space.seed(1)
    score = 0
    while not game.over and game.ticks < 1500:
        action = env.action_space.sample()
        seen, reward, is_over, _, _ = env.step(action)
        game.play([KEYS[action], 1] if action else [1])
        score += reward
        assert (score, is_over) == (game.score, game.over)
        assert drawn(seen["board"]) == drawn(
            [[".#@".index(c) for c in row] for row in str(game).split()][-len(seen["board"]) :]
        )
        letters = (game.piece.kind if game.piece else " ") + (game.hold or " ") + game.next
        assert "".join(" IOTSZJL"[number] for number in seen["pieces"]) == letters


def test_each_board_is_what_its_placement_leaves():
    env = gymnasium.make("Pocketmino-v0", steps="placements", mode="zen")
    seen, info = env.reset(seed=2)
    game, lines = env.unwrapped.game, 0
    for _ in range(40):
        placements = game.placements()
        assert seen["mask"].sum() == info["action_mask"].sum() == len(placements)
        assert [drawn(board) for board in seen["boards"][: len(placements)]] == [each.field for each in placements]
        weights = (seen["boards"][: len(placements)].sum(2) * np.arange(24, 0, -1)).sum(1)
        seen, reward, _, _, info = env.step(weights.argmin())
        lines += reward
    assert lines == game.lines > 0
    assert env.step(MOST_PLACEMENTS - 1)[1:3] == (0, False) and game.pieces == 40


@pytest.mark.parametrize("keys", [{"steps": "key"}, {"reward": "fun"}, {"mode": "sprnt"}, {"seed": 1}])
def test_bad_arguments(keys):
    with pytest.raises(ValueError, match=next(iter(keys))):
        gymnasium.make("Pocketmino-v0", **keys)
