"""Every flag says what it does, and none is ignored in silence."""

import re

import pytest

from sim import cli
from tests.helpers import command


def help_of(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        cli.main([*arguments, "--help"])
    return capsys.readouterr().out


def test_every_argument_of_every_command_is_explained(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    names = re.findall(r"^    ([a-z]+)  ", help_of(capsys), re.MULTILINE)
    assert "practice" in names
    bare = {
        name: re.findall(r"^  [-A-Z]\S*(?: \S+)?$(?!\n {4})", help_of(capsys, name), re.MULTILINE) for name in names
    }
    assert {name: found for name, found in bare.items() if found} == {}


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ("--bot strong --level 0 scores", "scores doesn't use --level, --bot"),
        ("--mode sprint practice", "practice doesn't use --mode"),
        ("--ascii config", "config doesn't use --ascii"),
        ("--view lcd --rotation 0", "--rotation turns only the OLED"),
        ("--rules wide scores", ""),
        ("--seed 1 bot --lines 1 --json", ""),
    ],
)
def test_a_flag_that_will_do_nothing_is_named(arguments, warning, capsys):
    err = command(capsys, *arguments.split())[2]
    assert re.findall("warning: (.*)", err) == [warning] * bool(warning)


def test_run_offers_its_rules_and_no_palette_since_it_prints_no_colour(capsys):
    text = help_of(capsys, "run")
    assert "--rules" in text and "--palette" not in text
