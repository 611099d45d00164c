"""Pictures and animations of the handheld's display."""

import io
import os
import subprocess
import sys
import weakref

import pytest
from PIL import Image, ImageSequence

from sim.files.gif import Still, write_gif
from sim.files.pictures import image_of
from tests.helpers import FORMAT_1, ROOT, command


def dot_at(x):
    return image_of([[int(across == x) for across in range(8)]] * 2, 3)


def test_an_animation_plays_each_still_for_its_time():
    stills = [Still(dot_at(x), time) for x, time in [(1, 50), (6, 150), (6, 100), (0, 2000)]]
    file = io.BytesIO()
    write_gif(stills, file)
    with Image.open(file) as gif:
        played = [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert played == [(still.image.convert("RGB").tobytes(), still.milliseconds) for still in stills]


def test_an_animation_lets_go_of_what_it_has_written():
    images, alive = [], []

    def stills():
        for number in range(50):
            image = dot_at(number % 8)
            images.append(weakref.ref(image))
            alive.append(sum(held() is not None for held in images))
            yield Still(image, 50)

    write_gif(stills(), io.BytesIO())
    assert len(alive) == 50 and max(alive) <= 3


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_an_animation_never_takes_the_place_of_a_special_file(tmp_path, capsys):
    os.mkfifo(pipe := tmp_path / "pipe.gif")
    status, _, err = command(capsys, "replay", FORMAT_1 / "modern-sprint.pmr", "--gif", pipe)
    assert status and "not an ordinary file" in err and pipe.is_fifo()


def test_the_simulators_need_no_gpio():
    program = """
import sys
sys.modules.update(dict.fromkeys(["board", "busio", "digitalio", "microcontroller", "adafruit_blinka"]))
from core.app.app import App
from sim.board.simulator import LcdSimulator, Simulator
from sim.desktop_host import DesktopHost
app = App(DesktopHost())
assert any(map(any, Simulator(app).pixels())) and LcdSimulator(app).image().getbbox()
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
