"""The game that --rules, --mode, --level and --seed ask for."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from core import catalog
from sim.desktop_host import random_seed
from sim.errors import UserError

if TYPE_CHECKING:
    from sim.files.fumen.quiz import Quiz

# How to start the modes that need a position or a rival, and so can't be named by --mode.
_WAYS_IN = {"puzzle": "choose one under GAMES, PUZZLES", "match": "use --bot, or pocketmino host and join"}


def chosen_rules(options: Namespace) -> str:
    """The chosen rule set's name in the catalog. If --rules names a file, this runs it and adds its rules."""
    rules: str = options.rules or "modern"
    if rules.replace("-", "").isalnum():
        return rules
    from sim.library import own_rules

    return own_rules.load(rules) if own_rules.is_file(rules) else rules


def chosen_setup(options: Namespace, usual_mode: str) -> catalog.Setup:
    rules = chosen_rules(options)
    try:
        mode = options.mode or (usual_mode if usual_mode in catalog.modes(rules) else "endless")
        if mode in _WAYS_IN:
            raise ValueError(f"--mode can't start a {mode}: " + _WAYS_IN[mode])
        return catalog.Setup(rules, mode, options.level, random_seed() if options.seed is None else options.seed)
    except ValueError as error:
        raise UserError(str(error)) from None


def typed_queue(text: str) -> Quiz:
    from sim.files.fumen.quiz import typed_quiz

    try:
        return typed_quiz(text)
    except ValueError as error:
        raise UserError(f"--queue {error}") from None
