"""A handheld that is wired anyhow, with no settings: it finds its display and learns its buttons."""

import sys

import pytest

from core.picture import notice
from sim.board.oled_chip import Oled
from tests.firmware.conftest import PICO, Reload
from tests.firmware.test_handheld import shows_the_app

XIAO = "seeeduino_xiao_rp2040"
EIGHT = "GP0 GP1 GP2 GP3 GP6 GP7 GP8 GP18"
HOLD_MS = 2000  # from power-on


@pytest.fixture
def said(monkeypatch):
    """The text of each page that is drawn with no app."""
    pages, draw = [], notice.draw_notice
    monkeypatch.setattr(
        notice, "draw_notice", lambda canvas, lines: pages.append(" ".join(lines)) or draw(canvas, lines)
    )
    return pages


def set_up(model, held, presses, settings="", before_each=lambda: None):
    """Switch on with a button held, and then press each of these pins; "A0=3.3" pushes a stick."""

    def steps():
        yield HOLD_MS
        if held:
            model.set(held, False)
        for press in presses.split():
            yield 400
            before_each()
            name, _, volts = press.partition("=")
            for is_down in (True, False, True, None):  # with a bounce
                if volts:
                    model.pins[name].volts = 1.65 if is_down is None else float(volts)
                else:
                    model.set(name, bool(is_down))
                yield 80 if is_down else 0
        while True:
            yield 1000

    def act():
        nonlocal due
        if model.now >= due:
            due = model.now + next(script)

    script, due = steps(), model.now
    if held:
        model.set(held, True)
    model.on_sleep = act
    is_playing = model.power_on(settings)
    model.on_sleep = lambda: None
    return is_playing


def learn(model, held, presses, settings="", **keys):
    reloads = model.reloads
    assert not set_up(model, held, presses, settings, **keys) and model.reloads == reloads + 1
    assert model.power_on(settings) and model.app.screen.has_logo
    return model.app.host._wiring


def buttons_of(wiring):
    return " ".join(wiring.pins.get(key, "-") for key in PICO)


@pytest.mark.parametrize(("sda", "scl"), [("GP0", "GP1"), ("GP26", "GP27"), ("GP10", "GP11"), ("GP20", "GP9")])
def test_a_display_is_found_on_any_pair_and_remembered(model, capsys, sda, scl):
    model.wire_display(sda, scl)
    assert model.power_on() and shows_the_app(model) and "No display" not in capsys.readouterr().out
    assert not any(pin.levels for pin in model.gpios if pin is not model.pins["LED"])
    tried, model.on_bus = [], lambda *pins: tried.append(pins)
    assert model.power_on() and shows_the_app(model) and tried == [(model.pins[scl], model.pins[sda])]


def test_only_pins_with_pull_ups_are_tried_and_a_sensor_isnt_taken_for_the_display(model):
    model.wire_display("GP20", "GP21")
    model.pins["GP2"].has_pull_up = model.pins["GP3"].has_pull_up = True
    tried, model.on_bus = [], lambda *pins: tried.append(pins)
    assert model.power_on() and shows_the_app(model)
    assert all(pin.has_pull_up for pins in tried if model.pins["GP4"] not in pins for pin in pins)


def test_a_display_that_is_moved_is_found_again(model):
    for pins in (("GP0", "GP1"), ("GP6", "GP7"), ("GP4", "GP5")):
        model.wire_display(*pins)
        assert model.power_on() and shows_the_app(model)
    assert buttons_of(model.app.host._wiring) == "GP10 GP11 GP12 GP13 GP14 GP15 GP16 GP17"


class GaveUp(BaseException):
    pass


@pytest.mark.parametrize("why", ["settings", "another chip", "a screen of its own"])
def test_where_it_doesnt_search(model, capsys, why):
    def give_up():
        if "No display" in capsys.readouterr().out:
            raise GaveUp

    model.wire_display("GP0", "GP1")
    model.chip = "esp32s3" if why == "another chip" else model.chip
    if why == "a screen of its own":
        model.pins["DISPLAY"] = object()
    model.on_sleep = give_up
    with pytest.raises(GaveUp):
        model.power_on('POCKETMINO_SDA = "GP4"' * (why == "settings"))


@pytest.mark.parametrize("chip", ["rp2040", "esp32s3"])
def test_a_xiao_goes_from_nothing_to_a_game(model, said, chip):
    model.be(XIAO)
    model.chip = chip
    model.wire_display("SDA", "SCL")
    assert model.power_on()
    model.run(100)
    assert "HOLD ANY ONE" in model.app.screen.about and "firmware.wiring.settings" not in sys.modules
    wiring = learn(model, "D3", "D0 D1 D2 D3 D0 D0 D0 D0 D3 D3")
    assert buttons_of(wiring) == "D0 D1 D2 - D3 - - -"
    assert [page.split()[3] for page in said[1:9]] == "LEFT RIGHT DOWN A UP B HOLD START".split()
    model.run(5000)
    assert not model.app.screen.about
    model.tap("D3")
    model.run(900)
    model.tap("D2 D2")
    assert model.app.screen.game.pieces == 1 and shows_the_app(model)


def test_with_the_usual_pins_the_title_offers_help_only_while_nothing_was_ever_pressed(model):
    model.power_on()
    model.run(3000)
    assert not model.app.screen.about
    model.run(2000)
    assert "NO BUTTONS?" in model.app.screen.about and shows_the_app(model)
    model.tap("DOWN UP")
    assert not model.app.screen.about
    model.start()
    model.tap("UP START")
    model.power_on()
    model.run(9000)
    assert not model.app.screen.about


@pytest.mark.parametrize("held", ["GP0", "GP18", "GP8", "GP14", "GP28"])
def test_any_free_pin_starts_it_and_the_defaults_give_way(model, held):
    wiring = learn(model, held, EIGHT + " GP3 GP3")
    assert buttons_of(wiring) == "GP0 GP1 GP2 GP6 GP3 GP7 GP8 GP18"
    assert not {"BUZZER", "LINK_TX", "LINK_RX"} & set(wiring.pins)


def test_a_needed_button_cant_be_skipped(model, said):
    assert (
        buttons_of(learn(model, "GP0", "GP0 GP0 GP1 GP2 GP3 GP6 GP0 GP1 GP7 GP3 GP3")) == "GP0 GP1 GP2 GP6 GP3 - - GP7"
    )
    assert "PRESS RIGHT THAT ONE IS LEFT" in said[3]


def test_nothing_is_kept_until_the_end_and_after_a_minute_the_game_starts(model):
    before = model.flash[:]
    assert set_up(model, "GP0", EIGHT + " GP1 GP3") and model.flash[:] == before and shows_the_app(model)
    model.start()


def test_a_bad_mapping_is_undone_from_power_on(model):
    learn(model, "GP0", EIGHT + " GP3 GP3")
    wiring = learn(model, "GP1", "GP10 GP11 GP12 GP14 GP13 GP15 GP16 GP17 GP14 GP14")
    assert buttons_of(wiring) == "GP10 GP11 GP12 GP13 GP14 GP15 GP16 GP17" and "BUZZER" in wiring.pins


@pytest.mark.parametrize(("chip", "presses"), [("ssd1306", ""), ("sh1106", "GP2"), ("ssd1306", "GP2 GP2")])
@pytest.mark.parametrize(("turns", "rotation"), [("", 90), ("GP1", 180), ("GP0", 0), ("GP1 GP1", 270)])
def test_either_chip_shows_the_questions_and_can_be_chosen_and_turned(model, chip, presses, turns, rotation):
    model.bus.chip, pictures = Oled(chip), []
    learn(
        model, "GP0", f"{EIGHT} {turns} GP3 {presses} GP3", before_each=lambda: pictures.append(model.bus.chip.pixels())
    )
    assert shows_the_app(model, rotation)
    assert len({str(picture) for picture in pictures[:9]}) == 9 and all(
        80 < sum(map(sum, p)) < 1500 for p in pictures[:9]
    )
    assert all(pictures[-1][0]) and all(row[0] and row[-1] for row in pictures[-1])  # the frame is whole


def test_the_settings_win_where_they_speak(model, said):
    learn(model, "GP0", EIGHT + " GP1 GP3 GP3")
    settings = 'POCKETMINO_LEFT = "GP1"\nPOCKETMINO_ROTATION = 0\nPOCKETMINO_BUZZER = "GP7"\nPOCKETMINO_HOLD = "GP14"'
    assert model.power_on(settings) and shows_the_app(model, 0)
    assert buttons_of(model.app.host._wiring) == "GP1 - GP2 GP6 GP3 - GP14 GP18"
    said.clear()
    wiring = learn(model, "GP0", "GP0 GP2 GP3 GP1 GP14 GP9 GP3 GP3", settings)
    assert buttons_of(wiring) == "GP1 GP0 GP2 - GP3 - GP14 GP9" and "PRESS RIGHT" in said[1]


def test_what_was_learned_for_one_preset_is_nothing_to_another(model):
    learn(model, "GP0", EIGHT + " GP3 GP3")
    model.power_on('POCKETMINO_PRESET = "none"\nPOCKETMINO_SDA = "GP4"\nPOCKETMINO_SCL = "GP5"')
    assert buttons_of(model.app.host._wiring) == "- - - - - - - -"


def test_a_grounded_pin_delays_only_one_start_and_is_forgotten_once_it_is_free(model, said):
    model.set("GP22", True)
    began = model.now
    assert model.power_on() and model.now - began > 9000 and "GP22" in said[0] and shows_the_app(model)
    began = model.now
    assert model.power_on() and model.now - began < 50 and len(said) == 1
    learn(model, "GP0", EIGHT + " GP3 GP3")
    model.set("GP22", False)
    model.power_on()
    learn(model, "GP22", EIGHT + " GP3 GP3")


def test_once_a_game_is_played_a_buzzer_or_a_cable_that_reads_low_starts_nothing(model, said):
    model.power_on()
    model.start()
    model.tap("UP START")
    model.set("GP18", True)
    model.set("GP9", True)
    assert model.power_on() and not said


@pytest.mark.parametrize("way", ["options", "wiring test"])
def test_the_other_ways_in(model, way):
    model.set("B", way == "wiring test")
    model.power_on()
    model.set("B", False)
    model.run(50)
    if way == "options":
        model.tap("UP A UP UP UP A")
    else:
        model.set("A", True)
        model.set("DOWN", True)
        model.run(1100)
        model.set("A", False)
        model.set("DOWN", False)
        model.run(50)
    assert model.app.screen.title == "SET UP?"
    with pytest.raises(Reload):
        model.tap("DOWN A")
    model.set("A", False)
    assert buttons_of(learn(model, "", EIGHT + " GP3 GP3")).startswith("GP0 GP1")


def test_a_store_that_cant_save_says_so_and_plays_as_before(model, said, monkeypatch):
    def fail(*_):
        raise OSError(5)

    monkeypatch.setattr(type(model.flash), "__setitem__", fail)
    assert set_up(model, "GP0", EIGHT + " GP3 GP3") and "NOT SAVING" in said[-1] and not model.reloads


def with_stick(model):
    model.pins["GP26"].volts = model.pins["GP27"].volts = 1.65


@pytest.mark.parametrize(("left", "down"), [(0, 3.3), (3.3, 0)])
def test_a_thumbstick_is_learned_whichever_way_round_it_is(model, said, left, down):
    with_stick(model)
    assert model.power_on() and not said  # at rest it is no held button
    learn(model, "GP2", f"GP27={left} GP26={down} GP2 GP27={left} GP2 GP2 GP2 GP2")
    model.tap("GP2")
    model.run(900)
    game = model.app.screen.game
    x = game.piece.x
    for name, volts in (("GP27", left), ("GP26", 3.3 - down)):
        for level in (volts, 1.65):
            model.pins[name].volts = level
            model.run(30)
        assert game.pieces == 1 if name == "GP26" else game.piece.x == x - 1


@pytest.mark.parametrize(
    ("tilts", "presses"),
    [
        ([(0.2, 0.3), (-0.45, 0.1), (0, 0)], []),
        ([(0.49, 0), (0.51, 0)] * 5 + [(0.3, 0), (0.26, 0)] * 5, [1]),
        ([(-0.7, -0.6), (-0.5, -0.9), (0, 0)], [0]),
        ([(-1, 0), (1, 0), (0, 1), (0, -1)], [0, 1, 2, 3]),
    ],
    ids=["dead zone", "no chatter at its edges", "a slanting push is no hard drop", "all round"],
)
def test_a_thumbstick(model, monkeypatch, tilts, presses):
    with_stick(model)
    model.power_on('POCKETMINO_STICK_X = "A0"\nPOCKETMINO_STICK_Y = "-A1"')
    pressed = []
    monkeypatch.setattr(model.app, "press", pressed.append)
    for right, down in tilts:
        model.pins["A0"].volts, model.pins["A1"].volts = 1.65 * (1 + right), 1.65 * (1 - down)
        model.run(20)
    assert pressed == presses
