"""Saves an untimed game every few lines, so that the player can simply switch the handheld off."""

from __future__ import annotations

from binascii import crc32

from core import catalog
from core.packing import Writer, pack
from core.replay import snapshot
from core.saves import log
from core.saves.saved_game_fields import game_key, is_in_format_1, write_figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.autosave import Autosave

LINES = 7  # at worst six lines are unsaved and four more are cleared, so Continue is at most ten behind
UNPROTECTED_ROOM = 1024  # bytes of the log are left free for scores, where there is no second copy
_STATE_BYTES = 224  # enough for a high stack; for a larger game the buffer grows


class Checkpoints:
    """Takes a game's checkpoints, each in two ticks so that neither is slow.

    The first tick writes the game into a record that was prepared beforehand. The second appends that to the log.
    """

    def __init__(self, autosave: Autosave) -> None:
        """Each step imports code that isn't needed again soon, and that can be unloaded before the next."""
        app, game = autosave.app, autosave.recorder.game
        self._journal, self._game = app.journal, game
        self._key, self._ranking = game_key(autosave.ticket), catalog.ranking(game.setup.mode)
        self._lines = game.lines
        self._waiting = False  # whether the record is filled in, and has yet to be saved
        if is_in_format_1(app.journal, autosave.ticket):  # move it to its new key, or it would become two games
            autosave.keep()
        self._prepare_record(autosave)
        app.host.before_loading()
        self._has_backup = app.journal.store.backup_writer() is not None
        if self._has_backup and not app.journal.get(self._key):
            app.host.before_loading()
            from core.saves.compaction import is_crowded

            if is_crowded(app.journal):  # compact now, because eviction is too slow for the middle of a game
                app.journal.needs_compaction = True

    def _prepare_record(self, autosave: Autosave) -> None:
        from core.saves.progress import heading

        known = heading(self._journal, autosave.ticket, autosave.chosen_seed, autosave.encoded_setup())
        start = log.MAGIC + bytes((log.VERSION, 0, 0, 0)) + pack((self._key,))
        self._value_at = len(start) + 2  # the value follows its length, which always takes two bytes here
        self._state_at = self._value_at + len(known)
        self._writer = Writer(bytearray(start + bytes(2) + known + bytes(_STATE_BYTES)))

    def is_ours(self) -> bool:
        """On a handheld, no other program can take the game over."""
        return True

    def paused(self) -> None:
        self._lines, self._waiting = self._game.lines, False

    def tick(self) -> None:
        if not self._waiting and self._game.lines < self._lines + LINES:
            return
        try:
            if self._waiting:
                self._waiting = False
                self._save()
            elif not self._game.over:
                self._lines = self._game.lines
                self._writer.size = self._state_at
                write_figures(self._game, self._ranking, self._writer)
                snapshot.write(self._game, self._writer)
                self._waiting = True
        except MemoryError:
            self._lines -= LINES - 1  # try again at the next clear
        except (OSError, RuntimeError) as error:
            self._journal.fail(error)

    def _save(self) -> None:
        journal, store = self._journal, self._journal.store
        if journal.failing:
            return
        record, end = self._record(), journal.log.end
        if store.is_shared:
            journal.hurried = True
            with journal:
                journal.put(self._key, bytes(record[self._value_at : -log.CHECK_BYTES]))
        elif end + len(record) + (0 if self._has_backup else UNPROTECTED_ROOM) <= store.size:
            journal.append(record)
            journal.log.places[self._key] = end
            journal.unsaved.pop(self._key, None)  # an older save of this game may be waiting, and must not replace it
        elif self._has_backup:
            journal.unsaved[self._key] = bytes(record[self._value_at : -log.CHECK_BYTES])
            journal.needs_compaction = journal.hurried = True

    def _record(self) -> memoryview:
        """Complete the record in place, with its two lengths and its checksum."""
        buffer, size = self._writer.buffer, self._writer.size
        while len(buffer) < size + log.CHECK_BYTES:
            buffer.append(0)
        body, value = size - log.HEAD_BYTES, (size - self._value_at) << 1
        buffer[3], buffer[4] = body & 255, body >> 8
        buffer[self._value_at - 2], buffer[self._value_at - 1] = value & 127 | 128, value >> 7
        record = memoryview(buffer)[: size + log.CHECK_BYTES]
        record[size:] = crc32(record[:size]).to_bytes(log.CHECK_BYTES, "little")
        return record
