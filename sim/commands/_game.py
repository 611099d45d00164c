"""The game that --rules, --mode, --level and --seed ask for."""

from __future__ import annotations

from argparse import Namespace

from core import catalog
from sim.desktop_host import random_seed
from sim.errors import UserError


def chosen_setup(options: Namespace, usual_mode: str) -> catalog.Setup:
    rules = options.rules or "modern"
    try:
        mode = options.mode or (usual_mode if usual_mode in catalog.modes(rules) else "endless")
        return catalog.Setup(rules, mode, options.level, random_seed() if options.seed is None else options.seed)
    except ValueError as error:
        raise UserError(str(error)) from None
