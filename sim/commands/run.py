"""`pocketmino run`: play a file of scenarios. Flags newer than 1.0 are read with `getattr`: old callers omit them."""

from __future__ import annotations

import json
import sys
from argparse import Namespace

from core import catalog
from core.game import Game
from sim.commands._game import chosen_rules
from sim.errors import complain
from sim.files import scenario
from sim.files.scenario_file import read_scenarios


def main(options: Namespace) -> int:
    status = 0
    has_own_rules = getattr(options, "rules", None) not in (None, *catalog.rule_names())
    usual = {"rules": chosen_rules(options)} if has_own_rules else {}
    for number, given in enumerate(read_scenarios(options.file), 1):
        label = f"scenario {number}"
        try:
            if not isinstance(given, dict):
                raise scenario.BadScenario(scenario.brief(given), "a scenario is a JSON object")
            if "name" in given:
                label += f" {scenario.brief(given['name'])}"
            game, result = scenario.play(usual | given)
        except scenario.BadScenario as error:
            complain(f"{label}: {error}")
            status = 2
            continue
        print(json.dumps(result))
        if options.screen or options.png:
            _show(game, options, number)
        for difference in scenario.differences(given, result):
            complain(f"{label}: {difference}")
            status = max(status, 1)
    return status


def _show(game: Game, options: Namespace, number: int) -> None:
    from sim.board.simulator import LcdSimulator
    from sim.files.pictures import save_image, save_png
    from sim.views.language import ENGLISH, asked_for
    from sim.views.stills import lcd_text, oled_pixels, oled_text, staged, terminal_text
    from sim.views.style import can_encode_blocks

    app = staged(game)
    rotation = 90 if options.rotation is None else options.rotation
    if options.screen:
        unicode = not getattr(options, "ascii", False) and can_encode_blocks(sys.stdout.encoding)
        code = getattr(options, "language", None)
        language = (
            asked_for(code, sys.stdout.encoding) if code else ENGLISH
        )  # the locale is ignored: programs read this
        if options.view == "oled":
            print(oled_text(app, rotation, unicode))
        else:
            print(lcd_text(app) if options.view == "lcd" else terminal_text(app, unicode=unicode, language=language))
    if options.png:
        path = options.png if number == 1 else options.png.with_stem(f"{options.png.stem}-{number}")
        if options.view == "lcd":
            save_image(LcdSimulator(app).image(), path)
        else:
            save_png(oled_pixels(app, rotation), path)
