"""What is saved as a handheld stops or sleeps, and what follows a store's failure."""

import pytest

from core.saves import compaction
from core.saves.journal import Journal, Store
from tests.core.saves.flash import Flash, contents, cuts, opened, save
from tests.core.saves.stores import filled, full_tables, player_on


def refuse(*_):
    raise RuntimeError("Unable to write to nvm.")


@pytest.mark.parametrize("leave", [lambda player: player.wait(4000), lambda player: player.app.keep()])
def test_an_option_is_saved_though_its_menu_is_never_left(leave):
    player = player_on(flash := Flash())
    player.choose("OPTIONS", "GHOST")
    leave(player)
    assert player_on(flash).app.options.ghost == 0


def test_a_save_that_has_to_erase_is_made_before_the_program_stops():
    player = player_on(flash := filled(full_tables(), 20))
    player.start(mode="sprint")
    player.tap("UP")
    player.app.keep()
    assert flash.erases == 1 and player_on(flash).labels()[0] == "CONTINUE"


def test_a_failed_save_is_tried_again_as_the_board_falls_asleep(monkeypatch):
    journal = opened(flash := Flash())
    with monkeypatch.context() as patch:
        patch.setattr(journal.store, "write", refuse)
        save(journal, a=b"waits")
        journal.log.end = 0  # so that it isn't for want of room
    journal.tidy()
    assert contents(flash) == {"a": b"waits"} and not journal.failing


def test_a_log_that_stays_nearly_full_isnt_erased_at_every_sleep():
    journal = opened(flash := Flash())
    save(journal, a=bytes(3700))
    compaction.compact(journal)
    flash.erases = 0
    opened(flash).tidy()
    assert flash.erases == 0


def test_after_half_a_write_the_next_save_can_still_be_cut_anywhere():
    def fail_and_save(flash):
        def half(at, record):
            flash.data[at : at + 9] = record[:9]
            refuse()

        journal = opened(flash)
        journal.store.write = half
        save(journal, b=b"fails")
        del journal.store.write
        save(journal, c=b"next")

    save(opened(flash := Flash()), a=b"kept")
    found = [contents(cut) for cut in cuts(flash, fail_and_save, ["none"], [False])]
    assert all(state.get("a") == b"kept" for state in found) and len(found[-1]) == 3


def test_saves_that_cant_be_read_are_not_replaced():
    class Unreadable(Store):
        def read(self):
            raise OSError("permission denied")

    store, warnings = Unreadable(), []
    store.replace(b"a year of scores")
    save(Journal(store, warnings.append), a=b"new")
    assert Store.read(store) == b"a year of scores" and "nothing will be saved" in warnings[0]


def test_other_programs_are_kept_out_from_the_reading_to_the_writing(monkeypatch):
    journal, steps = Journal(Store(), print), []
    for name in ("lock", "read", "replace", "unlock"):
        monkeypatch.setattr(journal.store, name, lambda *_, name=name: steps.append(name) or b"")
    save(journal, a=b"1")
    assert steps[:3] == ["lock", "read", "replace"] and steps[-1] == "unlock"
