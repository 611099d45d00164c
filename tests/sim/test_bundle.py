import shutil
import struct
import subprocess
import zipfile

import pytest

from sim.board import installer, uf2
from tests.helpers import command
from tests.sim.test_install import blank, files

PICO, PICO_W = ("Raspberry Pi Pico", 0x100000), ("Raspberry Pi Pico W", 0x181000)


def image(board=PICO, version="10.2.1"):
    """As much of a CircuitPython as the command looks at. It ends partway through a sector, as real ones do."""
    boot = bytes(252)
    banner = f"Adafruit CircuitPython {version} on 2026-01-01; {board[0]} with rp2040".encode()
    flash = boot + struct.pack("<3I", 0x7065399A, board[1], (2 << 20) - board[1]) + banner
    pages = [flash.ljust(768, b"\0")[at : at + 256] for at in (0, 256, 512)]
    head = (0x0A324655, 0x9E5D5157, 0x2000)
    return b"".join(
        struct.pack("<8I476sI", *head, uf2.FLASH + 256 * number, 256, number, 3, 0xE48BFF56, page, 0x0AB16F30)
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
@pytest.mark.parametrize("board", [PICO, PICO_W])
def test_a_uf2_writes_a_sound_drive_with_the_game_and_leaves_nvm(bundle, tmp_path, board):
    status, out, _ = bundle(image(board), "--preset", "pico-lcd-1.3")
    assert status == 0 and "replaces the whole CIRCUITPY drive" in out
    flash, start = dropped_on(b"\x55" * (2 << 20), (tmp_path / "game.uf2").read_bytes()), board[1]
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
        (image().replace(b"\x56\xff\x8b\xe4", b"\x59\xff\x8b\xe4"), "another board"),
        (image(("Adafruit Feather RP2040", 0x100000)), "is for the Adafruit Feather RP2040"),
        (image(("Raspberry Pi Pico", 0x140000)), "has its drive somewhere"),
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
