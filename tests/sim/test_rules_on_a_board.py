"""`install --rules` and `bundle --rules`. tests/rig/test_own_rules.py plays the result."""

import re
import zipfile

import pytest

from core import catalog
from tests.helpers import ROOT, command
from tests.sim.test_install import blank, files

MINE = re.search(r"(?s)This is `mine.py`:\n\n```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"))[1]
HEAD = "from pocketmino.rules import Modern\nclass Mine(Modern):\n    width = 8\n"


@pytest.fixture
def install(tmp_path, capsys):
    """With source, which is quick."""
    drive = blank(tmp_path / "CIRCUITPY")

    def run(text, name="mine.py"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return *command(capsys, "install", drive, "--source", "--rules", tmp_path / name), files(drive)

    return run


def test_the_file_is_copied_outlasts_an_upgrade_and_is_kept_when_replaced(install, tmp_path, capsys):
    status, out, _, there = install(MINE)
    assert (status, there["mine.py"]) == (0, MINE.encode()) and "under GAMES as NARROW" in out
    assert "up to date" in install(MINE)[1] and "restart" not in install(MINE)[1]
    assert command(capsys, "install", tmp_path / "CIRCUITPY", "--source")[0] == 0
    there = install(HEAD)[3]
    assert (there["mine.py"], there["mine.py.old"]) == (HEAD.encode(), MINE.encode())


def test_a_file_that_circuitpython_would_run_gets_another_name_and_any_encoding_will_do(install):
    there = install(HEAD.encode("utf-16"), "main.py")[3]
    assert there["mine-rules.py"] == HEAD.encode() and "main.py" not in there


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import functools", "line 4: rules can import pocketmino.rules, typing, math, random, collections; not func"),
        ("from core.rules import RuleSet", "not core.rules"),
        ("from random import shuffle", "line 4: CircuitPython has no random.shuffle"),
        ("import math as m\nX = m.comb(4, 2)", "line 5: CircuitPython has no math.comb"),
        ("from typing import cast\nX = cast(int, 1)", "line 5: typing.cast can be used only in annotations"),
        ("import pocketmino\npocketmino.new_game()", "line 5: pocketmino.new_game can be used only"),
        ("match 1:\n    case _: pass", "line 4"),
        ("X = [*range(3)]", "line 4"),
        ("X = '#./##'[::-1]", "line 4: CircuitPython slices only lists with a step"),
        ("def f(x):\n    return x.bit_count()", "line 5: CircuitPython has no method bit_count"),
        ("X = format(3)", "line 4: CircuitPython has no format"),
        ("X = zip((), (), strict=True)", "line 4: CircuitPython's zip takes no keywords"),
        ("Kicks = tuple[int, int]", "line 4: tuple[...] can be used only in annotations"),
        ("class Meta(metaclass=type): pass", "line 4: CircuitPython has no metaclasses"),
        ("    def score(self, game, lock):\n        return 1 // 0", "line 5: Mine can't lock a piece"),
        ("from pocketmino.rules import build\nMine.shapes = build(**dict.fromkeys('IOTSZJL', '#####'))", "4 columns"),
        ("X = 1\n" * 1100, "there is room for 6000"),
        ("#" * 17000, "16"),
    ],
    ids=lambda text: text[:30],
)
def test_what_a_board_cant_run_is_refused_and_nothing_is_written(install, text, message):
    status, _, err, there = install(HEAD + text)
    assert (status, list(there)) == (2, ["boot_out.txt"]) and "mine.py" in err and message in err, err


def test_what_a_board_never_runs_may_be_anything(install):
    text = """
from typing import TYPE_CHECKING, ClassVar
if TYPE_CHECKING:
    import numpy
X: ClassVar[list[int]] = list("ab")[::-1]
def f(x: tuple[int, ...]) -> dict[str, int]: ...
if __name__ == "__main__":
    import json
"""
    assert install(HEAD + text)[0] == 0


def test_a_bundle_has_it_too(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(MINE)
    assert command(capsys, "bundle", tmp_path / "game.zip", "--rules", tmp_path / "mine.py")[0] == 0
    assert zipfile.ZipFile(tmp_path / "game.zip").read("mine.py") == MINE.encode() and "narrow" in catalog.rule_names()
