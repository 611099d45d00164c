"""`pocketmino` with no command: play in the terminal."""

from __future__ import annotations

from argparse import Namespace

from core.app import screens
from sim.bots.rival import Rival
from sim.commands._game import chosen_setup
from sim.terminal.session import open_session


def main(options: Namespace) -> int:
    setup = chosen_setup(options, "marathon")
    session = open_session(options)
    rival = Rival(session.app, options)
    session.closing.callback(rival.close)
    session.host.offers[screens.games_menu] = rival.items
    if options.bot is not None:
        rival.play(setup.level, options.seed, wait=True)
    elif any(choice is not None for choice in (options.rules, options.mode, options.level, options.seed)):
        session.app.play(setup.rules, setup.mode, setup.level, options.seed)
    return session.run()
