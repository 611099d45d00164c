"""Pages to text and back. Version 115 is written; 110 is read too.

The text is numbers in base 64, least digit first. For each page in turn:

    board    runs of cells that differ alike from what the page before left, from the top left: 2 digits a run.
             One run of no difference is followed by a digit: for how many more pages the board is left out.
    action   3 digits: the piece, its place and five flags.
    comment  if a flag says so: 2 digits of length, then 5 for each four characters, after JavaScript's escape().
"""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Iterator
from itertools import groupby

from core.rules.modern import RULES
from core.shapes import STATES, Shape
from sim.files.fumen.pages import EMPTY_ROW, HEIGHT, WIDTH, BadFumen, Page, Piece, trimmed
from sim.files.fumen.pasted import MAX_CHARACTERS, fumen_in
from sim.files.fumen.quiz import next_comment

MAX_PAGES = 20_000
_HEIGHTS = {115: HEIGHT, 110: 21}
_PREFIX = "v115@"
_LINE = 47  # a "?" is written after every so many characters
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_CELLS = ".ILOZTJSX"
_STATES = "2R0L"
_NO_CHANGE = 8
_RISES, _MIRRORS, _COLOURED, _COMMENTED, _UNLOCKED = 1, 2, 4, 8, 16
_LETTERS = 96  # the size of a comment's alphabet, which starts at the space
_MAX_COMMENT = 4095
_SHAPES = {(shape.kind, STATES[shape.state]): shape for shape in RULES.shapes}


def decode(text: str) -> list[Page]:
    """Read the pages of a fumen string or link, as it was pasted. Raises BadFumen."""
    version, data, is_spaced = fumen_in(text)
    if version not in _HEIGHTS:
        raise BadFumen(f"it is in version {version}, and only 115 and 110 can be read")
    reader = _Reader(data, _HEIGHTS[version])
    pages: list[Page] = []
    while not pages or reader.has_more():
        if len(pages) == MAX_PAGES:
            raise BadFumen(f"it has too many pages: the limit is {MAX_PAGES:,}")
        try:
            pages.append(reader.page(pages[-1] if pages else Page()))
        except BadFumen as error:
            advice = "; if words follow the fumen, leave them out" if is_spaced and pages else ""
            raise BadFumen(f"page {len(pages) + 1} {error}{advice}") from None
    return pages


def encode(pages: Iterable[Page]) -> str:
    """Write pages as a fumen string. Raises BadFumen if `decode` would refuse it as too large."""
    digits: list[str] = []
    before, repeats_at = Page(), None
    for number, page in enumerate(pages):
        if number == MAX_PAGES:
            raise BadFumen(f"it would have too many pages: the limit is {MAX_PAGES:,}")
        expected, board = _board(before.following(), HEIGHT), _board(page, HEIGHT)
        if board == expected and repeats_at is not None and digits[repeats_at] != _DIGITS[-1]:
            digits[repeats_at] = _DIGITS[_VALUES[digits[repeats_at]] + 1]
        else:
            digits += _runs(expected, board)
            repeats_at = len(digits) if board == expected else None
            digits += _written(0, 1) * (board == expected)
        commented = page.comment != _comment_after(before)
        digits += _written(_action(page, commented, is_first=not number), 3)
        digits += _comment(page.comment) if commented else ""
        before = page
    text = _PREFIX + "".join(digits)
    text = "?".join(text[at : at + _LINE] for at in range(0, len(text), _LINE))
    if len(text) > MAX_CHARACTERS:
        raise BadFumen(f"it would be too long: the limit is {MAX_CHARACTERS:,} characters")
    return text


class _Reader:
    """Decodes one page after another. Its error messages are worded to follow "page N"."""

    def __init__(self, data: str, height: int) -> None:
        self._data, self._at, self._height = data, 0, height
        self._size = (height + 1) * WIDTH
        self._repeats = 0

    def has_more(self) -> bool:
        return self._at < len(self._data)

    def page(self, before: Page) -> Page:
        page = before.following()
        if self._repeats:
            self._repeats -= 1
        else:
            page = self._changed(page)
        rest, kind = divmod(self._number(3), 8)
        rest, state = divmod(rest, 4)
        flags, place = divmod(rest, self._size)
        return page._replace(
            piece=self._piece(_SHAPES[_CELLS[kind], _STATES[state]], place) if kind else None,
            comment=self._comment() if flags & _COMMENTED else _comment_after(before),
            locks=not flags & _UNLOCKED,
            rises=bool(flags & _RISES),
            mirrors=bool(flags & _MIRRORS),
        )

    def _changed(self, page: Page) -> Page:
        old, new = _board(page, self._height), ""
        while len(new) < self._size:
            change, more = divmod(self._number(2), self._size)
            run = old[len(new) : len(new) + more + 1]
            cells = [_CELLS.index(cell) + change - _NO_CHANGE for cell in set(run)]
            if len(run) <= more or min(cells) < 0 or max(cells) >= len(_CELLS):
                raise BadFumen("has a damaged board")
            new += run.translate({ord(_CELLS[cell - change + _NO_CHANGE]): _CELLS[cell] for cell in cells})
            if len(run) == self._size and change == _NO_CHANGE:
                self._repeats = self._number(1)
        *rows, garbage = (new[at : at + WIDTH] for at in range(0, self._size, WIDTH))
        return Page(trimmed(rows), garbage=garbage)

    def _piece(self, shape: Shape, place: int) -> Piece:
        dx, dy = _corner(shape)
        x, y = place % WIDTH + dx, self._height - 1 - place // WIDTH + dy
        if not 0 <= x <= WIDTH - shape.width or y < 0:
            raise BadFumen("has a piece outside the board")
        return Piece(shape.kind, STATES[shape.state], tuple(shape.cells(x, y)))

    def _comment(self) -> str:
        length = self._number(2)
        fours = [self._number(5) for _ in range(0, length, 4)]
        escaped = "".join(chr(32 + four // _LETTERS**n % _LETTERS) for four in fours for n in range(4))[:length]
        units = re.sub(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})", lambda code: chr(int(code[1] or code[2], 16)), escaped)
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _number(self, size: int) -> int:
        digits = self._data[self._at : self._at + size]
        if len(digits) < size:
            raise BadFumen("is cut short")
        self._at += size
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(digits))


def _board(page: Page, height: int) -> str:
    return (EMPTY_ROW * height + "".join(page.rows))[-height * WIDTH :] + page.garbage


def _comment_after(page: Page) -> str:
    return next_comment(page.comment, page.piece.kind if page.piece and page.locks else None)


def _corner(shape: Shape) -> tuple[int, int]:
    """The offset from the cell by which fumen locates a piece to the bottom left corner of its bounding box."""
    is_flat = shape.width > shape.height
    if shape.kind in "TJL":
        return shape.left - 1, 1 - shape.depth
    if shape.kind == "I":
        return (-1, 0) if is_flat else (0, -2)
    return (-1 if is_flat or shape.kind == "S" else 0), -1


def _written(number: int, size: int) -> str:
    return "".join(_DIGITS[number >> 6 * place & 63] for place in range(size))


def _runs(old: str, new: str) -> Iterator[str]:
    changes = (_CELLS.index(now) - _CELLS.index(was) + _NO_CHANGE for was, now in zip(old, new, strict=True))
    for change, run in groupby(changes):
        yield from _written(change * len(new) + len(list(run)) - 1, 2)


def _action(page: Page, commented: bool, is_first: bool) -> int:
    flags = _RISES * page.rises + _MIRRORS * page.mirrors + _COLOURED * is_first
    flags += _COMMENTED * commented + _UNLOCKED * (not page.locks)
    kind = state = place = 0
    if piece := page.piece:
        dx, dy = _corner(_SHAPES[piece.kind, piece.state])
        x, y = piece.cells[0][0] - dx, min(y for _, y in piece.cells) - dy
        if y >= HEIGHT:
            raise BadFumen("a piece is above the board")
        kind, state, place = _CELLS.index(piece.kind), _STATES.index(piece.state), (HEIGHT - 1 - y) * WIDTH + x
    return ((flags * (HEIGHT + 1) * WIDTH + place) * 4 + state) * 8 + kind


def _comment(text: str) -> str:
    escaped = re.sub(r"[^A-Za-z0-9@*_+./-]", lambda letter: _escape(letter[0]), text)[:_MAX_COMMENT]
    fours = (escaped[at : at + 4] for at in range(0, len(escaped), 4))
    numbers = (sum((ord(letter) - 32) * _LETTERS**n for n, letter in enumerate(four)) for four in fours)
    return _written(len(escaped), 2) + "".join(_written(number, 5) for number in numbers)


def _escape(letter: str) -> str:
    if ord(letter) < 256:
        return f"%{ord(letter):02X}"
    return "%u" + letter.encode("utf-16-be", "surrogatepass").hex(" ", 2).upper().replace(" ", "%u")
