"""Every warning and error that a player can meet has its translation."""

import ast
import re

import pytest

from sim.views.language import languages, named
from tests.helpers import ROOT, command
from tests.sim.desk import Desk

# The source of all that `pocketmino` does for a player. The commands for a board, and scenarios, speak English.
FOLDERS = "sim/terminal sim/network sim/history sim/bots sim/views sim/coach sim/files/fumen core/saves core/replay"
FILES = """sim/cli.py sim/errors.py sim/desktop_host.py
    sim/files/replay_files.py core/catalog.py core/app/screens/resume.py
    sim/commands/_game.py sim/commands/practice.py sim/commands/drill.py sim/commands/replay.py
    sim/commands/config.py sim/library/solver/patterns.py
    sim/commands/history.py sim/commands/solve.py sim/commands/bot.py firmware/parts/file_store.py"""
TELLERS = {
    "fault",
    "UserError",
    "BadFumen",
    "BotError",
    "ValueError",
    "OSError",
    "ArgumentTypeError",
    "warn",
    "_warn",
    "complain",
}


def messages():
    paths = [path for folder in FOLDERS.split() for path in (ROOT / folder).rglob("*.py")]
    for path in paths + [ROOT / name for name in FILES.split()]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and call.args and ast.unparse(call.func).split(".")[-1] in TELLERS:
                start = "the bot {} " if ast.unparse(call.func).endswith("fault") else ""
                for text in filter(re.compile("[a-z]{2}:? ").search, texts(call.args[0])):
                    yield start + text.replace("{}{}", "{}")


def texts(node):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)]
        case ast.IfExp(body=one, orelse=other):
            return texts(one) + texts(other)
        case ast.BoolOp(values=[*_, last]) | ast.Call(args=[last]):
            return texts(last)
        case ast.BinOp(left=left):
            return [text + "{}" for text in texts(left)]
    return []


@pytest.mark.parametrize("language", languages()[1:], ids=lambda language: language.code)
def test_no_message_is_missing_and_each_keeps_its_arguments(language):
    wanted = set(messages())
    assert len(wanted) > 100 and sorted(wanted - set(language.messages) - {"the bot {} {}"}) == []
    for english, text in language.messages.items():
        arguments = [f"<{number}>" for number in range(english.count("{}"))]
        assert language.message(english.format(*arguments)) == text.format(*arguments)
        assert all(argument in text.format(*arguments) for argument in arguments), english


def test_a_cause_inside_a_message_is_translated_too():
    said = named("zh-CN").message("can't continue the saved game: its snapshot is damaged")
    assert not re.search("[a-z]", said)


def test_a_commands_error_follows_the_flag_or_the_locale(capsys, monkeypatch):
    assert "没有第 9 页" in command(capsys, "practice", "v115@vhAAgH", "--page", 9, "--language", "zh-CN")[2]
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "不是地址" in command(capsys, "join", "!", "ABCDEF")[2]


def test_a_warning_on_the_screen_is_translated():
    desk = Desk(language="zh-CN")
    desk.host.warn("this game was too long to keep as a replay")
    assert "警告：这一局太长" in desk.text
