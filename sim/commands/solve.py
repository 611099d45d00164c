"""`pocketmino solve`: find a perfect clear for a fumen."""

from __future__ import annotations

import json
import sys
import unicodedata
from argparse import Namespace
from itertools import groupby
from typing import Any

from core.shapes import KINDS
from sim.errors import UserError
from sim.files.field_text import rows_from
from sim.files.fumen.codec import decode, encode
from sim.files.fumen.games import chosen_page, piece_at, pieces_on
from sim.files.fumen.pages import EMPTY, WIDTH, BadFumen, Page
from sim.files.fumen.quiz import Quiz, next_comment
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
        pages = decode(options.text)
        page = chosen_page(pages, options.page)
    except BadFumen as error:
        raise UserError(f"can't read the fumen: {error}") from None
    quiz = pieces_on(pages, options.page) if options.queue is None else _typed(options.queue)
    if not quiz.queue:
        raise UserError("the fumen has no quiz, such as #Q=[](T)IOL, and no pieces; give them with --queue TIOL")
    quiz = Quiz(quiz.held, quiz.queue[:_MOST_PIECES])
    board = Page(page.rows).following()  # without rows that are full already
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


def _typed(queue: str) -> Quiz:
    letters = "".join(unicodedata.normalize("NFKC", queue).upper().replace(",", " ").split())
    if not letters or letters.strip(KINDS):
        raise UserError(f"--queue takes letters from {KINDS}")
    return Quiz("", letters)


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
