"""`pocketmino check`, given a traceback from a board."""

import io
import sys

import pytest

from sim.board import drives
from sim.board.build import tracebacks
from sim.board.build.sources import RENAMES
from tests.helpers import command

PASTED = '\x1b[2JTraceback (most recent call last):\r\n  File "core.well", line 30, in GPIO21\r\nValueError: 7\r\n'


def frame(function):
    return f'\n  File "core/well.py", line 30, in {function}\n'


def names(function):
    return f"core/well.py: GPIO21={function}\n".encode()


@pytest.fixture(autouse=True)
def mounts(tmp_path, monkeypatch):
    monkeypatch.setattr(drives, "_candidates", lambda: [tmp_path / "CIRCUITPY"])
    monkeypatch.setattr(tracebacks, "shrink", lambda _: {RENAMES: names("of_this_version")})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_names_come_from_beside_the_file_or_the_board_or_else_this_version(tmp_path, capsys, encoding):
    (tmp_path / "log.txt").write_bytes(PASTED.encode(encoding))
    status, out, err = command(capsys, "check", "log.txt")
    assert status == 0 and frame("of_this_version") in out and "warning" in err and "\x1b" not in out

    (drive := tmp_path / "CIRCUITPY").mkdir()
    (drive / "boot_out.txt").touch()
    (drive / RENAMES).write_bytes(names("on_the_board"))
    _, out, err = command(capsys, "check", "log.txt")
    assert frame("on_the_board") in out and "warning" not in err

    (tmp_path / RENAMES).write_bytes(names("beside_it"))
    assert frame("beside_it") in command(capsys, "check", "log.txt")[1]


def test_it_can_be_pasted(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PASTED.encode())))
    assert frame("of_this_version") in command(capsys, "check", "-")[1]


@pytest.mark.parametrize(("name", "line"), [("settings.toml", ""), ("copy.txt", 'POCKETMINO_A = "GP14"')])
def test_settings_that_quote_a_traceback_are_checked_and_not_printed(tmp_path, capsys, name, line):
    (tmp_path / name).write_text(f'# File "core.well", line 30\nPASSWORD = "secret"\n{line}')
    status, out, err = command(capsys, "check", name)
    assert status == 0 and "GP10" in out and "secret" not in out + err
