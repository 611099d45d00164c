"""`pocketmino drill`: learn an opener, or the shape that a fumen shows."""

from __future__ import annotations

import re
from argparse import Namespace
from random import Random

from core.words import say
from sim.coach import drills
from sim.desktop_host import random_seed
from sim.errors import UserError
from sim.files.fumen.games import pages_from
from sim.files.fumen.pages import BadFumen
from sim.terminal.coach.drill_play import DrillPlay, drills_menu
from sim.terminal.session import open_session

_OTHER_NAMES = {"dt": "dt-cannon", "tki3": "tki", "perfectclear": "pc", "perfectclearopener": "pco"}


def main(options: Namespace) -> int:
    random = Random(random_seed() if options.seed is None else options.seed)
    drill = None if options.name is None else _drill(options.name, options.page, random)
    session = open_session(options)
    app = session.app
    app.show(DrillPlay(app, drill, lambda: app.show(drills_menu(app))) if drill else drills_menu(app))
    return session.run()


def _drill(text: str, page: int | None, random: Random) -> drills.Drill:
    known = {_plain(spelling): name for name in drills.NAMES for spelling in (name, say("drill-" + name))}
    if name := (known | _OTHER_NAMES).get(_plain(text)):
        if page:
            raise UserError("--page needs a fumen: pocketmino drill TEXT --page N")
        return drills.named(name, random)
    if not re.search("@|%40|://", text):
        raise UserError(f"there is no drill {text[:40]!r}; give a fumen, or one of {', '.join(drills.NAMES)}")
    try:
        return drills.from_fumen(pages_from(text, page), random)
    except BadFumen as error:
        raise UserError(f"can't drill the fumen: {error}") from None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
