"""A board whose next save must compact, and what is left when its power is cut on the way."""

from core.saves import scores
from core.saves.compaction import CompactedLog
from core.saves.journal import Journal
from tests.core.saves.flash import Flash, opened, saved
from tests.core.saves.stores import RANKED, filled
from tests.helpers import game_after
from tests.rig.full_store import full_store
from tests.rig.handheld import expect_no_crash, installed_flash, saves_in, screen_of, settle, start_game, with_game
from tests.rig.heap import Heap
from tests.rig.images import NVM_SIZE, drive_start, nvm_in, with_nvm
from tests.rig.pico import Pico
from tests.rig.spare_file import SpareFile

REWRITE_STEPS = 17  # of a sector: an erase, and sixteen pages
COMPACTION_STEPS = 2 * REWRITE_STEPS


def with_room(flash, room):
    return with_nvm(flash, filled(Flash(data=nvm_in(flash)), room).data)


def about_to_compact(image, game=None, source=False):
    flash = with_game(installed_flash(image, source), game or game_after("hard"), full_store(paused=False))
    return with_room(flash, 20)


def with_a_new_best(spare):
    """A board that is about to compact, with the last table changed since the compaction that its second copy holds.

    No record before that table changes its length, so a mixture of the two compactions has no broken record.
    """
    older = values_in(with_game(spare.flash, game_after("hard"), full_store(paused=False))) | {"zz": bytes(200)}
    log = CompactedLog(older).to_bytes()
    journal = opened(nvm := Flash(data=log))
    with journal:
        entries = scores.table(journal, *max(RANKED))
        entries[0].initials = "NEW"
        scores.put_table(journal, *max(RANKED), entries)
        journal.put("zz", b"")
    return with_room(with_nvm(spare.holding(log), nvm.data), 20)


def values_in(flash):
    """In nvm alone."""
    return saved(Journal(saves_in(flash), lambda message: None))


def reach_title(pico):
    """With no help from the console, which a battery hasn't got. False if the power went first."""
    pico.run(1800)
    started = pico.run_until(
        lambda: pico.wire_bytes > 1024 and next(Heap(pico, False).instances("Title"), None), 6000, 200
    )
    if pico.powered:
        assert started, pico.serial[-1500:]
        settle(pico)
        assert screen_of(pico).kind == "Title"
    return pico.powered


def pause(flash, usb, cut_after=None):
    """The flash and its steps, after a piece is dropped and the game paused."""
    with Pico(flash, usb=usb) as pico:
        assert reach_title(pico) and not pico.flash_steps
        start_game(pico)
        pico.tap("up")
        if cut_after is not None:
            pico.cut_power_after(cut_after)
        pico.tap("start", 40, 600)
        expect_no_crash(pico)
        return pico.flash(), pico.flash_steps


def power_on(flash, usb, cut_after=None):
    """The flash afterwards, and whether the title was reached."""
    with Pico(flash, usb=usb) as pico:
        if cut_after is not None:
            pico.cut_power_after(cut_after)
        reached = reach_title(pico)
        return pico.flash(), reached


def sweep(before, usb, steps, writes=1):
    """Cuts a compaction after each of these numbers of steps, and its recovery too. Returns the number of cuts.

    The drive is expected to write the second copy `writes` times.
    """
    before, _ = power_on(before, usb)  # in which CircuitPython may write boot_out.txt
    after, done = pause(before, usb)
    erased = [address for _, kind, address in done if kind == "erase"]
    assert erased == [SpareFile(before).sector()] * writes + [drive_start(before) - NVM_SIZE], erased
    assert len(done) == len(erased) * REWRITE_STEPS
    assert values_in(before) != values_in(after) and len(values_in(after)) > 18
    first_write = pause(before, usb, REWRITE_STEPS)[0]
    assert writes > 1 or first_write == _after_steps(before, after, done[:REWRITE_STEPS])
    made = 0
    for step in steps:
        flash = _after_steps(before, first_write, done[: min(step, REWRITE_STEPS)])
        flash = _after_steps(flash, after, done[REWRITE_STEPS:step])
        flash, reached = power_on(flash, usb, 1 + step * 5 % (REWRITE_STEPS - 1))
        made += 1 + (not reached)
        if not reached:
            flash, reached = power_on(flash, usb)
        assert reached and values_in(flash) in (values_in(before), values_in(after)), step
        assert values_in(flash) == values_in(after) or step < writes * REWRITE_STEPS, step
        assert _without(flash, erased) == _without(before, erased), step
    return made


def _after_steps(before, after, steps):
    """What a cut after these steps leaves, without playing up to it again. `sweep` checks one against a real cut."""
    flash = bytearray(before)
    for _, kind, at in steps:
        new = b"\xff" * NVM_SIZE if kind == "erase" else after[at : at + 256]
        flash[at : at + len(new)] = new
    return bytes(flash)


def _without(flash, sectors):
    rest = bytearray(flash)
    for start in sectors:
        rest[start : start + NVM_SIZE] = bytes(NVM_SIZE)
    return rest
