"""Runs a user's file of rules, and adds its rule set to the catalog. A file is run only if the user gives its path."""

from __future__ import annotations

import builtins
import sys
import traceback
from pathlib import Path
from types import ModuleType

from core import catalog, own_rules
from core.rules import RuleSet
from sim.errors import UserError, decode_text, read_input

MAX_BYTES = 1 << 20
_OURS = {name: catalog.load_rules(name) for name in own_rules.OURS}
_MODULE = "pocketmino_own_rules"


def is_file(rules: str) -> bool:
    """Whether `--rules` names a file, and not one of ours."""
    return rules.lower().endswith(".py") or "/" in rules or "\\" in rules


def load(path: str | Path) -> str:
    """Run a file, offer its rule set, and return the name for a `Setup`. Raises UserError."""
    source = decode_text(read_input(Path(path).expanduser(), MAX_BYTES), path)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    vars(module).update(__file__=str(path), __builtins__=builtins)
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        return offer(own_rules.rule_set_in(vars(module), _MODULE))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else path
        is_ours = type(error) is ValueError and (error.__cause__ or not lines)
        raise UserError(f"{where}: {error if is_ours else f'{type(error).__name__}: {error}'}") from None


def offer(rules: RuleSet) -> str:
    """Add a rule set to the catalog, and return its name there. Raises ValueError if it can't be played."""
    for name, ours in _OURS.items():
        if rules is ours:
            return name
    return own_rules.offer(rules)
