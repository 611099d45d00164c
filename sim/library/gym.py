"""`pocketmino.gym`: importing it registers the Gymnasium environment "Pocketmino-v0". docs/library.md describes it."""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces

from core.controls import NAMES
from core.dice import SEED_MASK
from core.game import NOTHING_HELD
from core.game import Game as CoreGame
from core.shapes import KINDS, Shape
from sim.files.scenario import is_arranged, opening
from sim.library.game import Game, new_game
from sim.library.scenarios import with_rules_offered
from sim.library.search.board import BitGrid
from sim.library.search.piece_search import Rest
from sim.library.search.placements import Placement

__all__ = ["KEYS", "MOST_PLACEMENTS", "KeyEnv", "PlacementEnv"]

KEYS = ("wait", *NAMES)
MOST_PLACEMENTS = 160
_REWARDS = ("lines", "score", "attack")
_LOCKED, _IN_PLAY = 1, 2

Observation = dict[str, Any]
Step = tuple[Observation, float, bool, bool, dict[str, Any]]


class _Env(gymnasium.Env[Observation, Any]):
    """What both kinds of step share: the game's arguments, the reward, and the arrays of the board and the pieces."""

    metadata = {"render_modes": ["ansi"], "render_fps": 60}

    def __init__(self, reward: str = "lines", render_mode: str | None = None, **keys: Any) -> None:
        if reward not in _REWARDS:
            raise ValueError(f"reward is one of {', '.join(_REWARDS)}")
        if keys.keys() & {"seed", "inputs"}:
            raise ValueError("give the seed to reset(), and inputs to step()")
        self.render_mode, self._reward, self._keys = render_mode, reward, with_rules_offered(keys)
        self._core = game = opening(self._keys)[0]
        self._height, self._width = self._shape = game.rules.height + min(4, game.rules.headroom), game.well.width
        self._cells = (np.arange(1 << self._width)[:, None] >> np.arange(self._width) & 1).astype(np.uint8)  # by row
        self._numbers = [1 + KINDS.index(shape.kind) for shape in game.rules.shapes]
        self._previews = game.mode.previews()
        self._spaces: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, _IN_PLAY, self._shape, np.uint8),
            "pieces": spaces.Box(0, len(KINDS), (2 + self._previews,), np.uint8),
        }

    def render(self) -> Any:
        rows = self._board(self._core).tolist()
        return "\n".join("".join(".#@"[cell] for cell in row) for row in rows) if self.render_mode else None

    def _seed(self, seed: int | None) -> int:
        gymnasium.Env.reset(self, seed=seed)
        return int(self.np_random.integers(SEED_MASK)) if seed is None else seed

    def _locked(self, game: CoreGame) -> bytes:
        return self._cells.take(game.well.rows[self._height - 1 :: -1], 0).tobytes()

    def _board(self, game: CoreGame, locked: bytes = b"") -> Any:
        cells, piece = bytearray(locked or self._locked(game)), game.piece
        if piece.in_play:
            corner = (self._height - 1 - piece.y) * self._width + piece.x
            for offset in _offsets(piece.shape, self._width):
                if corner + offset >= 0:
                    cells[corner + offset] = _IN_PLAY
        return np.ndarray(self._shape, np.uint8, cells)

    def _pieces(self, game: CoreGame) -> Any:
        numbers, coming = self._numbers, game.queue[: self._previews]
        in_play = numbers[game.piece.shape.index] * game.piece.in_play
        held = 0 if game.held == NOTHING_HELD else numbers[game.held]
        blanks = [0] * (self._previews - len(coming))
        return np.array([in_play, held, *[numbers[index] for index in coming], *blanks], np.uint8)


class KeyEnv(_Env):
    """Each step taps one of `KEYS`, and then a tick passes."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.action_space, self.observation_space = spaces.Discrete(len(KEYS)), spaces.Dict(self._spaces)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict[str, Any]]:
        if is_arranged(self._keys):
            self._core = opening(self._keys | {"seed": self._seed(seed)})[0]
        else:  # much quicker, and an agent that is still learning tops out often
            setup = copy(self._core.setup)
            setup.seed = self._seed(seed)
            self._core = CoreGame(setup)
            self._core.begin()
        self._version = self._well_version = -1
        return self._observe(), {}

    def step(self, action: Any) -> Step:
        game = self._core
        before = getattr(game, self._reward)
        if control := int(action):
            if not 0 < control < len(KEYS):
                raise ValueError(f"an action is 0 to {len(KEYS) - 1}")
            game.press(control - 1)
            game.release(control - 1)
        game.tick()
        return self._observe(), float(getattr(game, self._reward) - before), game.over, False, {}

    def _observe(self) -> Observation:
        game = self._core
        if game.version != self._version:  # most steps only move the piece
            self._version, self._coming = game.version, self._pieces(game)
        if game.well.version != self._well_version:
            self._well_version, self._stack = game.well.version, self._locked(game)
        return {"board": self._board(game, self._stack), "pieces": self._coming.copy()}


class PlacementEnv(_Env):
    """Each step places a piece. The action is an index into `game.placements()`; one beyond them does nothing."""

    game: Game

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.action_space = spaces.Discrete(MOST_PLACEMENTS)
        boards = spaces.Box(0, _LOCKED, (MOST_PLACEMENTS, *self._shape), np.uint8)
        self.observation_space = spaces.Dict(
            self._spaces | {"boards": boards, "mask": spaces.MultiBinary(MOST_PLACEMENTS)}
        )

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict[str, Any]]:
        self.game = new_game(**self._keys, seed=self._seed(seed))
        return self._observe()

    def step(self, action: Any) -> Step:
        if not 0 <= action < MOST_PLACEMENTS:
            raise ValueError(f"an action is 0 to {MOST_PLACEMENTS - 1}")
        before = getattr(self._core, self._reward)
        if action < len(self._placements):
            self.game.place(self._placements[action])
        observation, info = self._observe()
        return observation, float(getattr(self._core, self._reward) - before), not self._placements, False, info

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        self._core = game = self.game._game
        self._placements = placements = self.game.placements()[:MOST_PLACEMENTS]
        boards = np.zeros((MOST_PLACEMENTS, *self._shape), np.uint8)
        mask = np.zeros(MOST_PLACEMENTS, np.int8)
        mask[: len(placements)] = 1
        if placements:
            self._cells.take(self._rows_after(placements), 0, boards[: len(placements)], "clip")
        observation = {"board": self._board(game), "pieces": self._pieces(game), "boards": boards, "mask": mask}
        return observation, {"action_mask": mask.copy()}

    def _rows_after(self, placements: list[Placement]) -> Any:
        """For each placement, the rows that it leaves, top first."""
        search = placements[0]._branch.search
        well, grid = search.game.well, search.grid
        pieces = b"".join([_piece_rows(grid, each._rest) for each in placements])
        rows = np.frombuffer(pieces, np.uint16).reshape(-1, well.ceiling) | np.array(well.rows, np.uint16)
        for index in set((rows == well.full_row).nonzero()[0].tolist()):
            left = placements[index]._locked()[0]
            rows[index] = left + [0] * (well.ceiling - len(left))
        return rows[:, self._height - 1 :: -1]


@lru_cache(1024)
def _offsets(shape: Shape, width: int) -> list[int]:
    """Where a shape's cells lie in a board's bytes, from its bottom left corner."""
    return [x - y * width for x, y in shape.cells()]


@lru_cache(1 << 14)
def _piece_rows(grid: BitGrid, rest: Rest) -> bytes:
    """The rows of a well that holds only this piece."""
    shape, (x, y) = rest[0], grid.point(rest[1])
    rows = np.zeros(grid.ceiling, np.uint16)
    rows[y : y + shape.height] = [row << x for row in shape.rows]
    return rows.tobytes()


def _make(steps: Literal["keys", "placements"] = "keys", **arguments: Any) -> gymnasium.Env[Observation, Any]:
    if steps not in ("keys", "placements"):
        raise ValueError('steps is "keys" or "placements"')
    return KeyEnv(**arguments) if steps == "keys" else PlacementEnv(**arguments)


gymnasium.register("Pocketmino-v0", _make)
