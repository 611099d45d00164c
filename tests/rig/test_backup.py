"""`backup` and `restore`, through a pty that is joined to the emulated board's USB console."""

import io
import os
import select
import threading
from contextlib import contextmanager

import pytest

from sim.board import console
from tests.helpers import FORMAT_1, command
from tests.rig.full_store import full_nvm
from tests.rig.handheld import at_title, screen_of, start_game, wait_ready
from tests.rig.images import PICO_9, PICO_10, with_nvm
from tests.rig.power_cuts import values_in

tty = pytest.importorskip("tty", exc_type=ImportError)  # Windows has no ptys

pytestmark = pytest.mark.rig


@contextmanager
def plugged_in(pico):
    """The name of a serial port. Afterwards the game is at its title again."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    unplug = threading.Event()

    def carry():
        while not unplug.is_set():
            if select.select([ours], [], [], 0)[0]:
                pico.type(os.read(ours, 64).decode())
            heard = len(pico.serial)
            pico.run(10)
            os.write(ours, pico.serial[heard:].encode())

    cable = threading.Thread(target=carry)
    cable.start()
    try:
        yield os.ttyname(theirs)
    finally:
        unplug.set()
        cable.join()
        os.close(ours)
        os.close(theirs)
    pico.serial = pico.serial[pico.serial.rindex("soft reboot") :]
    wait_ready(pico)
    assert screen_of(pico).kind == "Title"


@pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
def test_saves_travel_from_one_board_to_another(flash, tmp_path, home, capsys, monkeypatch):
    monkeypatch.setattr(console, "ANSWER_SECONDS", 120)  # the emulator is slower than a board
    file, little = tmp_path / "my saves", with_nvm(flash, (FORMAT_1 / "saves.bin").read_bytes())
    with at_title(with_nvm(flash, full_nvm())) as pico:
        start_game(pico)
        pico.tap("up")
        with plugged_in(pico) as port:
            assert "17 score tables, 1 kept game" in command(capsys, "backup", file, "--port", port)[1]
        backed_up = values_in(pico.flash())
    assert backed_up != values_in(with_nvm(flash, full_nvm()))  # the game that was being played is in it

    with at_title(little) as pico:
        monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
        with plugged_in(pico) as port:
            assert command(capsys, "restore", file, "--port", port)[0] == 1
        assert not pico.flash_steps
        with plugged_in(pico) as port:
            status, out, err = command(capsys, "restore", file, "--port", port)
        assert status == 0 and "2 score tables" in out and "[y/N]" in out, err
        assert values_in(pico.flash()) == backed_up
        (replaced,) = (home / "backups").iterdir()
        with plugged_in(pico) as port:
            assert command(capsys, "restore", replaced, "--port", port, "--yes")[0] == 0
        assert values_in(pico.flash()) == values_in(little)
