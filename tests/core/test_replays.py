import json
import random
from binascii import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalog import Setup
from core.game import Game
from core.packing import Reader, pack
from core.recorder import MAX_TICKS, Recorder
from core.replay import decoding, encoding
from core.replay.playback import Playback
from core.replay.restoring import restore
from core.replay.snapshot import capture
from sim.board.simulator import Simulator
from sim.views.stills import staged, terminal_text
from tests.helpers import FORMAT_1, game_after, json_of

FIXTURES = sorted(FORMAT_1.glob("*.pmr"))
SAMPLE = decoding.from_line((FORMAT_1 / "modern-marathon.pmr").read_text("utf-8")).to_bytes()


def sealed(data):
    return data + crc32(data).to_bytes(4, "little")


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_format_1_plays_to_the_same_result(path, capsys):
    expected = json.loads((FORMAT_1 / "results.json").read_text("utf-8"))[path.stem]
    played = json_of(capsys, "replay", path, "--json")
    assert {key: played[key] for key in expected} == expected


@given(st.lists(st.integers(-(2**60), 2**60)), st.text(), st.binary())
def test_packing_comes_back(numbers, text, blob):
    reader = Reader(pack([*numbers, text, blob]))
    assert (reader.numbers(len(numbers)), reader.text(), reader.blob(), reader.has_more()) == (
        numbers,
        text,
        blob,
        False,
    )


def test_a_press_takes_a_byte_and_a_full_buffer_is_reported():
    game = Game(Setup())
    game.begin()
    recorder = Recorder(game, bytearray(4))
    for _ in range(4):
        recorder.press(4)
        recorder.release(4)
    assert (recorder.size, recorder.outgrown()) == (4, False)
    recorder.press(4)
    assert recorder.outgrown() and game.piece.shape.state == 1


def test_every_truncation_and_every_changed_byte_is_refused():
    for at in range(len(SAMPLE)):
        for data in (SAMPLE[:at], SAMPLE[:at] + bytes([SAMPLE[at] ^ 0x10]) + SAMPLE[at + 1 :]):
            with pytest.raises(ValueError, match="damaged|newer"):
                decoding.from_bytes(data)


def test_a_newer_format_is_named():
    with pytest.raises(ValueError, match="format 4, from a newer"):
        decoding.from_bytes(sealed(b"PMR\x04" + SAMPLE[4:-4]))


def test_an_endless_wait_is_refused():
    with pytest.raises(ValueError, match="too long"):
        decoding.from_bytes(encoding.Replay(Setup(mode="zen"), MAX_TICKS + 1, b"", b"").to_bytes())


def plays_or_is_refused(data):
    """True if it plays. Anything but ValueError from the decoder, or any error later, fails the test."""
    try:
        playback = Playback(decoding.from_bytes(data))
    except ValueError:
        return False
    for _ in range(200):
        playback.tick()
    app = staged(playback.game)
    return bool(terminal_text(app) and Simulator(app).pixels())


@settings(max_examples=300)
@given(st.binary(max_size=60))
def test_noise_with_a_right_checksum_is_refused(noise):
    assert not plays_or_is_refused(sealed(b"PMR\x01" + noise))


@pytest.mark.parametrize("path", [path for path in FIXTURES if "continued" in path.stem], ids=lambda path: path.stem)
def test_a_tampered_snapshot_plays_or_is_refused(path):
    replay = decoding.from_line(path.read_text("utf-8"))
    reader, numbers = Reader(replay.origin), []
    while reader.has_more():
        numbers.append(reader.number())
    dice, outcomes = random.Random(1), set()
    for _ in range(120):
        changed = list(numbers)
        for _ in range(dice.randint(1, 2)):
            changed[dice.randrange(len(changed))] = dice.choice(
                [-1, 0, 1, 2, 3, 5, 9, 18, 39, 127, 255, 1023, 2**29, 2**49]
            )
        outcomes.add(
            plays_or_is_refused(encoding.Replay(replay.setup, replay.ticks, pack(changed), replay.events).to_bytes())
        )
    assert outcomes == {True, False}


def test_a_snapshot_with_a_piece_in_the_air_at_instant_fall_is_refused():
    game = game_after()
    game.set_level(20)
    with pytest.raises(ValueError, match="snapshot is damaged"):
        restore(Game(game.setup), capture(game))
