"""The firmware as a whole, on model parts."""

import re
import sys
import types

import pytest

from core import words
from core.picture import notice
from core.replay import decoding
from firmware.parts.heartbeat import start_heartbeat
from sim.board import installer
from sim.board.oled_chip import Oled
from sim.views.stills import oled_pixels
from tests.firmware.conftest import ModelSpi
from tests.helpers import ROOT


def shows_the_app(model, rotation=90):
    model.run(100)
    return model.bus.chip.turned(rotation) == oled_pixels(model.app, rotation)


def test_with_no_settings_it_is_the_reference_wiring(model, capsys):
    model.power_on()
    assert (model.bus_pins, model.frequency) == ((model.pins["GP5"], model.pins["GP4"]), 400_000)
    assert shows_the_app(model) and capsys.readouterr().out.endswith("ready, 160000 bytes free\n")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("chip", "address"), [("ssd1306", 0x3C), ("ssd1306", 0x3D), ("sh1106", 0x3C), ("sh1106", 0x3D)]
)
def test_each_chip_at_each_address_and_rotation(model, chip, address, rotation):
    model.bus.chip = Oled(chip, address)
    model.power_on(f'POCKETMINO_DISPLAY = "{chip}"\nPOCKETMINO_ROTATION = {rotation}')
    model.start()
    model.tap("LEFT A UP RIGHT HOLD")
    assert shows_the_app(model, rotation)


def test_an_sh1106_taken_for_an_ssd1306_shows_noise(model):
    model.bus.chip = Oled("sh1106")
    model.power_on()
    assert not shows_the_app(model)


def test_an_ssd1306_on_spi(model):
    model.bus = ModelSpi(Oled(), model.pins["GP6"], model.pins["GP7"])
    pins = {"SCK": 2, "MOSI": 3, "DC": 6, "CS": 7, "RESET": 8}
    model.power_on("".join(f'POCKETMINO_{key} = "GP{number}"\n' for key, number in pins.items()))
    model.start()
    model.tap("LEFT UP")
    assert shows_the_app(model) and model.bus.speed == 8_000_000 and model.pins["GP8"].levels[-2:] == [0, 1]


def test_the_bonnet_on_blinka_polls_its_buttons_and_saves_to_a_file(model, tmp_path):
    model.power_on(circuitpython=False, preset="bonnet")
    model.tap("D5")
    model.run(900)
    game = model.app.screen.game
    model.tap("D17 D4")
    assert (game.pieces, model.app.screen.title) == (1, "PAUSED") and shows_the_app(model, 0)
    model.power_on(circuitpython=False, preset="bonnet")
    assert model.app.screen.items[0].label == "CONTINUE" and (tmp_path / ".pocketmino/saves.bin").exists()


def test_the_clock_keeps_time_across_its_wrap_and_through_stalls(model):
    model.power_on()
    game = model.start()
    began, ticks = model.now, game.ticks
    for _ in range(20):
        model.run(400)
        model.sleep(0.1)
    model.run(100)
    assert model.now > 2**29 and abs(game.ticks - ticks - (model.now - began) * 0.06) <= 1


def test_each_power_on_deals_differently(model):
    seeds = set()
    for _ in range(3):
        model.power_on()
        seeds.add(model.start().setup.seed)
    assert len(seeds) == 3 and max(seeds) < 2**30


@pytest.mark.parametrize("circuitpython", [True, False])
def test_chatter_on_press_and_release_is_one_press(model, circuitpython):
    model.power_on(circuitpython=circuitpython)
    game = model.start()
    for levels in ([1, 0, 1, 0, 1, 1] + [1] * 40, [0, 1, 0, 1, 1, 0] + [0] * 40):
        for level in levels:
            model.set("UP", level)
            model.run(1)
    assert (game.pieces, model.app.held) == (1, 0)


def test_a_tap_shorter_than_the_chatter_counts_and_doesnt_stick(model):
    model.power_on()
    game = model.start()
    x = game.piece.x
    model.set("LEFT", True)
    model.run(2)
    model.set("LEFT", False)
    model.run(500)
    assert game.piece.x == x - 1


def test_taps_during_a_stall_all_count(model):
    model.power_on()
    game = model.start()
    x = game.piece.x
    for down in (True, False) * 3:
        model.set("LEFT", down)
        model.sleep(0.02)
    model.run(5)
    assert game.piece.x == x - 3


def test_an_overflowed_queue_leaves_no_stuck_button(model):
    model.power_on()
    game = model.start()
    model.set("LEFT", True)
    model.set("DOWN", True)
    model.run(20)
    for down in (True, False) * 40:
        model.set("A", down)
        model.sleep(0.001)
    model.set("LEFT", False)
    model.sleep(0.001)
    assert model.keys.events.overflowed
    model.run(30)
    assert game.controls.held == 0b100  # Down, which really is


def test_a_loose_wire_pauses_and_blinks_and_the_picture_comes_back(model):
    model.power_on()
    model.start()
    model.bus.plugged = False
    model.bus.chip.power_on()
    model.run(40)
    assert model.app.screen.title == "PAUSED"
    model.run(1000)
    assert model.pins["LED"].levels[1:5] == [True, False, True, False]
    model.bus.plugged = True
    model.run(300)
    assert shows_the_app(model) and not model.pins["LED"].levels[-1]


def test_with_no_display_it_names_the_pins_blinks_and_keeps_trying(model, capsys):
    model.bus.plugged = False
    model.on_sleep = lambda: setattr(model.bus, "plugged", len(model.pins["LED"].levels) > 6)
    assert model.power_on()
    assert "Check SDA to GP4, SCL to GP5" in capsys.readouterr().out
    assert model.pins["LED"].levels[:4] == [False, True, False, True] and shows_the_app(model)


def lit_while_waiting(model):
    lit = []
    model.on_sleep = lambda: lit.append(sum(map(sum, model.bus.chip.pixels())))
    return lit


def test_a_mistake_in_the_settings_is_on_the_console_and_the_display(model, capsys):
    lit = lit_while_waiting(model)
    assert not model.power_on('\nPOCKETMINO_LEFT = "GP99"')
    assert "line 2: POCKETMINO_LEFT: the board has no pin GP99" in capsys.readouterr().out and lit[-1] > 300


def test_an_unexpected_error_is_shown_and_the_game_is_saved(model, capsys):
    def crash(loop):
        loop._app.play("modern", "sprint")
        loop._app.screen.game.hard_drop()
        raise ZeroDivisionError("oops")

    lit = lit_while_waiting(model)
    model.power_on(run=crash)
    assert "ZeroDivisionError: oops" in capsys.readouterr().err and lit[-1] > 300 and model.runtime.autoreload
    model.power_on()
    assert model.app.screen.items[0].label == "CONTINUE"


def notices(model, monkeypatch):
    """The paragraphs of each message that is drawn."""
    shown, draw = [], notice.draw_notice
    monkeypatch.setattr(notice, "draw_notice", lambda canvas, lines: shown.append(lines) or draw(canvas, lines))
    return shown


def test_the_display_names_the_file_and_line_of_an_error_even_with_no_words(model, monkeypatch):
    def crash(_):
        monkeypatch.setattr(words, "TABLE", "missing.txt")
        words.forget_words()
        exec(compile("\n\n1 // 0", "core/modes/mine.py", "exec"))

    shown = notices(model, monkeypatch)
    model.power_on(run=crash)
    assert shown[0][:3] == ["SORRY: AN ERROR", "core/modes/mine.py line 3", "ZeroDivisionError"]


def test_an_error_before_the_display_is_found_is_shown_on_it(model, monkeypatch):
    shown = notices(model, monkeypatch)
    monkeypatch.setitem(sys.modules, "core.recorder", None)  # which makes its import fail, as if it weren't copied
    assert not model.power_on()
    assert "core.recorder" in shown[0][3] and sum(model.pins["LED"].levels) > 100


@pytest.mark.parametrize("name", ["LED", "LED_R", "NEOPIXEL"])
def test_a_message_blinks_the_led_whatever_the_board_calls_it(model, monkeypatch, name):
    led = model.pins[name] = model.pins.pop("LED")
    write = types.SimpleNamespace(neopixel_write=lambda _, colour: led.levels.append(any(colour)))
    monkeypatch.setitem(sys.modules, "neopixel_write", write)
    assert not model.power_on('POCKETMINO_DISPLAY = "nosuch"')
    assert led.levels[:5] == [False, True, False, True, False]


def test_code_py_and_the_placeholder_know_the_same_leds_as_the_firmware():
    files = [(ROOT / name).read_bytes() for name in ("code.py", "firmware/parts/status_led.py")]
    assert len({re.search(rb'"LED [^"]*"', text)[0] for text in (*files, installer._PLACEHOLDER)}) == 1


@pytest.mark.parametrize(("hold", "flashes"), [("GP16", 3), ("LED", 0)])
def test_with_a_display_on_spi_the_led_flashes_until_sleep_unless_its_pin_is_wired(model, hold, flashes):
    model.bus = ModelSpi(Oled(), model.pins["GP6"], model.pins["GP7"])
    pins = {"SCK": "GP2", "MOSI": "GP3", "DC": "GP6", "CS": "GP7", "HOLD": hold}
    model.power_on("".join(f'POCKETMINO_{key} = "{name}"\n' for key, name in pins.items()))
    levels = model.pins["LED"].levels
    model.run(6500)
    assert sum(levels) == flashes
    model.start()
    model.tap("START")
    model.run(63_000)
    levels.clear()
    model.run(130_000)
    assert not any(levels)


def test_the_heartbeat_leaves_the_display_its_own_ping():
    pings = []
    display = types.SimpleNamespace(light=1, ping=lambda: pings.append("deselected"))
    start_heartbeat(display, types.SimpleNamespace())
    display.ping()
    assert pings == ["deselected"]


def test_a_computer_can_restart_it_only_at_the_title(model):
    model.power_on()
    model.run(50)
    assert model.runtime.autoreload
    model.start()
    assert not model.runtime.autoreload
    model.tap("START")
    assert not model.runtime.autoreload


def test_holding_b_at_power_on_tests_the_wiring(model):
    model.set("B", True)
    model.power_on()
    model.set("B", False)
    model.run(50)
    assert (model.app.screen.title, model.buzzer.duty_cycle) == ("WIRING TEST", 0)
    model.set("HOLD", True)
    model.run(50)
    assert (model.app.screen.items[model.app.screen.cursor].value, model.buzzer.duty_cycle) == ("GP16", 0x8000)
    model.set("HOLD", False)
    model.set("A", True)
    model.set("B", True)
    model.run(1100)
    assert model.app.screen.has_logo and model.buzzer.duty_cycle == 0


@pytest.mark.parametrize("stuck", ["LEFT", "A", "B", "START"])
def test_the_wiring_test_shows_a_stuck_button_and_can_still_be_left(model, stuck):
    def marked():
        return [item.label for item in model.app.screen.items if item.value == "STUCK"]

    model.set(stuck, True)
    model.set("B", True)
    model.power_on()
    model.run(1500)
    model.set("B", stuck == "B")
    model.run(2000)
    assert (marked(), model.buzzer.duty_cycle) == ([stuck], 0)
    model.set("DOWN", True)
    model.run(3100)
    assert "DOWN" in marked()
    model.set("DOWN", False)
    model.run(50)
    assert marked() == [stuck]
    model.set("A", True)
    model.set("B", True)
    model.run(1100)
    assert model.app.screen.has_logo


def test_in_pause_it_is_silent_dims_switches_off_and_wakes(model):
    model.power_on()
    model.start()
    chip = model.bus.chip
    bright = chip.contrast
    model.tap("START")
    model.run(31_000)
    assert chip.on and chip.contrast < bright and model.buzzer.duty_cycle == 0
    model.run(31_000)
    assert not chip.on
    model.set("A", True)
    model.run(100)
    assert (chip.on, chip.contrast, model.app.screen.title) == (True, bright, "PAUSED") and shows_the_app(model)


@pytest.mark.parametrize(("volts", "bars"), [(0, None), (3.3, 0), (3.5, 1), (3.7, 2), (4.2, 3), (4.9, None)])
def test_the_battery_mark(model, volts, bars):
    model.battery_reading = int(volts / 3 / 3.3 * 65535)
    model.power_on()
    assert model.app.host.battery() == bars
    assert any(model.bus.chip.turned(90)[0]) == (bars is not None)


def test_a_finished_game_is_printed_as_one_line(model, capsys):
    model.power_on()
    game = model.start()
    while not game.over:
        model.tap("UP")
    model.run(50)
    assert decoding.from_line(capsys.readouterr().out.splitlines()[-1]).ticks == game.ticks


def test_when_memory_runs_out_the_game_is_kept_the_player_told_and_it_starts_again(model, capsys):
    def run_out(loop):
        model.loop, model.app = loop, loop._app
        model.start()
        model.tap("UP")
        raise MemoryError

    lit = lit_while_waiting(model)
    model.power_on(run=run_out)
    assert "out of memory" in capsys.readouterr().out and lit[-1] > 300 and model.reloads == 1
    model.power_on()
    model.tap("A")
    assert model.app.screen.game.pieces == 1


def test_it_starts_again_even_with_no_memory_to_say_so(model, monkeypatch):
    def fail(*_):
        raise MemoryError

    def run_out(loop):
        monkeypatch.setattr(loop._canvas, "clear", fail)
        fail()

    model.power_on(run=run_out)
    assert model.reloads == 1


def test_a_board_with_too_little_heap_says_so(model, capsys):
    model.free_bytes = 90_000
    lit = lit_while_waiting(model)
    assert not model.power_on()
    assert "too little memory: 90000 bytes" in capsys.readouterr().out and lit[-1] > 300


def test_a_program_that_has_imported_the_app_itself_isnt_refused_for_the_heap_that_took(model):
    model.free_bytes, model.imported_by_code_py = 129_000, ["core.app.app"]
    assert model.power_on()


def test_what_a_screen_loaded_is_forgotten_and_the_game_plays_on(model):
    def ours():
        return {name for name in sys.modules if name.startswith(("core.app.screens.", "core.bot.", "core.modes."))}

    model.power_on()
    model.run(100)
    assert ours() == {"core.app.screens.play", "core.app.screens.resume"}  # what the title needs
    model.app.play("classic", "endless")
    model.run(100)
    assert ours() == {"core.app.screens.play", "core.modes.endless"} and "core.rules.modern" not in sys.modules
    model.app.play("modern", "versus-hard")
    model.run(3000)
    assert ours() == {"core.app.screens.play", "core.modes.versus"} and model.app.screen.game.mode.rival.pieces > 0
