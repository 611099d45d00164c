"""`pocketmino practice`: practise from an empty well or a fumen."""

from __future__ import annotations

from argparse import Namespace

from core.app import screens
from core.app.choices import chosen_settings
from core.catalog import Setup
from core.position import Position
from sim.commands._game import chosen_setup
from sim.errors import UserError
from sim.files.fumen.games import position_from_fumen
from sim.files.fumen.pages import BadFumen
from sim.terminal.session import open_session


def main(options: Namespace) -> int:
    if options.page and options.text is None:
        raise UserError("--page needs a fumen: pocketmino practice TEXT --page N")
    setup = chosen_setup(options, "practice")
    if options.text is not None:
        _position(options, setup)  # checked first, so that a bad fumen is reported even with no terminal
    session = open_session(options)
    app = session.app
    if options.text is None:
        app.play(setup.rules, "practice", None, options.seed)
    else:
        setup = Setup(
            setup.rules, "practice", None, setup.seed, app.options.handling(), chosen_settings(app, "practice")
        )
        app.open(screens.practice_game, _position(options, setup))
    return session.run()


def _position(options: Namespace, setup: Setup) -> Position:
    try:
        return position_from_fumen(options.text, options.page, setup)
    except BadFumen as error:
        raise UserError(f"can't use the fumen: {error}") from None
