"""From a fumen to a position, and from a position or a replay to a fumen. All raise BadFumen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core.catalog import Setup, load_rules
from core.game import NOTHING_HELD, Game
from core.position import Position
from core.replay.encoding import Replay
from core.replay.playback import Playback
from core.rules import RuleSet
from core.shapes import KINDS, STATES, Shape
from sim.files.fumen.codec import MAX_PAGES, decode, encode
from sim.files.fumen.pages import EMPTY, EMPTY_ROW, GREY, HEIGHT, WIDTH, BadFumen, Page, Piece, trimmed
from sim.files.fumen.quiz import Quiz, quiz_in
from sim.files.report import held_kind
from sim.views.painted_well import KIND_COLOURS, PaintedWell

_KIND_OF_COLOUR = {colour: kind for kind, colour in KIND_COLOURS.items()}
_ONE_CELL = {kind: Shape(kind, 0, "#", 0) for kind in KINDS}
_LONGEST_QUIZ = 1000  # pieces


class Scene(NamedTuple):
    """A page's well, queue and hold, in the form that `Position.arranged` takes."""

    rows: list[int]
    queue: list[int]
    held: list[int]  # one shape, or none


def position_from_fumen(text: str, page: int | None, setup: Setup) -> Position:
    """The position on a page, before its piece is placed. A quiz gives the first pieces. Pages count from 1."""
    chosen = chosen_page(decode(text), page)
    rows, queue, held = scene_of(chosen, Game(setup).rules)
    game = Position.arranged(setup, rows, queue, held[0] if held else NOTHING_HELD).new_game(PaintedWell)
    paint(game, chosen)
    return Position.of(game)


def chosen_page(pages: list[Page], number: int | None) -> Page:
    if number is not None and not 1 <= number <= len(pages):
        has = "only page 1" if len(pages) == 1 else f"pages 1 to {len(pages)}"
        raise BadFumen(f"there is no page {str(number)[:20]}; the fumen has {has}")
    return pages[(number or 1) - 1]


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
    quiz = quiz_in(page.comment) or Quiz("", "")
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
    pieces, version, rows = game.pieces, game.well.version, _rows(game)
    while not playback.done and len(pages) <= MAX_PAGES:
        playback.step()
        if game.pieces > pieces:
            pages.append(Page(rows, piece_at(game.lock.shape, game.lock.x, game.lock.y)))
        elif game.pieces < pieces and pages:
            pages.pop()
        pieces = game.pieces
        if game.well.version != version:
            version, rows = game.well.version, _rows(game)
    yield from (*pages, Page(rows))


def _rows(game: Game) -> tuple[str, ...]:
    """The well as fumen's rows. A narrow well is padded with grey, so that its lines clear. Higher rows are cut off."""
    well = game.well
    if well.width > WIDTH:
        raise BadFumen(f"a fumen's board is {WIDTH} wide, and this game's well is {well.width}")
    colours = well.paint if isinstance(well, PaintedWell) and not game.rules.colours else None
    rows = [EMPTY_ROW] * HEIGHT
    for y in range(min(HEIGHT, well.top if well.width == WIDTH else well.ceiling)):
        letters = [_KIND_OF_COLOUR.get(colour, GREY) for colour in colours[y]] if colours else GREY * well.width
        row = "".join(letter if well.rows[y] >> x & 1 else EMPTY for x, letter in enumerate(letters))
        rows[-1 - y] = row.ljust(WIDTH, GREY)
    return trimmed(rows)


def piece_at(locked: Shape, x: int, y: int) -> Piece | None:
    """Convert a locked shape to fumen's piece, which has SRS's orientations. None if fumen has no such shape."""
    family = load_rules("modern").first_shapes[KINDS.index(locked.kind)].family
    alike = [shape for shape in family if shape.rows == locked.rows]
    if not alike or y + locked.height > HEIGHT:
        return None
    shape = locked if locked in alike else alike[0]
    return Piece(shape.kind, STATES[shape.state], tuple(shape.cells(x, y)))
