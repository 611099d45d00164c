"""A handheld's saves, read and replaced over its console. A backup is a compacted log, like the desktop's saves."""

from __future__ import annotations

from base64 import b64decode, b64encode
from binascii import crc32
from itertools import count
from pathlib import Path

from core.packing import pack
from core.saves import compaction, eviction, scores
from core.saves.log import Log
from core.saves.saved_game_fields import GAME_KEY
from firmware.parts.file_store import MAX_BYTES, write_atomically
from firmware.wiring.keys import ASKED_KEY, JOURNAL_KEY
from sim.board.console import Console
from sim.errors import UserError, read_input

STORE_BYTES = 4096
_PIECE = 144
# Opening the journal finishes a compaction that a power cut broke off. Without the game, nvm is all there is.
_READ = f"""
import binascii, microcontroller
try:
    from core.saves.journal import Journal
    from firmware.parts.storage import board_store
    Journal(board_store(), len)
except ImportError:
    pass
data = bytes(microcontroller.nvm[:{STORE_BYTES}])
print(binascii.crc32(data), binascii.b2a_base64(data).decode())
"""
_WRITE = """
from core.packing import Reader
from core.saves.journal import Journal
from firmware.parts.storage import board_store
assert binascii.crc32(data) == {checksum}, "the cable spoilt the data"
journal, reader = Journal(board_store(), print), Reader(data)
with journal:
    while reader.has_more():
        journal.put(reader.text(), reader.blob())
"""

Values = dict[str, bytes]


def read_board(console: Console) -> Values:
    try:
        checksum, text = console.run(_READ).split()[-2:]
        data = b64decode(text)
        if crc32(data) != int(checksum):
            raise ValueError
    except ValueError:
        raise UserError("the saves were spoilt on their way from the handheld; try again") from None
    return _values_of(Log(data), "the handheld's saves are")


def write_board(console: Console, values: Values, old: Values) -> None:
    """In one save, so a cut leaves the old saves or the new."""
    try:
        console.run("import firmware.parts.storage")
    except UserError:
        raise UserError("this Pocketmino isn't on the handheld: run `pocketmino install` first") from None
    data = b"".join(pack((key, values.get(key, b""))) for key in sorted(old | values))
    console.run("data = b''")
    for at in range(0, len(data), _PIECE):
        console.run(f"data += binascii.a2b_base64({b64encode(data[at : at + _PIECE])!r})")
    said = console.run(_WRITE.format(checksum=crc32(data)))
    if read_board(console) != values:
        raise UserError(f"the handheld didn't take the saves: {said or 'they read back otherwise'}")


def read_file(path: Path) -> Values:
    log = Log(read_input(path, MAX_BYTES))
    values = _values_of(log, f"{path} is")
    if not values:
        raise UserError(f"{path} isn't a backup of Pocketmino's saves")
    if log.gaps:
        raise UserError(f"{path} is damaged or cut short")
    return values


def write_file(path: Path, values: Values) -> Path | None:
    """Whatever else was there is kept under another name, which is returned."""
    data, kept = compaction.CompactedLog(values).to_bytes(), None
    try:
        if path.is_file() and (earlier := read_input(path, MAX_BYTES)) != data:
            names = (path.with_name(f"{path.name}.old{number}") for number in count(1))
            kept = next(name for name in names if not name.exists())
            write_atomically(kept, earlier)
        write_atomically(path, data)
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None
    return kept


def fitted(values: Values, path: Path) -> Values:
    """As a handheld will hold them: if they fill it, it ends kept games, and records their results."""
    log = compaction.CompactedLog(values)
    eviction.evict(log, STORE_BYTES - compaction.RESERVE, MAX_BYTES)
    length, most = log.length(), STORE_BYTES - compaction.MARK_BYTES
    if length > most:
        raise UserError(f"{path} holds {length:,} bytes of saves, and a handheld has room for {most:,}")
    return log.values()


def summary(values: Values) -> str:
    journal = compaction.CompactedLog(values)
    played = dict(zip(scores.TOTALS, scores.totals(journal), strict=True))["games"]
    counts = {"score table": len(journal.keys(scores.TABLE_PREFIX)), "kept game": len(journal.keys(GAME_KEY))}
    return ", ".join(f"{number} {name}{'s' * (number != 1)}" for name, number in counts.items()) + f", {played} played"


def _values_of(log: Log, subject: str) -> Values:
    if log.newer:
        raise UserError(f"{subject} from a newer Pocketmino; upgrade this one")
    # The wiring belongs to one handheld, so a restore leaves it as it is.
    return {key: value for key in log.places if (value := log.get(key)) and key not in (JOURNAL_KEY, ASKED_KEY)}
