"""The rig itself: its quick core, its view of the heap, and its other boards and wires."""

import re

import pytest

from tests.rig.census import census
from tests.rig.handheld import installed_flash, wait_for
from tests.rig.heap import Heap
from tests.rig.images import ALL_IMAGES, PICO_2, PICO_9, PICO_10, drive_start, flash_image
from tests.rig.pico import Pico, run_linked

pytestmark = pytest.mark.rig


def running(folder, image, program):
    (folder / "code.py").write_text(program)
    return flash_image(folder, image)


@pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
def test_the_fast_core_keeps_the_stock_cores_time(image):
    def play(fast):
        with Pico(installed_flash(image), fast=fast) as pico:
            awake = [pico.run(2200)]
            for button, ms in (("start", 1300), ("left", 50), ("a", 50), ("up", 100), ("start", 300)):
                pico.tap(button, 40, 0)
                awake.append(pico.run(ms))
                if fast:
                    Heap(pico)  # which must leave no trace
            assert pico.flash_steps and len(pico.changes) > 20
            return awake, pico.changes, pico.wire_bytes, pico.flash_steps, pico.serial, pico.call_aside()

    assert play(fast=True) == play(fast=False)


@pytest.mark.parametrize("image", ALL_IMAGES.values(), indirect=True)
def test_the_drive_is_laid_out_as_circuitpython_formats_it(image, tmp_path):
    def layout(flash):
        """The boot sector's sizes of sector, cluster, FAT, root folder and drive."""
        return flash[drive_start(flash) :][11:28]

    with Pico(image.firmware()) as pico:
        assert pico.run_until(lambda: layout(pico.flash()).strip(b"\xff"), 9000, 200)
        assert layout(flash_image(tmp_path, image)) == layout(pico.flash())


@pytest.mark.parametrize("image", [PICO_10, PICO_2], indirect=True)
def test_pins_show_their_levels_and_pulls(image, tmp_path):
    program = """
import board, digitalio, time
pins = [digitalio.DigitalInOut(pin) for pin in (board.GP0, board.GP1, board.GP2, board.GP3)]
pins[0].pull, pins[1].pull = digitalio.Pull.UP, digitalio.Pull.DOWN
pins[3].switch_to_output(True)
time.sleep(100)
"""
    with Pico(running(tmp_path, image, program)) as pico:
        assert pico.run_until(lambda: pico.is_high(3), 5000, 100)
        assert [pico.pull(pin) for pin in range(3)] == ["up", "down", None] and not pico.is_high(0)


@pytest.mark.parametrize("image", ALL_IMAGES.values(), indirect=True)
def test_the_heap_is_read_as_the_board_reads_it(image, tmp_path):
    program = """
import gc, time
class Thing:
    def __init__(self):
        self.buffer, self.parts = bytearray(5000), [-7, "a name", None]
thing, litter = Thing(), [bytearray(900) for _ in range(30)]
litter = litter[::2]
time.sleep(0.5)  # for the console to connect
print("made")
time.sleep(0.5)
gc.collect()
print("free", gc.mem_free(), "bytes")
time.sleep(100)
"""
    with Pico(running(tmp_path, image, program)) as pico:
        wait_for(pico, "made")
        heap = Heap(pico)
        assert abs(heap.free - int(wait_for(pico, r"free (\d+) bytes")[1])) <= 128
    (thing,) = heap.instances("Thing")
    assert thing["parts"].items() == [-7, "a name", None] and "Thing" in heap.names
    assert sum(heap.blocks.values()) == heap.allocated and 900 < heap.largest_free < heap.free - 10 * 900
    assert 5000 < int(re.search(r"(\d+) instances of Thing", census(heap))[1]) < 5300


@pytest.mark.parametrize("image", [PICO_10, PICO_2], indirect=True)
def test_the_cable_carries_bytes_both_ways(image, tmp_path):
    program = """
import board, busio, time
time.sleep(0.5)  # for the console to connect
cable = busio.UART(board.GP8, board.GP9, baudrate=115200, timeout=5)
print("open")
cable.write(b"hello")
print("heard", cable.read(5))
input()
"""
    flash = running(tmp_path, image, program)
    with Pico(flash) as one, Pico(flash) as other:
        for pico in (one, other):
            wait_for(pico, "open")
        run_linked(one, other, 50, lambda sent: sent.upper())
        assert "heard b'HELLO'" in one.serial and "heard b'HELLO'" in other.serial
