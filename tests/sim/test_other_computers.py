"""Models of what differs on macOS, and on computers that lack some packages."""

import subprocess
import sys
import tomllib
from types import SimpleNamespace

import platformdirs
import pytest
from packaging.requirements import Requirement
from platformdirs.macos import MacOS

from firmware.parts import file_store
from sim.board import drives
from sim.files import folders
from tests.helpers import ROOT
from tests.sim.terminal import Terminal

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="it models macOS with Unix's own parts")
OPTIONAL = ["PIL", "fatfs", "mpy_cross", "adafruit_ssd1306", "adafruit_framebuf", "adafruit_bus_device", "board"]


@not_on_windows
def test_macos_keeps_all_in_application_support(monkeypatch, tmp_path):
    for name in ("POCKETMINO_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    assert {folders.keys_file().parent, folders.data_folder()} == {tmp_path / "Library/Application Support/pocketmino"}


@not_on_windows
def test_macos_mounts_a_second_board_with_a_number(monkeypatch, tmp_path):
    (tmp_path / "Volumes/CIRCUITPY 1").mkdir(parents=True)
    (tmp_path / "Volumes/CIRCUITPY").mkdir()  # left behind by one that wasn't ejected
    (tmp_path / "Volumes/CIRCUITPY 1/boot_out.txt").touch()
    monkeypatch.setattr(drives, "Path", lambda name: tmp_path / name.lstrip("/"))
    assert drives.find_drive().name == "CIRCUITPY 1"


def test_macos_is_asked_to_empty_the_disks_cache_and_may_refuse(monkeypatch, tmp_path):
    asked = []

    def fcntl(descriptor, request):
        asked.append((request, (tmp_path / "saves").exists()))
        raise OSError("not on a network drive")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    monkeypatch.setattr(file_store, "sys", SimpleNamespace(platform="darwin"))
    file_store.write_atomically(tmp_path / "saves", b"score")
    assert asked == [(51, False)] and (tmp_path / "saves").read_bytes() == b"score"


def test_it_plays_in_macoss_terminal_and_without_the_optional_packages(tmp_path):
    """There, poll fails on a terminal, there are 256 colours, and the locale may be just "UTF-8"."""
    blocked = f"sys.modules.update(dict.fromkeys({OPTIONAL}))"
    (tmp_path / "sitecustomize.py").write_text(f"import select, sys\ndel select.poll\n{blocked}")
    environment = {"PYTHONPATH": str(tmp_path), "LC_CTYPE": "UTF-8", "TERM_PROGRAM": "Apple_Terminal"}
    with Terminal("--mode", "marathon", **environment) as terminal:
        terminal.playing()
        terminal.send("p")
        terminal.until("PAUSED")


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["run", "-", "--png", "out.png"], 2, "needs the package pillow"),
        (["install", "."], 0, "mpy-cross"),
        (["bot", "--lines", "1", "--json"], 0, '"lines"'),
    ],
)
def test_a_missing_package_is_named(tmp_path, arguments, status, says):
    (tmp_path / "boot_out.txt").write_text("Adafruit CircuitPython 10.0.0 on 2025-10-01; Raspberry Pi Pico with rp2040")
    program = f"import sys; sys.modules.update(dict.fromkeys({OPTIONAL})); import sim.cli; sys.exit(sim.cli.main())"
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r}); {program}", *arguments]
    done = subprocess.run(command, cwd=tmp_path, input="{}", capture_output=True, text=True)
    assert done.returncode == status and says in done.stdout + done.stderr, done.stderr


@pytest.mark.parametrize(
    ("machine", "kernel"), [("armv7l", "6.1.21-v7+"), ("aarch64", "6.6.31+rpt-rpi-v8"), ("i686", "6.1.0")]
)
def test_a_32_bit_computer_needs_no_compiler(machine, kernel):
    computer = {"platform_machine": machine, "platform_release": kernel}
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    names = {need.name for need in needs if not need.marker or need.marker.evaluate(computer)}
    assert "blessed" in names and not names & {"pillow", "fatfs-ng", "adafruit-blinka"}
