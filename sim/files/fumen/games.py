"""From a fumen to a position, and from a position or a replay to a fumen. All raise BadFumen."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from core.catalog import Setup, load_rules
from core.game import LOCKED, NOTHING_HELD, Game
from core.position import Position
from core.replay.encoding import Replay
from core.replay.playback import Playback
from core.rules import RuleSet
from core.shapes import KINDS, STATES, Shape
from sim.files.fumen.codec import MAX_PAGES, decode, encode
from sim.files.fumen.pages import EMPTY, GREY, HEIGHT, WIDTH, BadFumen, Page, Piece, trimmed
from sim.files.fumen.quiz import Quiz, quiz_in
from sim.files.report import held_kind
from sim.views.painted_well import KIND_COLOURS, PaintedWell, stack_colours

_KIND_OF_COLOUR = {colour: kind for kind, colour in KIND_COLOURS.items()}
_ONE_CELL = {kind: Shape(kind, 0, "#", 0) for kind in KINDS}
_PAGE_IN_LINK = re.compile(r"@[^#]*?([#&](?:p=|page=)?\d{1,5}(?::\d{1,5})?)\W*$")
_LONGEST_QUIZ = 1000  # pieces


class Scene(NamedTuple):
    """A page's well, queue and hold, in the form that `Position.arranged` takes."""

    rows: list[int]
    queue: list[int]
    held: list[int]  # one shape, or none


def position_from_fumen(text: str, page: int | None, setup: Setup) -> Position:
    """The position on a page, before its piece is placed. A quiz gives the first pieces. Pages count from 1."""
    chosen = chosen_page(pages_from(text, page), None)
    scene_of(chosen, Game(setup).rules)  # which checks that it fits
    return position_of(chosen, quiz_in(chosen.comment) or Quiz("", ""), setup)


def position_of(page: Page, pieces: Quiz, setup: Setup) -> Position:
    """A board of any width, with its colours."""
    rows, queue, held = _scene(page, pieces, Game(setup).rules)
    game = Position.arranged(setup, rows, queue, held[0] if held else NOTHING_HELD).new_game(PaintedWell)
    paint(game, page)
    return Position.of(game)


def pages_from(text: str, number: int | None) -> list[Page]:
    """The page with that number, and those after it."""
    pages = decode(text)
    chosen_page(pages, number)
    warn_of_page_in_link(text, number)
    return pages[(number or 1) - 1 :]


def warn_of_page_in_link(text: str, number: int | None) -> None:
    """Sites don't agree on what a link's ending means, so it is never taken for a page."""
    if number is None and (ending := _PAGE_IN_LINK.search(text)):
        warnings.warn(f"the link's ending {ending[1]} is ignored: this is page 1 unless you name another", stacklevel=1)


def chosen_page(pages: list[Page], number: int | None) -> Page:
    """Rows that are full already have cleared, as they would on the way to the next page."""
    if number is not None and not 1 <= number <= len(pages):
        has = "only page 1" if len(pages) == 1 else f"pages 1 to {len(pages)}"
        raise BadFumen(f"there is no page {str(number)[:20]}; the fumen has {has}")
    return pages[(number or 1) - 1].without_full_rows()


def pieces_on(pages: list[Page], number: int | None) -> Quiz:
    """The pieces of that page's quiz. If it has none, the pieces that lock on it and on later pages."""
    later = pages[(number or 1) - 1 :]
    locking = "".join(page.piece.kind for page in later if page.piece and page.locks)
    return quiz_in(later[0].comment) or Quiz("", locking)


def scene_of(page: Page, rules: RuleSet) -> Scene:
    if rules.width != WIDTH:
        raise BadFumen(f"a fumen's board is {WIDTH} wide, and this game's well is {rules.width}")
    if len(page.rows) > rules.height + rules.headroom:
        raise BadFumen(f"its {len(page.rows)} rows are more than the well holds, {rules.height + rules.headroom}")
    return _scene(page, quiz_in(page.comment) or Quiz("", ""), rules)


def _scene(page: Page, quiz: Quiz, rules: RuleSet) -> Scene:
    index_of = {shape.kind: shape.index for shape in rules.first_shapes}
    return Scene(
        [sum(1 << x for x, cell in enumerate(row) if cell != EMPTY) for row in reversed(page.rows)],
        [index_of[kind] for kind in quiz.queue],
        [index_of[kind] for kind in quiz.held if rules.hold],
    )


def paint(game: Game, page: Page) -> None:
    """Give the page's colours to a game that has just started from it."""
    well = game.well
    floor = well.top - len(page.rows)  # above any garbage that the mode began with
    for y, row in enumerate(reversed(page.rows), floor):
        for x, cell in enumerate(row):
            if cell in _ONE_CELL and y >= 0 and well.is_solid(x, y):
                well.place(_ONE_CELL[cell], x, y)
    game.mode.restored()  # so that undo comes back to these colours


def position_as_fumen(game: Game) -> str:
    """A fumen of one page: the well, and a quiz with the hold, the piece in play and the queue."""
    coming = [game.piece.shape] * game.piece.in_play + [game.rules.shapes[index] for index in game.queue]
    quiz = Quiz(held_kind(game) or "", "".join(shape.kind for shape in coming[:_LONGEST_QUIZ]))
    return encode([Page(_rows(game), comment=str(quiz) if quiz.queue and not game.over else "")])


def replay_as_fumen(replay: Replay) -> str:
    """A fumen with a page for each piece that locked and wasn't undone, and one for the end."""
    return encode(_pages(Playback(replay, PaintedWell)))


def _pages(playback: Playback) -> Iterator[Page]:
    game = playback.game
    pages: list[Page] = []
    undone: list[Page] = []
    pieces, version, rows = game.pieces, game.well.version, _rows(game)
    while not playback.done and len(pages) <= MAX_PAGES:
        playback.step()
        if game.pieces > pieces:
            is_redo = not game.events & LOCKED
            pages.append(undone.pop() if is_redo else Page(rows, piece_at(game.lock.shape, game.lock.x, game.lock.y)))
        elif game.pieces < pieces and pages:
            undone.append(pages.pop())
        pieces = game.pieces
        if game.well.version != version:
            version, rows = game.well.version, _rows(game)
    yield from (*pages, Page(rows))


def _rows(game: Game) -> tuple[str, ...]:
    """The well as fumen's rows. A narrow well is padded with grey, so that its lines clear. Higher rows are cut off."""
    well = game.well
    if well.width > WIDTH:
        raise BadFumen(f"a fumen's board is {WIDTH} wide, and this game's well is {well.width}")
    return trimmed([row.ljust(WIDTH, GREY) for row in letters_of(game)[-HEIGHT:]])


def letters_of(game: Game) -> tuple[str, ...]:
    """Every row of the well, top first, in a fumen's letters."""
    well, rows = game.well, []
    for y, cells in enumerate(well.rows):
        colours = stack_colours(well, y) if cells and not game.rules.colours else (0,) * well.width
        letters = (_KIND_OF_COLOUR.get(colour, GREY) if cells >> x & 1 else EMPTY for x, colour in enumerate(colours))
        rows.append("".join(letters))
    return tuple(reversed(rows))


def piece_at(locked: Shape, x: int, y: int) -> Piece | None:
    """Convert a locked shape to fumen's piece, which has SRS's orientations. None if fumen has no such shape."""
    family = load_rules("modern").first_shapes[KINDS.index(locked.kind)].family
    alike = [shape for shape in family if shape.rows == locked.rows]
    if not alike or y + locked.height > HEIGHT:
        return None
    shape = locked if locked in alike else alike[0]
    return Piece(shape.kind, STATES[shape.state], tuple(shape.cells(x, y)))
