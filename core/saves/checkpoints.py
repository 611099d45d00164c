"""Keeps an untimed game as it is played, so that switching off is a way to stop."""

from __future__ import annotations

from binascii import crc32

from core import catalog
from core.loader import load
from core.packing import Writer, pack
from core.replay import snapshot
from core.saves import log
from core.saves.kept_fields import game_key, is_in_format_1, write_figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.keeper import Keeper

LINES = 7  # six unsaved lines and a clear of four are ten
UNPROTECTED_ROOM = 1024  # of the log is left to scores, where compacting it is a risk
_STATE_BYTES = 224  # a high stack fits; for a larger one the buffer grows


class Checkpoints:
    """One tick writes the game into a record that is ready but for that; the next writes the record to flash."""

    def __init__(self, keeper: Keeper) -> None:
        """What is loaded by name here isn't needed again soon, and isn't held on to."""
        journal, game = keeper.app.journal, keeper.recorder.game
        self._journal, self._game = journal, game
        self._key, self._ranking = game_key(keeper.ticket), catalog.ranking(game.setup.mode)
        self._lines = game.lines
        self._waiting = False
        if is_in_format_1(journal, keeper.ticket):  # a checkpoint would be a second game
            keeper.keep()
        heading = load("core.saves.progress", "heading")(
            journal, keeper.recorder, keeper.ticket, False, keeper.chosen_seed
        )
        start = log.MAGIC + bytes((log.VERSION, 0, 0, 0)) + pack((self._key,))
        self._value_at = len(start) + 2  # after its length, which always takes two bytes here
        self._state_at = self._value_at + len(heading)
        self._writer = Writer(bytearray(start + bytes(2) + heading + bytes(_STATE_BYTES)))
        self._has_backup = journal.store.backup_writer() is not None
        if self._has_backup and not journal.get(self._key) and load("core.saves.compaction", "is_crowded")(journal):
            journal.needs_compaction = True  # making room is too slow for the middle of the game

    def is_ours(self) -> bool:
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
            self._lines -= LINES - 1  # again at the next clear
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
        buffer, size = self._writer.buffer, self._writer.size
        while len(buffer) < size + log.CHECK_BYTES:
            buffer.append(0)
        body, value = size - log.HEAD_BYTES, (size - self._value_at) << 1
        buffer[3], buffer[4] = body & 255, body >> 8
        buffer[self._value_at - 2], buffer[self._value_at - 1] = value & 127 | 128, value >> 7
        record = memoryview(buffer)[: size + log.CHECK_BYTES]
        record[size:] = crc32(record[:size]).to_bytes(log.CHECK_BYTES, "little")
        return record
