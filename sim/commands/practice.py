"""`pocketmino practice`: practise from an empty well or a fumen."""

from __future__ import annotations

from argparse import Namespace

from core.app import screens
from core.app.choices import chosen_settings
from core.catalog import Setup, load_rules
from sim.commands._game import chosen_setup, typed_queue
from sim.errors import UserError
from sim.files.fumen.games import chosen_page, pages_from, position_of, scene_of
from sim.files.fumen.pages import BadFumen, Page
from sim.files.fumen.quiz import Quiz, quiz_in
from sim.terminal.session import open_session

_MOST_PIECES = 5000  # each step of undo holds the queue


def main(options: Namespace) -> int:
    if options.page and options.text is None:
        raise UserError("--page needs a fumen: pocketmino practice TEXT --page N")
    setup = chosen_setup(options, "practice")
    start = _start(options, setup)  # first, so that a bad fumen is reported even with no terminal
    session = open_session(options)
    app = session.app
    if start:
        setup = Setup(
            setup.rules, "practice", None, setup.seed, app.options.handling(), chosen_settings(app, "practice")
        )
        position = position_of(*start, setup)
        app.open(screens.practice_game, position.setup, position.snapshot)
    else:
        app.play(setup.rules, "practice", None, options.seed)
    return session.run()


def _start(options: Namespace, setup: Setup) -> tuple[Page, Quiz] | None:
    page = Page()
    if options.text is not None:
        try:
            page = chosen_page(pages_from(options.text, options.page), None)
            scene_of(page, load_rules(setup.rules))
        except BadFumen as error:
            raise UserError(f"can't use the fumen: {error}") from None
    if options.queue is None:
        return None if options.text is None else (page, quiz_in(page.comment) or Quiz("", ""))
    pieces = typed_queue(options.queue)
    if len(pieces.queue) > _MOST_PIECES:
        raise UserError(f"--queue takes up to {_MOST_PIECES:,} pieces")
    if pieces.held and not load_rules(setup.rules).hold:
        raise UserError(f"the rules {setup.rules} have no hold")
    return page, pieces
