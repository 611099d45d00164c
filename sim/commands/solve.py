"""`pocketmino solve`: find a perfect clear for a fumen, or the share of queues that have one."""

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
from sim.files.fumen.pages import EMPTY, GREY, WIDTH, BadFumen, Page
from sim.files.fumen.quiz import Quiz, next_comment, quiz_in
from sim.library.inputs import NEXT, Input
from sim.library.solver import Move, perfect_clear
from sim.library.solver.patterns import MOST_PIECES, queues_of
from sim.library.solver.survey import Solution, Survey
from sim.library.solver.tilings import OutOfSteps
from sim.progress import progress_bar

_NONE, _GAVE_UP = 1, 3  # exit statuses
_MOST_LISTED = 100  # failed queues, except in JSON


def main(options: Namespace) -> int:
    if options.rules not in (None, "modern"):
        raise UserError("solve plays only by the modern rules: leave out --rules")
    if options.percent is not None and options.queue is not None:
        raise UserError("--percent gives the queues: leave out --queue")
    board, quiz = _problem(options)
    try:
        return _one_queue(board, quiz, options) if options.percent is None else _percent(board, options)
    except OutOfSteps:
        _answer("Gave up: there are too many ways to try. Place some pieces first, or give fewer.", options)
        return _GAVE_UP


def _problem(options: Namespace) -> tuple[Page, Quiz]:
    try:
        pages = pages_from(options.text, options.page)
    except BadFumen as error:
        raise UserError(f"can't read the fumen: {error}") from None
    page, is_given = chosen_page(pages, None), options.queue is not None or options.percent is not None
    quiz = pieces_on(pages, None) if options.queue is None else typed_queue(options.queue)
    if options.lock and not page.piece:
        raise UserError("--lock places the page's own piece, and this page has none")
    if page.piece and options.lock:
        quiz = quiz if is_given else quiz.after(page.piece.kind)
        page = Page(page.rows, page.piece).following()
    elif page.piece and (is_given or quiz_in(page.comment)):  # or else it is the first of the queue
        complain(f"warning: the page's own {page.piece.kind} is left out of the board; --lock places it first")
    return Page(page.rows), Quiz(quiz.held, quiz.queue[:MOST_PIECES])


def _one_queue(board: Page, quiz: Quiz, options: Namespace) -> int:
    if not quiz.queue:
        raise UserError("the fumen has no quiz, such as #Q=[](T)IOL, and no pieces; give them with --queue TIOL")
    rows, pieces = rows_from(board.rows, WIDTH), quiz.held + quiz.queue
    with progress_bar("step", "Searching") as show:
        moves = perfect_clear(rows, pieces, half_turns=options.half_turns, progress=show)
    if moves is None:
        _answer(f"There is no perfect clear with {quiz.queue}{f', with {quiz.held} held' * bool(quiz.held)}.", options)
        return _NONE
    if options.all:
        _print(_all_solutions(Survey(rows, [pieces], options.half_turns), 0), options)
        return 0
    from sim.library.solver.playing import inputs_for

    field = ["".join("." if cell == EMPTY else "#" for cell in row) for row in board.rows]
    scenario: dict[str, Any] = {"mode": "practice", "field": field, "queue": quiz.queue, "hold": quiz.held}
    inputs = inputs_for(moves, scenario, options.half_turns)
    if options.json:
        print(json.dumps(scenario | {"inputs": [step for steps in inputs for step in steps], "expect": {"field": []}}))
    else:
        _describe(board, quiz, moves, inputs)
    return 0


def _percent(board: Page, options: Namespace) -> int:
    try:
        queues = queues_of(options.percent)
    except ValueError as error:
        raise UserError(f"--percent: {error}") from None
    survey = Survey(rows_from(board.rows, WIDTH), queues, options.half_turns)
    with progress_bar("queue", "Solving") as show:
        failed = survey.failed(show)
    found: dict[str, Any] = {"solved": len(queues) - len(failed), "of": len(queues), "failed": failed}
    _print(found | (_all_solutions(survey, len(queues)) if options.all else {}), options)
    return 0


def _all_solutions(survey: Survey, queues: int) -> dict[str, Any]:
    """A page for each, with those that serve the most queues first."""
    with progress_bar("tiling", "Listing") as show:
        solutions = sorted(survey.solutions(show), key=lambda solution: -solution.queues)
    try:
        fumen = encode(_page_of(solution, queues) for solution in solutions) if solutions else None
    except BadFumen as error:
        raise UserError(f"can't give {len(solutions):,} solutions as fumen: {error}") from None
    return {"solutions": len(solutions), "fumen": fumen}


def _page_of(solution: Solution, queues: int) -> Page:
    region = solution.region
    kinds = {cell: tile.kind for tile in solution.tiles for cell in region.cells_of(tile.cells)}
    rows = ("".join(kinds.get((x, y), GREY) for x in range(WIDTH)) for y in reversed(range(region.height)))
    return Page(tuple(rows), comment=f"{solution.queues / queues:.2%}" if queues else "")


def _print(found: dict[str, Any], options: Namespace) -> None:
    if options.json:
        print(json.dumps(found))
        return
    if "of" in found:
        print(
            f"{found['solved']:,} of {found['of']:,} queues have a perfect clear: {found['solved'] / found['of']:.2%}"
        )
        if failed := found["failed"]:
            print(
                "These have none:",
                *failed[:_MOST_LISTED],
                *["and more; --json lists all"] * (len(failed) > _MOST_LISTED),
            )
    if found.get("fumen"):
        print(f"{found['solutions']:,} distinct {'solution' if found['solutions'] == 1 else 'solutions'}:")
        print(found["fumen"])


def _answer(text: str, options: Namespace) -> None:
    print(text, file=sys.stderr if options.json else sys.stdout)  # with --json, standard output has only JSON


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
