"""What each button does in a game."""

from __future__ import annotations

from core import controls
from core.app import buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.options import Options

# What a button can do besides the game's controls, which count from 0.
NOTHING, PAUSE, RESTART, UNDO = -1, -2, -3, -4
_UP_CONTROLS = (controls.HARD, controls.CW, controls.HALF, controls.HOLD, NOTHING)  # for each value of the option


def button_map(options: Options) -> dict[int, int]:
    return {
        buttons.LEFT: controls.LEFT,
        buttons.RIGHT: controls.RIGHT,
        buttons.DOWN: controls.SOFT,
        buttons.UP: _UP_CONTROLS[options.up],
        buttons.A: controls.CCW if options.swap else controls.CW,
        buttons.B: controls.CW if options.swap else controls.CCW,
        buttons.HOLD: controls.HOLD,
        buttons.START: PAUSE,
        buttons.DROP: controls.HARD,
        buttons.TURN: controls.CW,
        buttons.HALF_TURN: controls.HALF,
        buttons.CHOOSE: NOTHING,
        buttons.BACK: PAUSE,
        buttons.RESTART: RESTART,
        buttons.UNDO: UNDO,
    }
