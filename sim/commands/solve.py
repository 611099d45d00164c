"""`pocketmino solve`: find a perfect clear for a fumen."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from itertools import groupby
from typing import Any

from sim.commands._game import typed_queue
from sim.errors import UserError, complain
from sim.files.field_text import rows_from
from sim.files.fumen.codec import encode
from sim.files.fumen.games import chosen_page, pages_from, piece_at, pieces_on
from sim.files.fumen.pages import EMPTY, WIDTH, BadFumen, Page
from sim.files.fumen.quiz import Quiz, next_comment, quiz_in
from sim.library.inputs import NEXT, Input
from sim.library.solver import Move, perfect_clear
from sim.library.solver.playing import inputs_for
from sim.library.solver.tilings import OutOfSteps

_NONE, _GAVE_UP = 1, 3  # exit statuses
_MOST_PIECES = 51  # enough to fill the whole well, with one left in hold


def main(options: Namespace) -> int:
    if options.rules not in (None, "modern"):
        raise UserError("solve plays only by the modern rules: leave out --rules")
    answers = sys.stderr if options.json else sys.stdout  # with --json, standard output has only JSON
    try:
        pages = pages_from(options.text, options.page)
    except BadFumen as error:
        raise UserError(f"can't read the fumen: {error}") from None
    page = chosen_page(pages, None)
    quiz = pieces_on(pages, None) if options.queue is None else typed_queue(options.queue)
    if options.lock and not page.piece:
        raise UserError("--lock places the page's own piece, and this page has none")
    if page.piece and options.lock:
        quiz = quiz.after(page.piece.kind) if options.queue is None else quiz
        page = Page(page.rows, page.piece).following()
    elif page.piece and (options.queue is not None or quiz_in(page.comment)):  # or else it is the first of the queue
        complain(f"warning: the page's own {page.piece.kind} is left out of the board; --lock places it first")
    if not quiz.queue:
        raise UserError("the fumen has no quiz, such as #Q=[](T)IOL, and no pieces; give them with --queue TIOL")
    quiz = Quiz(quiz.held, quiz.queue[:_MOST_PIECES])
    board = Page(page.rows)
    pieces = f"{quiz.queue}, with {quiz.held} held" if quiz.held else quiz.queue
    try:
        moves = perfect_clear(rows_from(board.rows, WIDTH), quiz.held + quiz.queue)
    except OutOfSteps:
        advice = "Place some pieces first, or give fewer."
        print(f"Gave up: there are too many ways to try for {pieces}. {advice}", file=answers)
        return _GAVE_UP
    if moves is None:
        print(f"There is no perfect clear with {pieces}.", file=answers)
        return _NONE
    field = ["".join("." if cell == EMPTY else "#" for cell in row) for row in board.rows]
    scenario: dict[str, Any] = {"mode": "practice", "field": field, "queue": quiz.queue, "hold": quiz.held}
    inputs = inputs_for(moves, scenario)
    if options.json:
        print(json.dumps(scenario | {"inputs": [step for steps in inputs for step in steps], "expect": {"field": []}}))
    else:
        _describe(board, quiz, moves, inputs)
    return 0


def _in_words(steps: list[Input]) -> str:
    runs = [(word, len(list(run))) for word, run in groupby(steps) if word != NEXT]
    return ", ".join(f"{word} x{count}" if count > 1 else str(word) for word, count in runs)


def _describe(board: Page, quiz: Quiz, moves: list[Move], inputs: list[list[Input]]) -> None:
    print(f"A perfect clear in {len(moves)} {'piece' if len(moves) == 1 else 'pieces'}:")
    pages, comment = [], str(quiz)
    for number, (move, steps) in enumerate(zip(moves, inputs, strict=True), 1):
        cells = " ".join(f"{x},{y}" for x, y in move.cells)
        print(f"{number:3}. {move.kind} at {cells:<20} {_in_words(steps)}")
        pages.append(board._replace(piece=piece_at(move.shape, move.x, move.y), comment=comment))
        board, comment = pages[-1].following(), next_comment(comment, move.kind)
    print(encode(pages))
