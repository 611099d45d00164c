import runpy
import shutil
import struct
import subprocess
import sys
import zipfile

import pytest

from firmware.wiring.boards import BOARDS
from sim.board import installer, uf2
from tests.helpers import ROOT, command
from tests.sim.test_install import blank, files

# Name, start of the drive, UF2 family and size of flash.
PICO = ("Raspberry Pi Pico", 0x100000, 0xE48BFF56, 2 << 20)
PICO_W = ("Raspberry Pi Pico W", 0x181000, 0xE48BFF56, 2 << 20)
PICO_2 = ("Raspberry Pi Pico 2", 0x100000, 0xE48BFF59, 4 << 20)
PICO_2_W = ("Raspberry Pi Pico 2 W", 0x181000, 0xE48BFF59, 4 << 20)


def image(board=PICO, version="10.2.1"):
    """As much of a CircuitPython as the command looks at. It ends partway through a sector, as real ones do."""
    boot = bytes(252) if board[2] == PICO[2] else b"\xd3\xde\xff\xff".ljust(252, b"\0")
    banner = f"Adafruit CircuitPython {version} on 2026-01-01; {board[0]} with rp2040".encode()
    flash = boot + struct.pack("<3I", 0x7065399A, board[1], (2 << 20) - board[1]) + banner
    pages = [flash.ljust(768, b"\0")[at : at + 256] for at in (0, 256, 512)]
    head = (0x0A324655, 0x9E5D5157, 0x2000)
    return b"".join(
        struct.pack("<8I476sI", *head, uf2.FLASH + 256 * number, 256, number, 3, board[2], page, 0x0AB16F30)
        for number, page in enumerate(pages)
    )


def dropped_on(flash, bundle):
    """As the boot ROM does it: it erases a sector when it meets the first of each sixteen blocks."""
    flash = bytearray(flash)
    for at in range(0, len(bundle), 512):
        address, size, number, total = struct.unpack_from("<4I", bundle, at + 12)
        assert (number, total) == (at // 512, len(bundle) // 512)
        place = address - uf2.FLASH
        if number % 16 == 0:
            flash[place & ~4095 : (place & ~4095) + 4096] = b"\xff" * 4096
        page = int.from_bytes(flash[place : place + size]) & int.from_bytes(bundle[at + 32 : at + 32 + size])
        flash[place : place + size] = page.to_bytes(size)
    return bytes(flash)


@pytest.fixture
def bundle(tmp_path, capsys):
    def run(data, *flags, out="game.uf2"):
        (tmp_path / "image.uf2").write_bytes(data)
        return command(capsys, "bundle", tmp_path / out, "--image", tmp_path / "image.uf2", *flags)

    return run


@pytest.mark.skipif(not shutil.which("mcopy") or not shutil.which("fsck.vfat"), reason="needs mtools and dosfstools")
@pytest.mark.parametrize("board", [PICO, PICO_W, PICO_2, PICO_2_W])
def test_a_uf2_writes_a_sound_drive_with_the_game_and_leaves_nvm(bundle, tmp_path, board):
    status, out, _ = bundle(image(board), "--preset", "pico-lcd-1.3")
    assert status == 0 and "replaces the whole CIRCUITPY drive" in out
    data = (tmp_path / "game.uf2").read_bytes()
    assert {family for (family,) in struct.iter_unpack("<28xI480x", data)} == {board[2]}
    flash, start = dropped_on(b"\x55" * board[3], data), board[1]
    assert struct.unpack_from("<H", flash, start + 19)[0] * 512 == board[3] - start  # the drive's count of sectors
    assert b"Adafruit CircuitPython" in flash[:768] and flash[4096:start] == b"\x55" * (start - 4096)
    (tmp_path / "drive.img").write_bytes(flash[start:])
    subprocess.run(["fsck.vfat", "-n", "drive.img"], cwd=tmp_path, check=True)
    assert b"is CIRCUITPY" in subprocess.check_output(["mdir", "-i", "drive.img"], cwd=tmp_path)
    subprocess.run(["mcopy", "-s", "-i", "drive.img", "::*", blank(tmp_path / "copy")], cwd=tmp_path, check=True)
    assert files(tmp_path / "copy")["settings.toml"] == b'POCKETMINO_PRESET = "pico-lcd-1.3"\n'
    assert "Pocketmino is already up to date." in installer.install(tmp_path / "copy")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "isn't a UF2"),
        (b"<html>" * 512, "isn't a UF2"),
        (image()[:-100], "cut short"),
        (image()[:-512], "2 blocks of 3"),
        (image()[:512] + bytes(512) + image()[1024:], "damaged at block 1"),
        (image()[:40] + b"x" + image()[41:], "checksum"),
        (image().replace(b"\x56\xff\x8b\xe4", b"\x5a\xff\x8b\xe4"), "another board"),
        (image().replace(b"\x56\xff\x8b\xe4", b"\x59\xff\x8b\xe4"), "lacks the header"),
        (image((*PICO_2[:2], *PICO[2:])), "for another chip"),
        (image(("Adafruit Feather RP2040", *PICO[1:])), "is for the Adafruit Feather RP2040"),
        (image(("Raspberry Pi Pico", 0x140000, *PICO[2:])), "has its drive somewhere"),
        (image().replace(b"Circuit", b"  Micro"), "isn't CircuitPython"),
        (image(version="8.2.10"), "needs 9 or 10"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_image_that_is_damaged_or_for_another_board_is_refused(bundle, tmp_path, data, message):
    status, _, err = bundle(data)
    assert status == 2 and message in err and not (tmp_path / "game.uf2").exists()


def test_other_mistakes_are_named(bundle, tmp_path, capsys):
    assert "isn't for a Raspberry Pi Pico" in bundle(image(), "--preset", "macropad")[2]
    assert "the image itself" in bundle(image(), out="image.uf2")[2]
    assert "leave out --image" in bundle(image(), out="game.zip")[2]
    assert ".uf2 or .zip" in bundle(image(), out="game.img")[2]
    assert "needs --image" in command(capsys, "bundle", tmp_path / "game.uf2")[2]
    assert "9.2.5" in bundle(image(PICO_W, "9.2.1"))[1]
    assert "as a bundle does" in bundle((tmp_path / "game.uf2").read_bytes())[2]


def test_a_zip_unpacks_to_what_install_writes(tmp_path, capsys):
    assert command(capsys, "bundle", tmp_path / "game.zip")[0] == 0
    zipfile.ZipFile(tmp_path / "game.zip").extractall(blank(tmp_path / "unzipped"))
    installer.install(blank(tmp_path / "installed"))
    assert files(tmp_path / "unzipped") == files(tmp_path / "installed")
    command(capsys, "bundle", tmp_path / "game.zip", "--preset", "pico-lcd-1.14")
    assert b"pico-lcd-1.14" in zipfile.ZipFile(tmp_path / "game.zip").read("settings.toml")


def test_a_release_has_a_zip_for_each_preset_that_a_circuitpython_board_can_use(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["release", str(tmp_path / "dist")])
    runpy.run_path(str(ROOT / ".ci/release"), run_name="__main__")
    presets = [
        "macropad",
        "pico",
        "pico-lcd-1.14",
        "pico-lcd-1.3",
        "pico-lcd-1.44",
        "picopad",
        "picosystem",
        "thumby-color",
    ]
    assert {path.name for path in (tmp_path / "dist").iterdir()} == {f"pocketmino-{name}.zip" for name in presets}
    for preset in presets:
        drive = blank(tmp_path / preset)
        (drive / "boot_out.txt").write_text(f"Board ID:{BOARDS[preset].board_id or 'raspberry_pi_pico'}")
        zipfile.ZipFile(tmp_path / f"dist/pocketmino-{preset}.zip").extractall(drive)
        assert f"PRESET          {preset}\n" in command(capsys, "check", drive)[1]
        assert (drive / "core/game.mpy").exists() and (drive / "settings.toml").exists() == ("lcd" in preset)
