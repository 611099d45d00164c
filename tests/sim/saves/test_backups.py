"""What `backup` and `restore` refuse. tests/rig/test_backup.py runs them against a board."""

import os
from types import SimpleNamespace

import pytest
import serial.tools

from core.saves.compaction import CompactedLog
from sim.board import backups, console
from sim.errors import UserError
from tests.helpers import FORMAT_1, command

GOOD = CompactedLog({"totals": b"\x02"}).to_bytes()


def ports(monkeypatch, *found):
    listed = [SimpleNamespace(device=device, vid=vid, interface=interface) for device, vid, interface in found]
    monkeypatch.setattr(serial.tools, "list_ports", SimpleNamespace(comports=lambda: listed), raising=False)


@pytest.fixture(autouse=True)
def no_real_board(monkeypatch):
    ports(monkeypatch)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "can't read"),
        (b"", "isn't a backup"),
        (b"a shopping list", "isn't a backup"),
        (CompactedLog({"a": b"1", "b": b"2"}).to_bytes()[:-14], "damaged or cut short"),
        (CompactedLog({"game 1": bytes(5000)}).to_bytes(), "has room for 4,088"),
        (GOOD, "no handheld is plugged in"),
        ((FORMAT_1 / "saves.bin").read_bytes(), "no handheld is plugged in"),
    ],
    ids=["absent", "empty", "text", "cut", "large", "good", "format 1"],
)
def test_a_file_is_checked_before_a_board_is_touched(data, message, tmp_path, capsys):
    if data is not None:
        (tmp_path / "file").write_bytes(data)
    status, _, err = command(capsys, "restore", tmp_path / "file", "--yes")
    assert status == 2 and message in err


def test_the_console_is_found_among_other_ports_and_two_boards_are_a_question(monkeypatch):
    others = [("ttyS0", None, None), ("modem", 0x1234, "AT"), ("data", 0x239A, "CircuitPython CDC2 control")]
    ports(monkeypatch, *others, ("COM5", 0x239A, None))
    assert console.find_port() == "COM5"
    ports(monkeypatch, ("COM5", 0x239A, None), ("ttyACM0", 0x1209, "CircuitPython CDC control"))
    with pytest.raises(UserError, match="COM5, ttyACM0; choose one"):
        console.find_port()


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
def test_a_port_that_is_absent_or_silent_leaves_the_file_as_it_was(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(console, "ANSWER_SECONDS", 0.2)
    (tmp_path / "file").write_bytes(GOOD)
    ours, theirs = os.openpty()
    for port, message in ((tmp_path / "absent", "can't use"), (os.ttyname(theirs), "answers as CircuitPython")):
        status, _, err = command(capsys, "backup", tmp_path / "file", "--port", port)
        assert status == 2 and message in err and (tmp_path / "file").read_bytes() == GOOD
    os.close(ours)
    os.close(theirs)


def test_a_backup_never_destroys_an_earlier_one(tmp_path):
    path = tmp_path / "file"
    kept = [backups.write_file(path, {"totals": value}) for value in (b"\x02", b"\x02", b"\x04")]
    assert kept == [None, None, tmp_path / "file.old1"] and kept[2].read_bytes() == GOOD
    assert backups.read_file(path) == {"totals": b"\x04"}


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
def test_a_handheld_that_is_unplugged_halfway_is_named_as_the_cause(tmp_path, capsys, monkeypatch):
    ours, theirs = os.openpty()
    read_until = console.Console._read_until

    def unplug(self, *arguments):
        os.close(ours)
        return read_until(self, *arguments)

    monkeypatch.setattr(console.Console, "_read_until", unplug)
    status, _, err = command(capsys, "backup", tmp_path / "file", "--port", port := os.ttyname(theirs))
    os.close(theirs)
    assert status == 2 and f"{port} has been unplugged" in err and not (tmp_path / "file").exists()
