"""What the piezo sounds in each tick: an effect if there is one, or else the tune."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.saves.options import Options

# A letter is a semitone, from "a" for A4 up to "y" for A6. "-" holds a note and "." rests.
_HERTZ = (
    440, 466, 494, 523, 554, 587, 622, 659, 698, 740, 784, 831, 880,
    932, 988, 1047, 1109, 1175, 1245, 1319, 1397, 1480, 1568, 1661, 1760,
)  # fmt: skip
_HOLD, _REST, _FIRST_NOTE = b"-.a"

# "Loose Change", in D Dorian: sixteen bars of eighth notes.
_TUNE = (
    b"f.fim-ki" b"k-o-m-.." b"f.fim-pr" b"o-k-m-.." b"r.pmp-mk" b"i-k-h-d-" b"f.fih-d-" b"f---...."
    b"m.mpr-pm" b"o-r-k-.." b"i.imp-om" b"k-h-d-.." b"f-i-m-r-" b"p-o-k-h-" b"i.khd-h-" b"f---...."
)  # fmt: skip
_TUNE_TICKS = 12
_GAP_TICKS = 3  # the silence before each new note

# The sound effect for each bit of `Game.events`, from the lowest.
_EFFECTS = (
    b"t",
    b"w",
    b"hm",
    b"a",
    b"fa",
    b"b.b-",
    b"kpt",
    b"kptwy-",
    b"mqty.y-",
    b"m-k-i-h-f-d-a---",
    b"d-h-k-p-.kp---",
)
_EFFECT_TICKS = (1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4)


class Jukebox:
    """Plays the tune and the sound effects on one voice."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._effect = -1
        self._effect_ticks = 0

    def tick(self, game: Game) -> int:
        """Takes the game's events, and returns a frequency in Hz or 0."""
        if game.events:
            self._start_effect(game.take_events())
        if self._effect >= 0:
            step = self._effect_ticks // _EFFECT_TICKS[self._effect]
            self._effect_ticks += 1
            if step < len(_EFFECTS[self._effect]):
                return _pitch(_EFFECTS[self._effect], step)
            self._effect = -1
        if game.over or not self._options.music:
            return 0
        step = game.ticks // _TUNE_TICKS % len(_TUNE)
        if game.ticks % _TUNE_TICKS >= _TUNE_TICKS - _GAP_TICKS and _TUNE[(step + 1) % len(_TUNE)] != _HOLD:
            return 0
        return _pitch(_TUNE, step)

    def _start_effect(self, events: int) -> None:
        highest = 0
        while events >> highest > 1:
            highest += 1
        if highest >= self._effect and self._options.sound:
            self._effect, self._effect_ticks = highest, 0


def _pitch(notes: bytes, step: int) -> int:
    while notes[step] == _HOLD:
        step -= 1
    return 0 if notes[step] == _REST else _HERTZ[notes[step] - _FIRST_NOTE]
