"""From a file of fumens, one a line, to the puzzles.txt that a handheld reads."""

from __future__ import annotations

import re
import unicodedata
import zlib
from dataclasses import dataclass
from pathlib import Path

from core.puzzles import GOALS
from core.shapes import KINDS
from sim.board.manifest import digest
from sim.errors import UserError, decode_text, read_input
from sim.files.fumen.codec import decode
from sim.files.fumen.games import chosen_page, warn_of_page_in_link
from sim.files.fumen.pages import EMPTY, WIDTH, BadFumen, Page
from sim.files.fumen.quiz import quiz_in
from sim.library.solver import perfect_clear
from sim.library.solver.tilings import OutOfSteps

FILE = "puzzles.txt"
_MOST_PUZZLES = 50  # a board reads through them all to turn a page
_MOST_BYTES = 1 << 20
_MOST_ROWS = _MOST_PIECES = 20
_SOLVER_STEPS = 300_000
_FIRST_NUMBER, _NUMBERS = 512, 512
_EXTRA = re.compile(rf"(?ai)page (\d{{1,5}})|({'|'.join(GOALS)})(?: clear| (\d\d?))?|([{KINDS}]+)")


@dataclass
class _Puzzle:
    """A starting board, the pieces to play on it, and the goal."""

    page: Page
    pieces: str
    allows_hold: bool
    goal: str = ""
    count: int = 0

    def text(self) -> str:
        """The puzzle as puzzles.txt has it, without the number in front."""
        rows = ["".join("." if cell == EMPTY else "#" for cell in row) for row in self.page.rows]
        return "\n".join([f"{self.goal} {self.count} {self.pieces}" + " hold" * self.allows_hold, *rows, ""])


def puzzles_from(path: Path) -> tuple[bytes, list[str]]:
    """The file for the drive, and a sentence on each puzzle."""
    lines = enumerate(decode_text(read_input(path, _MOST_BYTES), path).split("\n"), 1)
    wanted = [(number, line.strip()) for number, line in lines if line.strip()[:1] not in ("", "#")]
    if not 0 < len(wanted) <= _MOST_PUZZLES:
        raise UserError(f"{path} has {len(wanted)} puzzles; a handheld takes 1 to {_MOST_PUZZLES}, a fumen to a line")
    texts: dict[int, str] = {}
    report = []
    for number, line in wanted:
        try:
            puzzle = _read(line)
        except BadFumen as error:
            raise UserError(f"{path}: line {number}: {error}") from None
        # The saves mark a puzzle as solved by its number, so that comes from its contents and not from its place.
        slot = zlib.crc32(puzzle.text().encode()) % _NUMBERS
        while _FIRST_NUMBER + slot in texts:
            slot = (slot + 1) % _NUMBERS
        texts[_FIRST_NUMBER + slot] = puzzle.text()
        goal = "a perfect clear" if puzzle.goal == "perfect" else f"{puzzle.goal} {puzzle.count}"
        report.append(f"Puzzle {len(texts)}: {goal}, with {puzzle.pieces}.")
    return _signed("".join(f"{key} {text}" for key, text in texts.items()).encode()), report


def is_as_we_wrote_it(data: bytes) -> bool:
    return data == _signed(data.partition(b"\n")[2])


def _signed(body: bytes) -> bytes:
    return f"; {digest(body)}\n".encode() + body


def _read(line: str) -> _Puzzle:
    fumen, *extras = re.split(r"\s#", unicodedata.normalize("NFKC", line))[0].split() or [line]
    pages, page_number, goal, count, given = decode(fumen), 1, "", 0, ""
    rest = " ".join(" ".join(extras).replace(",", " ").split())
    while rest:
        extra = _EXTRA.match(rest)
        if not extra or rest[extra.end() : extra.end() + 1].strip():
            raise BadFumen(f"after the fumen may come `page N`, pieces, and a goal ({', '.join(GOALS)}) with its count")
        if goal and extra[2]:
            raise BadFumen(f"it has two goals, {goal} and {extra[2].lower()}")
        page_number, given = int(extra[1] or page_number), given + (extra[4] or "").upper()
        goal, count = (extra[2].lower(), int(extra[3] or 1)) if extra[2] else (goal, count)
        rest = rest[extra.end() + 1 :]
    page = chosen_page(pages, page_number)
    warn_of_page_in_link(fumen, None if page_number == 1 else page_number)
    quiz = quiz_in(page.comment)
    played = [later for later in pages[page_number - 1 :] if later.piece and later.locks]
    shown = "".join(later.piece.kind for later in played if later.piece)
    pieces = given or (quiz and quiz.held + quiz.queue) or shown or KINDS
    if len(page.rows) > _MOST_ROWS:
        raise BadFumen(f"a puzzle's board has at most {_MOST_ROWS} rows")
    if len(pieces) > _MOST_PIECES:
        raise BadFumen(f"it has {len(pieces)} pieces, and a puzzle at most {_MOST_PIECES}; list some after the fumen")
    puzzle = _Puzzle(page, pieces, len(pieces) > 1, goal, count)
    if not goal:
        puzzle.goal, puzzle.count = (len(played) <= len(pieces) and _goal_shown(page, played)) or _goal_found(puzzle)
    elif goal != "perfect":
        _check_count(puzzle)
    return puzzle


def _check_count(puzzle: _Puzzle) -> None:
    lines = (_cells(puzzle.page) + 4 * len(puzzle.pieces)) // WIDTH
    limits = {"lines": lines, "at-once": 4, "t-spin": 3, "combo": min(lines, len(puzzle.pieces)) - 1}
    most = max(0, min(lines, limits[puzzle.goal]))
    if puzzle.count > most:
        raise BadFumen(f"{puzzle.goal} {puzzle.count} can't be reached: with {puzzle.pieces} the most is {most}")
    if not puzzle.count and puzzle.goal != "t-spin":  # a T-spin needn't clear anything
        raise BadFumen(f"the count of {puzzle.goal} is at least 1")


def _goal_shown(page: Page, played: list[Page]) -> tuple[str, int] | None:
    """What the fumen's own pages achieve, if they clear anything."""
    end = played[-1].following() if played else page
    lines = (_cells(page) + 4 * len(played) - _cells(end)) // WIDTH
    if lines < 1:
        return None
    return ("lines", lines) if end.rows else ("perfect", 1)


def _goal_found(puzzle: _Puzzle) -> tuple[str, int]:
    rows = [sum(1 << x for x, cell in enumerate(row) if cell != EMPTY) for row in reversed(puzzle.page.rows)]
    try:
        return ("perfect" if perfect_clear(rows, puzzle.pieces, _SOLVER_STEPS) else "lines"), 1
    except OutOfSteps:
        return "lines", 1


def _cells(page: Page) -> int:
    return sum(WIDTH - row.count(EMPTY) for row in page.rows)
