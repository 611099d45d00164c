"""A log that isn't whole: what the second copy can give back is put back, and the player hears of the rest."""

from __future__ import annotations

from core.packing import Reader, pack
from core.saves.compaction import Draft, rewrite
from core.saves.log import HEAD_BYTES, MAGIC, SEAL_BYTES, SEAL_KEY, Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

DAMAGED = "damaged"  # a notice. One more follows for each loss: this, a space, and the key if it can be read
_TOLD_KEY = "told"  # the generation, and the place up to which damage has been told
_KNOWN_KEYS = ("best", "game", "totals", "options", "initials", "last", "splits", "puzzles")


def mend(journal: Journal) -> None:
    """Raises OSError if the store can't be read."""
    store = journal.store
    store.lock()  # another program may be halfway through an append, or through mending
    try:
        data, spare_data = store.read(), store.spare()
        journal.log = log = Log(data)
        log.data = store.view(data)
        spare = Log(spare_data)
        if spare.gaps:
            spare = Log()
        if store.size and spare.generation > log.generation and not _same_base(data, spare_data, spare):
            _restore(journal, _values(spare), spare.generation)  # the power was cut in a compaction
        elif store.size:
            _mend_flash(journal, data, spare)
        elif log.gaps or (spare.generation and not data):
            _mend_file(journal, data, spare)
    finally:
        store.unlock()


def _mend_flash(journal: Journal, data: bytes, spare: Log) -> None:
    log = journal.log
    if spare.generation and log.gaps and log.gaps[0][0] < max(log.sealed_length, 1):
        values = _merged(spare, log)
        if values == _values(spare) and log.generation == spare.generation and log.end <= spare.end:
            _restore(journal, values, spare.generation)  # cut in the second half of a compaction
        else:
            _tell(journal, data, _uncovered(data, log, spare), "")
            _restore(journal, values, max(log.generation, spare.generation) + 1)
    elif log.places or log.generation:  # with neither, the bytes are another program's
        # Flash isn't erased just to be rid of a torn record.
        told = Reader(log.get(_TOLD_KEY) or pack((0, 0))).numbers(2)
        untold = [gap for gap in log.gaps if told[0] != log.generation or gap[1] > told[1]]
        if untold and not untold[0][0] and not data.startswith(MAGIC) and not _known_key_at(data, 0):
            untold.pop(0)  # what another program left, before our first save
        if untold:
            _tell(journal, data, untold, "")
            journal.put(_TOLD_KEY, pack((log.generation, log.end)))


def _mend_file(journal: Journal, data: bytes, spare: Log) -> None:
    log = journal.log
    base_is_whole = log.generation and log.gaps and log.gaps[0][0] >= log.sealed_length
    values = _values(log) if base_is_whole else _merged(spare, log)
    generation = max(log.generation, spare.generation) + 1
    gaps = _uncovered(data, log, spare)
    try:
        kept_at = journal.store.set_aside(data)
        rewrite(journal, Draft(values), generation)
    except OSError as error:
        kept_at = ""
        journal.log = Log(Draft(values).to_bytes(generation))
        journal.read_only = True
        journal.fail(error)
    _tell(journal, data, gaps, kept_at)


def _restore(journal: Journal, values: dict[str, bytes], generation: int) -> None:
    """The second copy isn't written: it is all that we have, if the power is cut again."""
    try:
        rewrite(journal, Draft(values), generation)
    except (OSError, RuntimeError) as error:
        journal.fail(error)


def _same_base(data: bytes, spare_data: bytes, spare: Log) -> bool:
    """Whether only the seal is damaged, of a log that began as the second copy."""
    return not Log(data[:SEAL_BYTES]).generation and data[SEAL_BYTES : spare.end] == spare_data[SEAL_BYTES : spare.end]


def _uncovered(data: bytes, log: Log, spare: Log) -> list[tuple[int, int]]:
    """The gaps that the second copy doesn't fill."""
    if spare.generation and log.generation in (0, spare.generation):
        return [(max(start, spare.end), end) for start, end in log.gaps if end > spare.end]
    return [gap for gap in log.gaps if gap != (0, SEAL_BYTES) or _key_at(data, 0) != SEAL_KEY]


def _values(log: Log) -> dict[str, bytes]:
    return _merged(Log(), log)


def _merged(older: Log, newer: Log) -> dict[str, bytes]:
    values = {key: older.get(key) for key in older.places}
    values.update({key: newer.get(key) for key in newer.places})
    return {key: values[key] for key in values if values[key]}


def _tell(journal: Journal, data: bytes, gaps: list[tuple[int, int]], kept_at: str) -> None:
    lost = []
    for start, end in gaps:
        lost.append(_known_key_at(data, start))
        if end - start > 2 * (HEAD_BYTES + int.from_bytes(data[start + 3 : start + HEAD_BYTES], "little")):
            lost.append("")  # more than that one record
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
