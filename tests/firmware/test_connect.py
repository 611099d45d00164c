"""From a wiring to the parts, on model pins."""

import importlib.util
import os
import subprocess
import sys

import pytest

from tests.helpers import ROOT


def test_reset_is_pulsed_before_a_display_on_i2c_is_probed(model):
    at_first_transfer, writeto = [], model.bus.writeto

    def spy(*arguments, **options):
        at_first_transfer.append(list(model.pins["GP2"].levels))
        writeto(*arguments, **options)

    model.bus.writeto = spy
    assert model.power_on('POCKETMINO_RESET = "GP2"')
    assert at_first_transfer[0] == at_first_transfer[-1] == [True, False, True]


@pytest.mark.skipif(sys.platform != "linux" or bool(importlib.util.find_spec("gpiod")), reason="needs Linux, no gpiod")
def test_on_a_raspberry_pi_without_gpiod_one_line_says_what_to_install():
    as_a_pi = os.environ | {"BLINKA_FORCECHIP": "BCM2XXX", "BLINKA_FORCEBOARD": "RASPBERRY_PI_5"}
    keyboard, terminal = os.openpty()  # on which Blinka would ask a question, and wait
    handheld = [sys.executable, "-m", "sim", "handheld"]
    done = subprocess.run(
        handheld, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE, env=as_a_pi, cwd=ROOT, timeout=30
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 2 and done.stderr.count(b"\n") == 1 and b"pip install 'gpiod" in done.stderr
