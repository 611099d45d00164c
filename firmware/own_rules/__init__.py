"""Offers the rule sets in the owner's files on the drive. Each is the same file that plays on a desktop."""

from __future__ import annotations

import gc
import os
import sys
from binascii import crc32

from core import catalog
from core.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.rules import RuleSet
    from core.saves.journal import Journal

    Failures = list[tuple[str, Exception | SystemExit]]  # each file's path, and its error

MAX_BYTES = 16384
WIDEST_SHAPE = 4  # what a preview has room for
_KEY = "own rules"  # for each file that has passed its trial, a line with its checksum and the modes that it lacks
_MODULE = "own_rules"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_BASES = ("Modern", "Classic", "Wide", "Tall", "Plain")
PLACEHOLDERS = ("pocketmino", "typing", "collections.abc")


def is_rules(source: bytes) -> bool:
    """Whether a file is meant as a rule set. No other file of the owner's is run."""
    source = source.replace(b"\0", b"")  # as UTF-16 has between letters
    return b"pocketmino.rules" in source or b"from pocketmino import" in source


def offer_files(paths: list[str], journal: Journal, resident: set[str]) -> Failures:
    """Returns the files that failed. The modules that the others need join `resident`."""
    tried = [line.split() for line in journal.get(_KEY).decode().split("\n") if line]
    lacking = {words[0]: words[1:] for words in tried}
    lines, failures, newest = [], [], ""
    for path in paths:
        offered = catalog.RULE_SETS[:]
        try:
            with open(path, "rb") as file:
                source = file.read(min(os.stat(path)[6], MAX_BYTES + 1))  # a board allocates all that is asked for
            if is_rules(source):
                checksum = str(crc32(source))
                name = _offer(_run(source, path, resident), lacking.get(checksum))
                newest = newest if checksum in lacking else name
                lines.append(" ".join([checksum] + _other_modes(catalog.modes(name))))
        except (Exception, SystemExit) as error:
            catalog.RULE_SETS[:] = offered
            failures.append((path, error))
    with journal:
        journal.put(_KEY, "\n".join(lines).encode())
        if newest:  # the title offers what was played last
            journal.put("last", pack((newest, "endless", catalog.levels(newest, "endless")[0])))
    if newest and __file__.endswith(".py") and not journal.failing:
        _restart()
    return failures


def _restart() -> None:
    """A trial of source leaves many names in memory, which only a restart frees. The next start needs no trial."""
    from time import sleep

    from supervisor import reload

    reload()
    sleep(1)  # in which the restart comes


def _other_modes(modes: tuple[str, ...] | list[str]) -> list[str]:
    return [mode for mode in catalog.modes("modern") if mode not in modes]


def _run(source: bytes, path: str, resident: set[str]) -> RuleSet:
    from firmware.own_rules import offered, placeholders

    if len(source) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES} bytes")
    if b"\0" in source:
        from firmware.wiring.text_repair import without_utf16

        source = without_utf16(source)
    if source.startswith(_BYTE_ORDER_MARK):
        source = source[len(_BYTE_ORDER_MARK) :]
    for base in _BASES:
        if base.encode() in source:  # each takes memory, so only those that the file names are loaded
            gc.collect()  # what stays must not be scattered among garbage
            setattr(offered, base, type(catalog.load_rules(base.lower())))  # build: allow
            offered.__all__.append(base)
    placeholders.rules = offered
    sys.modules["pocketmino.rules"] = offered
    for name in PLACEHOLDERS:
        sys.modules.setdefault(name, placeholders)
    names = {"__name__": _MODULE}
    gc.collect()
    exec(compile(source, path, "exec"), names)  # build: allow
    from core.own_rules import rule_set_in

    rules = rule_set_in(names, _MODULE)
    resident.update(PLACEHOLDERS + ("pocketmino.rules",))
    resident.update(["core.rules." + base.lower() for base in _BASES if base.encode() in source])
    return rules


def _offer(rules: RuleSet, lacking: list[str] | None) -> str:
    from core.own_rules import offer

    name = offer(rules, () if lacking is None else tuple(_other_modes(lacking)))
    check_previews(rules)
    return name


def check_previews(rules: RuleSet) -> None:
    for shape in rules.first_shapes:
        if shape.width > WIDEST_SHAPE:
            raise ValueError(f"on a handheld, {shape.kind} may be up to {WIDEST_SHAPE} columns wide as it spawns")
