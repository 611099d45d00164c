"""Saves as years of play would leave them: every table full of large numbers, and a paused Versus."""

import os
import random
from functools import cache
from pathlib import Path

from core import catalog
from core.recorder import Recorder
from core.saves import progress, scores
from core.saves.journal import Journal, Store
from core.saves.options import Options
from tests.helpers import game_after


def _result(rules, mode, dice):
    value = dice.randrange(1 << 21, 1 << 23) if catalog.ranking(mode) == "SCORE" else dice.randrange(1 << 14, 1 << 16)
    entry = [value, dice.randrange(1 << 14, 1 << 16), dice.randrange(128, 400), 1, dice.randrange(1 << 28, 1 << 29)]
    return scores.Result(rules, mode, [1, *entry, 15, 5000, 2000, 100, 50, 400_000])


@cache
def full_nvm():
    """The contents of nvm; or of the file that RIG_STORE names."""
    if named := os.environ.get("RIG_STORE"):
        return Path(named).read_bytes()
    store, dice = Store(), random.Random(1)
    journal = Journal(store, print)
    for rules, mode in catalog.games():
        for initials in ("ADA", "BOB", "CYD", "DEE", "EVE"):
            result = _result(rules, mode, dice)
            with journal:
                if scores.record(journal, result):
                    scores.sign(journal, result, initials)
    options = Options(journal)
    options.delay = 9
    options.save()
    game = game_after("left left left hard right right right hard hard 600 hard 600", mode="versus")
    progress.suspend(journal, Recorder(game, bytearray(0)), 1, whole=False)
    return store.read()
