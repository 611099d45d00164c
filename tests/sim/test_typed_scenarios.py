"""Scenarios as people type them: read as meant, or refused with the cause."""

import json

import pytest

from sim.files.scenario import BadScenario, play
from tests.helpers import command

GAPPED = "####..####"


def run_text(capsys, tmp_path, text, encoding="utf-8"):
    (tmp_path / "typed.json").write_bytes(text.encode(encoding))
    return command(capsys, "run", tmp_path / "typed.json")


@pytest.mark.parametrize(
    "row",
    ["1111001111", "####__####", "####··####", "XXXX--xxxx", "IIII..JJLL", "2345006789", "■■■■□□■■■■",
     "＃＃＃＃．．＃＃＃＃", "####。。####", "####••####", "OOOO..OOOO"],
)  # fmt: skip
def test_a_row_with_a_gap(row):
    result = play({"field": [row], "queue": "O", "inputs": ["hard"]})[1]
    assert (play({"field": [row]})[1]["field"], result["lines"]) == ([GAPPED], 1)


def test_an_ellipsis_is_three_dots():
    assert play({"field": ["###…####"]})[1]["field"] == ["###...####"]


def test_a_row_of_letters_is_full():
    assert play({"field": ["IIIIOOJJLL"]})[1]["field"] == ["#" * 10]


@pytest.mark.parametrize(
    "row",
    [
        "####oo####",
        "XXXXOOXXXX",
        "####EE####",
        "LL00..####",
        "##--..####",
        "⬛⬛⬛⬛⬜⬜⬛⬛⬛⬛",
        "####??####",
        "####口口####",
    ],
)
def test_a_sign_that_could_mean_either_is_refused(row):
    with pytest.raises(BadScenario, match="field: row 1 has .* could be a cell or a gap; write . for an empty"):
        play({"field": [row]})


def test_an_expected_field_may_be_typed_alike(capsys, tmp_path):
    for expected, status in (("1111001111", 0), ("1111100111", 1), ("?", 1)):
        text = json.dumps({"field": [GAPPED], "expect": {"field": [expected]}})
        assert run_text(capsys, tmp_path, text)[0] == status


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("{“queue”: “SZ”}", "utf-8"),
        ("{“queue”: “SZ”}", "cp1252"),
        ("{“queue”: “SZ”}", "utf-16"),
        ('{"queue": "SZ"}', "utf-16-le"),
        ('｛"queue"：　"ＳＺ"，"seed"：1｝', "utf-8"),
        ('\u200b{"queue":\u00a0"s, z"}', "utf-8"),
        ('```json\n{"queue": "SZ"}\n```\n', "utf-8"),
    ],
)
def test_a_file_is_read_as_meant(capsys, tmp_path, text, encoding):
    status, out, err = run_text(capsys, tmp_path, text, encoding)
    assert status == 0, err
    assert (json.loads(out)["piece"]["kind"], json.loads(out)["next"][0]) == ("S", "Z")


def test_curly_quotes_inside_a_string_stay(capsys, tmp_path):
    assert json.loads(run_text(capsys, tmp_path, '{"name": "“a”，b"}')[1])["name"] == "“a”，b"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"seed": 1,\n}', "a comma has nothing after it"),
        ('{"inputs": ["hard", ]}', "a comma has nothing after it"),
        ('// a test\n{"seed": 1}', "no comments"),
        ("{'seed': 1}", "double quotes"),
        ('{"expect": {"over": False}}', "write true, false and null"),
        ('{"seed": 1},\n{"seed": 2}', "need [ and ]"),
        ('{"name": 1e999}', "too large a number"),
        ("{\\rtf1 {}}", "plain text"),
        *[
            (f'{{"{key}": {{"a": {"[" * n}{"]" * n}}}}}', "nested")
            for key in ("expect", "name")
            for n in (30, 900, 10**5)
        ],
        (json.dumps({"queue": "T" * 200_000}), "queue: more than 100,000 pieces"),
        (json.dumps({"field": ["#" * 10**6]}), "row 1 has 1000000 cells"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(capsys, tmp_path, text, cause):
    status, out, err = run_text(capsys, tmp_path, text)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err and len(err) < 400
