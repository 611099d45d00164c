"""The power fails between the flash operations of a save. The benchmark's `rig_cuts` tries every one."""

import pytest

from core.replay.playback import Playback
from core.saves.compaction import CompactedLog
from core.saves.log import Log
from tests.benchmark.saves import one_clear_from_a_checkpoint
from tests.helpers import ROOT, game_after
from tests.rig.full_store import full_nvm
from tests.rig.handheld import at_title, choose, kept_game, preset_flash, start_game, wait_ready, wired_as, with_game
from tests.rig.images import PICO_9, PICO_10, PICO_W, with_nvm
from tests.rig.power_cuts import (
    REWRITE_STEPS,
    about_to_compact,
    pause,
    power_on,
    sweep,
    values_in,
    with_a_new_best,
    with_room,
)
from tests.rig.spare_file import SpareFile

pytestmark = pytest.mark.rig


def test_a_cut_in_an_append_leaves_the_previous_save_or_the_new_one(flash):
    before = with_room(with_game(flash, game_after("hard hard")), 4096 - 500)  # the save spans two pages
    after, steps = pause(before, True)
    assert [step[1] for step in steps] == ["program", "program"]
    old, new = kept_game(before).origin, kept_game(after).origin
    cut = [pause(before, True, steps)[0] for steps in range(3)]
    assert old != new and [kept_game(flash).origin for flash in cut] == [old, old, new]


@pytest.mark.parametrize(("image", "usb"), [(PICO_9, False), (PICO_10, True), (PICO_W, False)], indirect=["image"])
def test_a_cut_in_a_compaction_and_another_in_its_recovery_lose_nothing(flash, usb):
    assert sweep(with_a_new_best(SpareFile(flash)), usb, [3, 18]) == 3


def test_one_cut_in_a_compaction(flash):
    """At the worst moment: the second copy is the start of the new log and the rest of the old, and looks whole."""
    spare = SpareFile(flash).written_twice()
    before = with_a_new_best(spare)
    cut, _ = pause(before, True, REWRITE_STEPS)
    mixture = Log(cut[spare.sector() :][:4088])
    assert mixture.generation == 2 and not mixture.gaps and b"NEW" not in mixture.data
    recovered, reached = power_on(cut, True)
    assert reached and values_in(recovered) == values_in(before)


def spoilt(flash, offset, new):
    """With these bytes in spare.bin's entry in its folder."""
    at = flash.index(b"SPARE   BIN") + offset
    return flash[:at] + new + flash[at + len(new) :]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda flash: spoilt(flash, 0, b"\xe5"), "is missing"),
        (lambda flash: spoilt(flash, 11, b"\x01"), "is read-only"),
        (lambda flash: spoilt(flash, 28, b"\x00\x10"), "is cut short"),
        (lambda flash: SpareFile(flash).in_pieces().flash, "is in pieces"),
    ],
    ids=["missing", "read-only", "cut short", "in pieces"],
)
def test_the_console_says_once_that_there_is_no_second_copy(flash, spoil, words):
    with at_title(spoil(flash)) as pico:
        assert (words in pico.serial) == (words != "is in pieces")
        start_game(pico)
        assert pico.serial.count("no second copy") == 1 and words in pico.serial


def test_a_copy_by_hand_has_the_second_copy_too(image):
    before = about_to_compact(image, source=True)
    recovered, _ = power_on(pause(before, False, 19)[0], False)
    assert values_in(recovered) == values_in(pause(before, False)[0])


def test_a_file_that_isnt_ours_is_never_written(image):
    before = about_to_compact(image)
    at = before.rindex((ROOT / "firmware/spare.bin").read_bytes()[:512])
    after, steps = pause(before[:at] + b"Someone else's" + before[at + 14 :], True)
    assert len(steps) == 17 and kept_game(after).ticks > kept_game(before).ticks


def test_another_boards_second_copy_is_left_alone(image):
    after, steps = pause(about_to_compact(image), True)
    end = steps[0][2] + 4096
    other = with_nvm(after[: end - 8] + b"other id" + after[end:], b"")
    assert values_in(power_on(other, True)[0]) == {}
    assert values_in(power_on(with_nvm(after, b""), True)[0]) == values_in(after)


def test_an_idle_board_writes_nothing_however_full(image):
    with at_title(about_to_compact(image)) as pico:
        for button in "down down a b".split():
            choose(pico, button)
        assert not pico.flash_steps


def test_after_a_switch_off_the_game_goes_on_from_its_checkpoint(image):
    with one_clear_from_a_checkpoint(image, room=20) as pico:
        pico.tap("up", 40, 1000)
        flash = pico.flash()
    assert len(pico.flash_steps) == 34 and Playback(kept_game(flash)).game.lines == 8


@pytest.mark.parametrize("image", [PICO_10], indirect=True)
@pytest.mark.parametrize(("preset", "source"), [("pico", False), ("pico", True), ("pico-lcd-1.3", False)])
def test_there_is_memory_to_recover_the_fullest_saves_from_a_cut_near_the_end(image, preset, source):
    """That needs the most: the torn log, the second copy and the values of both are all in memory."""
    values = values_in(with_nvm(preset_flash(preset, image, source), full_nvm()))
    log = CompactedLog(values | {"zz": bytes(4000 - CompactedLog(values).length())}).to_bytes()
    flash = with_nvm(SpareFile(preset_flash(preset, image, source)).holding(log), log[:3840])
    with wired_as(preset, flash) as pico:
        wait_ready(pico)
        assert values_in(pico.flash()) == values_in(with_nvm(flash, log)) and "damaged" not in pico.serial
