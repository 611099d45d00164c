"""`pocketmino run`."""

import json

import pytest
from PIL import Image

from tests.helpers import command

DOUBLE = {"field": ["####..####", "####..####"], "queue": "OT", "inputs": ["hard", "next"]}


@pytest.fixture
def run(tmp_path, capsys):
    def call(content, *flags):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "in.json").write_bytes(data)
        return command(capsys, "run", tmp_path / "in.json", *flags)

    return call


def test_the_result(run):
    status, out, _ = run(DOUBLE | {"name": "two"})
    expected = {
        "name": "two", "field": [], "hold": None, "score": 38 + 300 + 1200, "lines": 2, "level": 1, "ticks": 12,
        "over": False, "piece": {"kind": "T", "state": "0", "cells": [[3, 19], [4, 19], [4, 20], [5, 19]]},
        "locks": [{"kind": "O", "cells": [[4, 0], [4, 1], [5, 0], [5, 1]], "lines": 2, "spin": "none"}],
    }  # fmt: skip
    assert status == 0 and json.loads(out).items() >= expected.items()


@pytest.mark.parametrize(
    "data",
    [
        json.dumps([DOUBLE, {}], indent=2).encode(),
        f"{json.dumps(DOUBLE)}\r\n\r\n{{}}".encode("utf-8-sig"),
        f"{json.dumps(DOUBLE)}\n{{}}\n".encode("utf-16"),
    ],
)
def test_an_array_or_one_a_line(run, data):
    assert [json.loads(line)["lines"] for line in run(data)[1].splitlines()] == [2, 0]


def test_an_unmet_expectation_is_named(run):
    status, out, err = run([DOUBLE | {"expect": {"lines": 2}}, DOUBLE | {"name": "b", "expect": {"lines": 3, "x": 1}}])
    assert (status, len(out.splitlines())) == (1, 2)
    assert 'scenario 2 "b": "lines": expected 3, got 2' in err and "no such key" in err and "scenario 1" not in err


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"field": ["###"]}, "field: ragged: row 1 has 3 cells"),
        ({"field": ["#" * 9 + "."] * 41}, "field: 41 rows"),
        ({"field": "#########."}, 'field: "#########." isn\'t an array'),
        ({"feild": []}, '"feild": unknown key'),
        ({"inputs": ["hard", "jump"]}, 'inputs: unknown input "jump" at place 2'),
        ({"inputs": [-1]}, "inputs: unknown input -1"),
        ({"inputs": [True]}, "inputs: unknown input true"),
        ({"inputs": [[1]]}, "inputs: unknown input [1]"),
        ({"inputs": [600_000, 400_001]}, "inputs: more than 1,000,000 ticks"),
        ({"queue": "TX"}, 'queue: "X"'),
        ({"rules": "nes"}, "rules: there are no rules"),
        ({"rules": "wide", "level": 2}, "level: wide endless can't start at level 2"),
        ({"rules": "plain", "mode": "dig"}, "mode: plain has no mode"),
        ({"seed": 1.5}, "seed: 1.5 isn't a whole number"),
        (
            {"queue": "T", "start": {"cells": [[0, 0], [1, 0], [2, 0], [3, 0]]}},
            "start: the cells aren't the first piece",
        ),
        ({"queue": "I", "start": {"cells": [[0, 0], [1, 0], [2, 0], [3, 0]], "state": "R"}}, "aren't I in state R"),
        ({"queue": "I", "start": {"cells": [[7, 0], [8, 0], [9, 0], [10, 0]]}}, "start: the cells overlap"),
        ({"start": {"cells": [[0, 0]]}}, "start: cells must be four pairs"),
    ],
)
def test_a_bad_scenario_gets_one_line_and_the_others_still_run(run, scenario, message):
    status, out, err = run([scenario | {"name": "bad\x1b[2J"}, DOUBLE])
    assert (status, len(out.splitlines()), len(err.splitlines())) == (2, 1, 1)
    assert message in err and "scenario 1" in err and "\x1b" not in err


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no scenario"),
        (b'{}\n{"queue": }', "line 2"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"seed": 1, "seed": 2}', "given twice"),
        (b"7", "a scenario is a JSON object"),
        (b" " * (17 << 20), "larger than"),
    ],
    ids=range(6),
)
def test_a_bad_file(run, data, message):
    status, _, err = run(data)
    assert status == 2 and message in err


def test_the_terminal_picture(run):
    lines = run({"field": ["##........"], "queue": "I", "inputs": ["left"]}, "--screen")[1].splitlines()
    assert [line[29:51] for line in lines[20:23]] == [
        "│ · · · · · · · · · ·│",
        "│▓▓▓▓░░░░░░░░ · · · ·│",
        "└────────────────────┘",
    ]


def test_the_oled_picture_as_text_and_as_a_file_agree(run, tmp_path):
    lines = run(DOUBLE, "--screen", "oled", "--rotation", "0", "--png", tmp_path / "a.png")[1].splitlines()[1:]
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (512, 256) and len(lines) == 32
        for y, line in enumerate(lines):
            assert line == "".join(
                " ▄▀█"[2 * image.getpixel((4 * x, 8 * y)) + image.getpixel((4 * x, 8 * y + 4))] for x in range(128)
            )


def test_the_picture_follows_the_view_and_the_language(capsys, tmp_path):
    (tmp_path / "empty.json").write_text("{}")
    flags = [
        [],
        ["--view", "oled"],
        ["--view", "lcd", "--png", tmp_path / "lcd.png"],
        ["--language", "zh"],
        ["--ascii"],
    ]
    pictures = [command(capsys, "run", tmp_path / "empty.json", "--screen", *each)[1] for each in flags]
    assert len(set(pictures)) == len(flags) and pictures[-1].isascii()
    assert Image.open(tmp_path / "lcd.png").mode == "RGB"
