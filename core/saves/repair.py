"""Mends a log that isn't whole. What the second copy can give back is put back, and the player hears of the rest."""

from __future__ import annotations

from core.packing import Reader, pack
from core.saves.compaction import SEALS_BYTES, CompactedLog, second_seal
from core.saves.log import HEAD_BYTES, MAGIC, SEAL_BYTES, SEAL_KEY, Log, pairs, record_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

DAMAGED = "damaged"  # This notice is followed by one for each loss: the same word, a space, and the key if it is known.
_TOLD_KEY = "told"  # holds the generation, and the place in the log up to which the player has heard of damage
_KNOWN_KEYS = ("best", "game", "totals", "options", "initials", "last", "splits", "puzzles")


def newest_backup(copies: list[bytes]) -> Log:
    """The latest of these second copies that isn't torn. With none, the log is empty, and its generation is 0."""
    for data in sorted(copies, reverse=True):  # a seal has its generation's highest byte first
        backup = Log(data)
        if not backup.gaps and (not _has_second_seal(backup) or data[SEAL_BYTES:SEALS_BYTES] == second_seal(backup)):
            return backup
    return Log()


def repair_flash(journal: Journal, copies: list[bytes]) -> None:
    log, backup, data = journal.log, newest_backup(copies), journal.store.read()
    if backup.generation <= log.generation or _lacks_only_its_seal(data, log, backup):
        _repair_damage(journal, data, backup)
    elif _has_second_seal(backup) or not _is_safer_than(log, backup, data):
        _restore(journal, backup)  # the power was cut in a compaction
    else:
        _repair_damage(journal, data, Log())
        # The next save compacts, and so replaces the doubtful copy before the log has anything new to lose to it.
        journal.log.generation, journal.log.end = backup.generation, journal.store.size


def _has_second_seal(backup: Log) -> bool:
    """Older releases wrote none, so their second copy may be the start of one compaction and the rest of another."""
    return SEAL_KEY in pairs(record_at(backup.data, SEAL_BYTES))


def _is_safer_than(log: Log, backup: Log, data: bytes) -> bool:
    """Whether a log is whole, or has replaced a value that this later second copy would bring back."""
    if not log.gaps:
        return bool(log.places)
    base = Log(data[: log.sealed_length])
    return any([backup.get(key) == base.get(key) != log.get(key) for key in base.places])


def _lacks_only_its_seal(data: bytes, log: Log, backup: Log) -> bool:
    """Whether the log began as this second copy, and only seems older because its seal is damaged."""
    return not log.generation and data[SEAL_BYTES : backup.end] == backup.data[SEAL_BYTES : backup.end]


def _repair_damage(journal: Journal, data: bytes, backup: Log) -> None:
    log = journal.log
    if backup.generation and log.gaps and log.gaps[0][0] < max(log.sealed_length, 1):
        values = merged(backup, log)
        if values == merged(backup, Log()) and log.generation == backup.generation and log.end <= backup.end:
            _restore(journal, backup)  # the power was cut in the second half of a compaction
        else:
            tell(journal, data, unfilled_gaps(data, log, backup))
            _restore(journal, Log(CompactedLog(values, max(log.generation, backup.generation) + 1).to_bytes()))
    elif log.places or log.generation:  # with neither, the bytes are another program's
        # Flash isn't erased just to be rid of a torn record, so we note how much of the damage has been told.
        generation, told_up_to = Reader(log.get(_TOLD_KEY) or pack((0, 0))).numbers(2)
        untold = [gap for gap in log.gaps if generation != log.generation or gap[1] > told_up_to]
        if untold and not untold[0][0] and not data.startswith(MAGIC) and not _known_key_at(data, 0):
            untold.pop(0)  # another program left these bytes, before our first save
        if untold:
            tell(journal, data, untold)
            journal.put(_TOLD_KEY, pack((log.generation, log.end)))


def _restore(journal: Journal, log: Log) -> None:
    """Write this log to the store. The second copy is left alone: it is all that we have if the power is cut again."""
    store = journal.store
    try:
        if log.end > store.size:
            raise OSError("the store is full")
        store.replace(bytes(log.data[: log.end]))
    except (OSError, RuntimeError) as error:
        journal.unsaved = merged(log, Log())  # the values stay in memory until a compaction gets through
        log.places, log.end = {}, store.size
        journal.fail(error)
    journal.log, log.data = log, journal.log.data


def unfilled_gaps(data: bytes, log: Log, backup: Log) -> list[tuple[int, int]]:
    """The gaps in the log that held values which the second copy doesn't have."""
    if backup.generation and log.generation in (0, backup.generation):
        return [(max(start, backup.end), end) for start, end in log.gaps if end > backup.end]
    return [(start, end) for start, end in log.gaps if end > SEALS_BYTES or _key_at(data, start) != SEAL_KEY]


def merged(older: Log, newer: Log) -> dict[str, bytes]:
    values = {key: older.get(key) for key in older.places}
    values.update({key: newer.get(key) for key in newer.places})
    return {key: values[key] for key in values if values[key]}


def tell(journal: Journal, data: bytes, gaps: list[tuple[int, int]], kept_at: str = "") -> None:
    """Leave notices for the title, and warn of what was lost in these gaps."""
    lost = []
    for start, end in gaps:
        lost.append(_known_key_at(data, start))
        if end - start > 2 * (HEAD_BYTES + int.from_bytes(data[start + 3 : start + HEAD_BYTES], "little")):
            lost.append("")  # the gap is so long that it held more than that one record
    lost = sorted(set(lost))
    journal.notices += [DAMAGED] + [f"{DAMAGED} {key}" for key in lost]
    names = ", ".join([key or "a save that can't be named" for key in lost])
    outcome = f"lost: {names}" if lost else "the second copy has restored them"
    journal.warn(f"the saves were damaged; {outcome}" + (f". The damaged file is kept as {kept_at}" if kept_at else ""))


def _known_key_at(data: bytes, record: int) -> str:
    key = _key_at(data, record)
    return key if key.split(" ")[0] in _KNOWN_KEYS else ""


def _key_at(data: bytes, record: int) -> str:
    try:
        return Reader(data[record : record + 64], HEAD_BYTES).text()
    except ValueError:
        return ""
