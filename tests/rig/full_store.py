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
from core.saves.result import Result
from tests.helpers import game_after


def _result(rules, mode, dice):
    value = dice.randrange(1 << 21, 1 << 23) if catalog.ranking(mode) == "SCORE" else dice.randrange(1 << 14, 1 << 16)
    entry = [value, dice.randrange(1 << 14, 1 << 16), dice.randrange(128, 400), 1, dice.randrange(1 << 28, 1 << 29)]
    return Result(rules, mode, [1, *entry, 15, 5000, 2000, 100, 50, 400_000])


@cache
def full_nvm(paused=True):
    """The contents of nvm; or of the file that RIG_STORE names."""
    store = Store()
    if named := os.environ.get("RIG_STORE"):
        store.replace(Path(named).read_bytes())
        if not paused:
            journal = Journal(store, print)
            with journal:
                journal.put(progress.KEY, b"")
        return store.read()
    journal, dice = Journal(store, print), random.Random(1)
    for rules, mode in catalog.games():
        for initials in ("ADA", "BOB", "CYD", "DEE", "EVE") if catalog.is_ranked(mode) else ():
            result = _result(rules, mode, dice)
            with journal:
                assert scores.record(journal, result)
                scores.sign(journal, result, initials)
    options = Options(journal)
    options.delay = 9
    options.save()
    if paused:
        game = game_after("left left left hard right right right hard hard 600 hard 600", mode="versus")
        progress.suspend(journal, Recorder(game, bytearray(0)), 1, whole=False)
    return store.read()


def full_store(paused=True):
    store = Store()
    store.replace(full_nvm(paused))
    return store
