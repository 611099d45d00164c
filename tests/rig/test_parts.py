"""Other parts, wrong wiring and loose wires, on real CircuitPython."""

import pytest

from core.saves.journal import Store
from sim.board.installer import payload
from sim.board.oled_chip import Oled
from tests.helpers import FORMAT_1, game_after
from tests.rig.handheld import (
    at_title,
    choose,
    installed_drive,
    kept_game,
    screen_of,
    settle,
    start_game,
    wait_for,
    wait_ready,
    with_game,
)
from tests.rig.pico import Pico
from tests.rig.tour import Visitor

pytestmark = pytest.mark.rig


def test_every_installed_file_compiles(tmp_path):
    names = [name for name in payload() if name.endswith(".py") and not name.startswith("lib/")]
    for part in (0, 1):  # the names of all the files at once would fill the heap
        some = names[part::2]
        program = f"for name in {some}:\n    compile(open(name).read(), name, 'exec')\nprint('compiled', name)\ninput()"
        with Pico(installed_drive(tmp_path / str(part), source=True, code_py=program)) as pico:
            assert wait_for(pico, r"compiled (\S+)\r", 40_000)[1] == some[-1]


def test_an_sh1106_at_0x3d_on_other_pins_from_a_file_as_typed(flash, tmp_path):
    typed = "\ufeffpocketmino_display = 'SH1106' # the large one\r\nWIFI = 1\r\n"
    typed += 'POCKETMINO_SDA="gp0"\r\nPOCKETMINO_SCL = "GP1"\r\nPOCKETMINO_ROTATION = "270"\r\n'
    with at_title(flash) as reference:
        expected = reference.oled.turned(90)
    with Pico(installed_drive(tmp_path, settings_toml=typed), Oled("sh1106", 0x3D), i2c=(0, 1)) as pico:
        wait_ready(pico)
        pico.run(200)
        assert pico.oled.turned(270) == expected


def test_mistakes_in_the_settings_are_named(tmp_path):
    typed = 'POCKETMINO_LFET = "GP2"\nPOCKETMINO_A = "GP99"\nPOCKETMINO_B = "GP10"\n'
    with Pico(installed_drive(tmp_path, settings_toml=typed)) as pico:
        wait_for(pico, r"(?s)line 1: .*POCKETMINO_LEFT.*line 2: .*no pin GP99.*line 3: .*used twice")
        assert pico.run_until(lambda: pico.oled.on and any(pico.oled.ram), 2000)


def test_with_no_display_it_names_the_pins_blinks_and_keeps_trying(flash):
    with Pico(flash) as pico:
        pico.plug_oled(False)
        wait_for(pico, "No display.*SDA to GP4, SCL to GP5")
        assert pico.run_until(pico.led_is_lit, 1000) and pico.run_until(lambda: not pico.led_is_lit(), 1000)
        pico.plug_oled(True)
        wait_ready(pico)
        assert pico.oled.on


def test_a_loose_wire_pauses_and_the_picture_is_back_within_two_seconds(flash):
    with at_title(flash) as pico:
        start_game(pico)
        pico.tap("up", 20, 20)
        ticks = screen_of(pico)["game"]["ticks"]
        pico.plug_oled(False)
        pico.run(1500)
        assert ticks <= kept_game(pico.flash()).ticks < ticks + 6
        pico.plug_oled(True)
        assert pico.run_until(lambda: pico.oled.on, 2000)
        paused = bytes(pico.oled.ram)
        start_game(pico)
        choose(pico)
        assert pico.oled.ram == paused


def test_holding_b_at_power_on_tests_the_wiring(flash):
    with Pico(flash) as pico:
        pico.press("b")
        wait_ready(pico)
        pico.release("b")
        seen = set()
        for button in ("left", "right", "down", "up", "a", "hold", "start"):
            pico.press(button)
            pico.run(300)
            seen |= {bytes(pico.oled.ram), pico.buzzer_hertz()}
            pico.release(button)
        assert len(seen) == 14 and 0 not in seen


def test_an_unexpected_error_is_shown(tmp_path):
    broken = "from core.app.app import App\nApp.press = lambda *_: 1 // 0\nfrom firmware.main import main\nmain()"
    with at_title(installed_drive(tmp_path, code_py=broken)) as pico:
        title = bytes(pico.oled.ram)
        pico.tap("a", 50, 1000)
        assert "ZeroDivisionError" in pico.serial and pico.oled.on and any(pico.oled.ram) and pico.oled.ram != title


def test_the_fullest_heap_survives_a_loose_wire_the_results_and_the_replay(flash):
    saves = Store()
    saves.replace((FORMAT_1 / "saves.bin").read_bytes())
    with at_title(with_game(flash, game_after(mode="versus-hard"), saves)) as pico:
        choose(pico)  # Continue lists its games, and this one is first
        start_game(pico)
        pico.plug_oled(False)
        pico.run(600)
        pico.plug_oled(True)
        assert pico.run_until(lambda: pico.oled.on, 2000)
        settle(pico)
        Visitor(pico).follow(("QUIT", "END THE GAME", "REPLAY"))
        pico.run(3000)
        Visitor(pico).take("AGAIN")
        pico.run(1500)
        pico.tap("up")
        choose(pico)
        assert "pocketmino:" in pico.serial and kept_game(pico.flash()).setup.seed != 1
