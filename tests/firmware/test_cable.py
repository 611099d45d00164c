"""How the title finds another handheld, on model parts."""

import random
import sys

from core import link
from core.app.app import ASLEEP, SLEEP_TICKS
from core.link.connection import Connection
from tests.core.link.wires import End


def labels(model):
    return [item.label for item in model.app.screen.items]


def hear(model, data, ms):
    for _ in range(ms // 50):
        model.cable.deliver(data() if callable(data) else data)
        model.run(50)


def test_link_heads_the_title_while_another_title_is_heard(model):
    model.power_on()
    model.run(600)
    alone = labels(model)
    assert "LINK" not in alone and model.cable.sent.count(link.BEACON) == 3
    hear(model, link.BEACON, 300)
    assert labels(model) == ["LINK", *alone] and model.app.screen.cursor == 0
    model.run(2600)
    assert labels(model) == alone


def test_start_then_waits_for_the_rival(model):
    model.power_on()
    hear(model, link.ANSWER, 600)
    model.tap("START")
    model.cable.sent.clear()
    model.run(300)
    assert model.app.screen.about == "WAITING FOR YOUR RIVAL" and model.cable.sent[1] == link.VERSION


def test_a_cursor_that_was_moved_stays_on_its_item(model):
    model.power_on()
    model.tap("DOWN DOWN")
    chosen = labels(model)[2]
    hear(model, link.BEACON, 600)
    assert labels(model)[model.app.screen.cursor] == chosen


def test_noise_does_nothing(model):
    model.power_on()
    model.tap("DOWN")
    version, chance = model.app.screen.version, random.Random(1)
    hear(model, lambda: chance.randbytes(128), 15_000)
    assert model.app.screen.version == version


def echo(model):
    sent = bytes(model.cable.sent)
    model.cable.sent.clear()
    return sent


def test_tx_wired_to_rx_shows_nothing_even_on_coming_back_to_the_title(model):
    model.power_on()
    for _ in range(3):
        hear(model, lambda: echo(model), 800)
        assert model.app.screen.version == 0
        model.app.show_title()


def test_another_title_is_heard_beside_our_own_echo(model):
    model.power_on()
    hear(model, lambda: echo(model) + link.BEACON + b"12345", 600)
    assert labels(model)[0] == "LINK"


def test_a_waiting_end_answers_the_beacon_and_an_older_title_finds_what_it_looks_for(model):
    model.power_on()
    model.run(100)
    beacon, end = echo(model), End()
    end.deliver(beacon)
    Connection(end, 1).read_frames()
    assert end.sent == link.ANSWER and link.ANSWER in beacon


def test_noise_and_echoes_neither_keep_the_board_awake_nor_wake_it(model):
    model.power_on()
    model.app.idle_ticks, chance = SLEEP_TICKS - 120, random.Random(1)
    hear(model, lambda: echo(model) + chance.randbytes(8), 2500)
    for _ in range(10):
        hear(model, lambda: chance.randbytes(64), 50)
        assert model.app.power == ASLEEP


def test_it_can_be_turned_off(model):
    model.power_on('POCKETMINO_LINK_TX = "none"')
    hear(model, link.BEACON, 600)
    assert not model.cable.sent and "LINK" not in labels(model)


def test_pins_that_make_no_serial_port_are_reported_once_and_the_game_goes_on(model, capsys):
    def refuse(*_, **__):
        raise ValueError("Invalid pins")

    model.power_on()
    sys.modules["busio"].UART = refuse
    model.run(300)
    model.app.show_title()
    model.run(300)
    assert capsys.readouterr().out.count("no link cable: Invalid pins") == 1
    assert model.start().ticks
