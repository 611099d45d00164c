import shutil
import sys
import types

import pytest

from sim.board import drives, installer
from tests.helpers import ROOT, command
from tests.rig.handheld import BOOT_OUT


@pytest.fixture
def drive(tmp_path):
    folder = tmp_path / "CIRCUITPY"
    folder.mkdir()
    (folder / "boot_out.txt").write_text(BOOT_OUT)
    return folder


def files(drive):
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in drive.rglob("*") if path.is_file()}


def test_it_copies_the_game_and_libraries_with_code_py_last(drive, capsys, monkeypatch):
    order, write = [], installer._write
    monkeypatch.setattr(installer, "_write", lambda path, data: order.append(path.name) or write(path, data))
    status, out, _ = command(capsys, "install", drive)
    assert (status, order[-1]) == (0, "code.py") and "CircuitPython 9.2.2" in out and "Copied" in out
    there = files(drive)
    assert {"lib/adafruit_ssd1306.py", "lib/adafruit_framebuf.py", "lib/adafruit_bus_device/i2c_device.py"} < set(there)
    assert there["core/game.py"] == (ROOT / "core/game.py").read_bytes()
    assert not [name for name in there if name.startswith(("sim", "tests")) or name.endswith(".pyc")]
    order.clear()
    assert "up to date" in command(capsys, "install", drive)[1] and not order


def test_other_peoples_files_are_kept(drive, capsys):
    theirs = {"code.py": b"mine", "code.py.old": b"older", "boot.py": b"boot", "settings.toml": b"KEY = 1"}
    for name, data in theirs.items():
        (drive / name).write_bytes(data)
    assert "Kept your code.py as code.py.old2" in command(capsys, "install", drive)[1]
    kept = [files(drive)[name] for name in ("code.py.old2", "code.py.old", "boot.py.old", "settings.toml")]
    assert kept == list(theirs.values())


def test_an_upgrade_removes_our_stale_files_and_nothing_else(drive, capsys, monkeypatch):
    earlier = installer.payload() | {"core/gone.py": b"old", "core/edited.py": b"old", "code.py": b"our old one"}
    with monkeypatch.context() as patch:
        patch.setattr(installer, "payload", lambda: earlier)
        installer.install(drive)
    for name in ("core/edited.py", "core/theirs.py", "../outside.py"):
        (drive / name).write_bytes(b"changed")
    with (drive / installer.MANIFEST).open("a") as manifest:
        manifest.write(f"{installer._digest(b'changed')} core/../../outside.py\n")
    command(capsys, "install", drive)
    left = set(files(drive)) - set(installer.payload())
    assert left == {"core/edited.py", "core/theirs.py", "boot_out.txt", installer.MANIFEST}
    assert (drive / "../outside.py").exists()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda drive, patch: (drive / "boot_out.txt").unlink(), "no boot_out.txt"),
        (
            lambda drive, patch: (drive / "boot_out.txt").write_text(BOOT_OUT.replace("9.2.2", "8.2.10")),
            "needs 9 or 10",
        ),
        (lambda drive, patch: (drive / "boot_out.txt").write_text("hello"), "names no CircuitPython version"),
        (lambda drive, patch: (drive / "core").write_text(""), "is in the way"),
        (
            lambda drive, patch: patch.setattr(shutil, "disk_usage", lambda _: types.SimpleNamespace(free=9000)),
            "9 kB free",
        ),
    ],
)
def test_anything_else_gets_an_error_and_no_change(drive, capsys, monkeypatch, spoil, message):
    (drive / "code.py").write_text("mine")
    spoil(drive, monkeypatch)
    before = files(drive)
    status, _, err = command(capsys, "install", drive)
    assert (status, files(drive)) == (2, before) and message in err


def test_it_finds_exactly_one_mounted_drive(drive, capsys, monkeypatch):
    monkeypatch.setattr(drives, "_mount_folders", lambda: [drive.parent, drive.parent / "absent"])
    (drive / "boot_out.txt").write_text(BOOT_OUT.replace("9.2.2", "10.0.0-beta.1"))
    assert command(capsys, "install")[0] == 0
    shutil.copytree(drive, drive.with_name("CIRCUITPY 1"))
    assert "several boards" in command(capsys, "install")[2]
    monkeypatch.setattr(drives, "_mount_folders", list)
    assert "no CIRCUITPY drive" in command(capsys, "install")[2]


def test_on_windows_it_looks_at_the_drive_letters(drive, monkeypatch):
    monkeypatch.chdir(drive.parent)
    drive.rename("E:")
    monkeypatch.setattr(sys, "platform", "win32")
    assert drives.find_drive().name == "E:"
