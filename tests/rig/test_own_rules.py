"""A file of rules from the desktop, on real CircuitPython."""

import builtins

import pytest

from core import catalog
from core.replay.decoding import from_line
from core.replay.playback import Playback
from sim.board import own_rules as checks
from sim.board.installer import install
from sim.library import own_rules
from tests.rig.full_store import full_nvm
from tests.rig.handheld import at_title, dragged_drive, installed_drive, settle, wait_for, wait_ready, wait_restart
from tests.rig.images import PICO_9, PICO_10, flash_image, with_nvm
from tests.rig.pico import Pico
from tests.rig.tour import Visitor
from tests.sim.test_rules_on_a_board import HEAD, MINE

pytestmark = pytest.mark.rig
BOTH = pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
COUNTING = '''\ufeff"""Each lock is worth one more than the last."""
from __future__ import annotations
from collections.abc import Sequence
from typing import TYPE_CHECKING
import pocketmino.rules as ours
from pocketmino.rules import CoreGame, Modern

class Counting(Modern):
    levels = range(3, 6)
    width = 9

    def score(self, game: CoreGame, lock: ours.CoreLock) -> int:
        game.remember(game.memory + 1)
        return super().score(game, lock) + game.memory + ours.NO_SPIN + game.piece.kick * 0
'''


@BOTH
@pytest.mark.parametrize("way", ["installed", "dropped on built files", "dropped on source"])
@pytest.mark.parametrize(("text", "name"), [(MINE, "narrow"), (COUNTING, "counting")], ids=["narrow", "counting"])
def test_it_plays_as_on_the_desktop(tmp_path, image, way, text, name):
    drive, mine = tmp_path / "drive", tmp_path / "mine.py"
    mine.write_text(text)
    saves = full_nvm()  # before the installer has offered these rules, which would get full tables too
    if way == "installed":
        install(installed_drive(drive, image), rules=mine)
        install(drive)  # an upgrade
    else:
        ((dragged_drive if "source" in way else installed_drive)(drive, image) / "mine.py").write_text(text)
    with Pico(with_nvm(flash_image(drive), saves)) as pico:
        if "source" in way:
            wait_restart(pico)
        wait_ready(pico)
        settle(pico)
        visitor = Visitor(pico)
        visitor.take("PLAY " + name.upper())
        visitor.count_in()
        for button in "left up a right up hold up left left up".split():
            pico.tap(button, 30, 150)
        visitor.take("(start)")
        score = visitor.screen["play"]["game"]["score"]
        visitor.follow(("QUIT", "END THE GAME"))
        line = wait_for(pico, r"pocketmino:\S+")[0]
        visitor.go_home()
        visitor.follow(("GAMES", name.upper(), "VERSUS", "VERSUS"))
        visitor.count_in()
        visitor.follow(("(up)", "(start)", "QUIT", "KEEP FOR LATER"))
        flash = pico.flash()
    assert own_rules.load(mine) in catalog.rule_names()
    playback = Playback(from_line(line))
    while not playback.done:
        playback.tick()
    assert (playback.game.pieces, playback.game.score) == (4, score)
    with at_title(flash) as pico:
        visitor = Visitor(pico)
        visitor.follow(("CONTINUE", "VERSUS"))
        assert visitor.screen["game"]["setup"]["rules"] == name


def test_a_mistake_is_named_by_file_and_line_and_the_game_starts(tmp_path):
    (installed_drive(tmp_path) / "mine.py").write_text(HEAD + "import numpy\n")
    with Pico(tmp_path) as pico:
        assert pico.run_until(lambda: "ready" in pico.serial, 20_000, 500)
    assert 'File "mine.py", line 4' in pico.serial


@BOTH
def test_the_installer_knows_what_circuitpython_lacks(tmp_path, image):
    kinds = ["builtins", "str", "int", "float", *checks.BOARD_MODULES]
    code = f"import time, builtins, {', '.join(checks.BOARD_MODULES)}\ntime.sleep(2)\n"  # until the console is open
    (tmp_path / "code.py").write_text(
        code + "".join(f"print('{kind}:', *dir({kind}))\n" for kind in kinds) + "print('END')"
    )
    with Pico(tmp_path, image=image) as pico:
        assert pico.run_until(lambda: "END" in pico.serial, 8000, 100)
    has = {kind: set(pico.serial.partition(f"{kind}: ")[2].splitlines()[0].split()) for kind in kinds}
    for module, names in checks.BOARD_MODULES.items():
        assert set(names.split()) == {name for name in has[module] if name[0] != "_"}
    assert all(hasattr(builtins, name) for name in checks.MISSING_BUILTINS.split())
    assert not set(checks.MISSING_METHODS.split()) & (has["str"] | has["int"] | has["float"])
    assert set(checks.MISSING_BUILTINS.split()) & has["builtins"] <= {"NotImplemented"}  # which only 9 lacks
