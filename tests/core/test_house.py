"""The house's rules, read from the source."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from core import catalog, gauges, word_table, words
from core.app import screens
from core.saves.option_table import TABLE
from tests.core.test_boundaries import running_nodes
from tests.helpers import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("core", "firmware", "sim")
    for path in (ROOT / folder).rglob("*.py")
}
TODAY = {name: path for name, path in SOURCES.items() if not name.startswith("sim.compat")}


def imported(path, at_top_level=False):
    for node in ast.parse(path.read_text("utf-8")).body if at_top_level else running_nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                name if (name := f"{node.module}.{alias.name}") in SOURCES else node.module for alias in node.names
            )


def test_there_is_no_import_circle():
    graph = {name: set(imported(path, at_top_level=True)) & set(TODAY) - {name} for name, path in TODAY.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TODAY) > 100


def test_every_screen_has_a_maker_and_none_imports_another_but_to_extend_it():
    folder = screens.__name__ + "."
    files = {name: path for name, path in SOURCES.items() if name.startswith(folder)}
    bases = {folder + file for file in ("play", "match", "rerun")}
    assert set(imported(SOURCES[screens.__name__])) - {"__future__"} | bases == set(files)
    assert {name for path in files.values() for name in imported(path) if name in files} == bases


def test_only_the_game_changes_the_game():
    own = ("core.game", "core.piece", "core.well", "core.position", "core.replay.restoring", "core.replay.long_queue")
    changes = [
        f"{name}: {ast.unparse(node)}"
        for name, path in TODAY.items()
        if name.startswith(("core", "firmware")) and name not in own
        for node in running_nodes(path)
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
        if re.match(r"(self\.|\w+\.)?_?(game|rival|piece|well)\.", ast.unparse(node)) and "picture" not in name
    ]
    assert not changes


def test_every_word_that_is_said_is_in_the_table_once():
    table = word_table.table()
    said = {
        text.value
        for path in TODAY.values()
        for node in running_nodes(path)
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "say" and node.args
        for text in ([node.args[0].body, node.args[0].orelse] if isinstance(node.args[0], ast.IfExp) else node.args[:1])
        if isinstance(text, ast.Constant) and "/core/" in path.as_posix()
    }
    named = {*catalog.modes("modern"), "modern", "classic", "wide", "tall", "plain", *(option.name for option in TABLE)}
    ids = {value for name, value in vars(gauges).items() if name.isupper()}
    assert len(said) > 50 and not (said | named | ids | {name + "?" for name in named}) - set(table)
    assert len(table) == len(re.findall(r"(?m)^[^#\n]", (ROOT / "core/english.txt").read_text("utf-8")))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_word_is_found_on_whichever_page_it_lies(line_end, tmp_path, monkeypatch):
    table, copy = word_table.table(), tmp_path / "english.txt"
    copy.write_text((ROOT / "core/english.txt").read_text("utf-8"), newline=line_end)
    monkeypatch.setattr(words, "TABLE", str(copy))
    monkeypatch.setattr(words, "_pages", [])
    for word, text in table.items():
        assert words.say(word) == text
        words.forget_words()
        assert words.say(word) == text
    assert word_table.table() == table


def test_a_word_takes_arguments_and_an_unknown_one_stands_for_itself():
    assert (words.say("rank", 2), words.say("my-rules"), words.explain("my-rules")) == ("RANK 2", "MY RULES", "")
