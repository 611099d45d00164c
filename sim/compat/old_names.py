"""Where each public name of Pocketmino 1.0 is now, if it isn't where it was. The game never uses this."""

from __future__ import annotations

# "module", "module:name" or "module:Class.member". A name that is the same in its new module is left out there.
OLD_NAMES = {
    # Moved
    "core.app.game_menus": "core.app.screens.games",
    "core.app.option_menus": "core.app.screens.options",
    "core.app.pause": "core.app.screens.pause",
    "core.app.play": "core.app.screens.play",
    "core.app.results": "core.app.screens.results",
    "core.app.results:ALPHABET": "core.app.screens.initials",
    "core.app.results:Initials": "core.app.screens.initials",
    "core.app.resume": "core.app.screens.resume",
    "core.app.score_menus": "core.app.screens.scores",
    "core.app.title": "core.app.screens.title",
    "core.app.watch": "core.app.screens.demo",
    "core.app.watch:Rerun": "core.app.screens.rerun",
    "core.picture.well_view:solid_tile": "core.picture.well_layers",
    "core.replay.encoding:from_bytes": "core.replay.decoding",
    "core.replay.encoding:from_line": "core.replay.decoding",
    "core.replay.snapshot:restore": "core.replay.restoring",
    "core.saves.scores:Result": "core.saves.result",
    "core.saves.scores:result_of": "core.saves.result",
    "firmware.battery": "firmware.parts.battery",
    "firmware.board_host:NvmStore": "firmware.parts.storage",
    "firmware.board_host:board_store": "firmware.parts.storage",
    "firmware.buttons": "firmware.parts.buttons",
    "firmware.buttons_polled": "firmware.parts.buttons_polled",
    "firmware.debounce": "firmware.parts.debounce",
    "firmware.display": "firmware.parts.display",
    "firmware.display_sh1106": "firmware.parts.display_sh1106",
    "firmware.display_spi": "firmware.parts.display_spi",
    "firmware.file_store": "firmware.parts.file_store",
    "firmware.parts:ON_BOARD": "firmware.wiring.connect",
    "firmware.parts:open_display": "firmware.wiring.connect",
    "firmware.parts:pin": "firmware.wiring.connect",
    "firmware.parts:read_wiring": "firmware.wiring.connect",
    "firmware.settings": "firmware.wiring.settings",
    "firmware.settings_file": "firmware.wiring.settings_file",
    "firmware.wiring:PIN_KEYS": "firmware.wiring.settings",
    "firmware.wiring_test": "firmware.wiring.wiring_test",
    "sim.drives": "sim.board.drives",
    "sim.folders": "sim.files.folders",
    "sim.gif": "sim.files.gif",
    "sim.installer": "sim.board.installer",
    "sim.oled_chip": "sim.board.oled_chip",
    "sim.pictures": "sim.files.pictures",
    "sim.replay_files": "sim.files.replay_files",
    "sim.report": "sim.files.report",
    "sim.scenario": "sim.files.scenario",
    "sim.scenario_file": "sim.files.scenario_file",
    "sim.shows": "sim.terminal.shows",
    "sim.simulator": "sim.board.simulator",
    "sim.stills": "sim.views.stills",
    # Retired
    "core.app.pause:pause": "sim.compat.retired.screens",
    "core.app.results:show_results": "sim.compat.retired.screens",
    "core.app.screen:Screen.hurried": "sim.compat.retired.screens",
    "core.bot.player:Bot.SAVED": "sim.compat.retired.saved:BOT",
    "core.bot.search:Search.SAVED": "sim.compat.retired.saved:SEARCH",
    "core.dice:Dice.SAVED": "sim.compat.retired.saved:DICE",
    "core.game:Game.SAVED": "sim.compat.retired.saved:GAME",
    "core.lock:Lock.SAVED": "sim.compat.retired.saved:LOCK",
    "core.picture.layer:Tile.phases": "sim.compat.retired.tiles",
    "core.picture.lettering": "sim.compat.retired.lettering",
    "core.picture.logo:large_text": "sim.compat.retired.lettering",
    "core.picture.other_layouts": "sim.compat.retired.other_layouts",
    "core.piece:Piece.SAVED": "sim.compat.retired.saved:PIECE",
    "core.saves.options:OPTIONS": "sim.compat.retired.options",
    "core.well:Well.SAVED": "sim.compat.retired.saved:WELL",
    "firmware.driver": "sim.compat.retired.driver",
    "firmware.loop:Loop.imports": "sim.compat.retired.modules",
    "firmware.modules": "sim.compat.retired.modules",
    "firmware.name_table": "sim.compat.retired.name_table",
    "firmware.wiring:PRESETS": "sim.compat.retired.presets",
}


def moved_modules() -> dict[str, str]:
    return {old: new for old, new in OLD_NAMES.items() if ":" not in old}


def lost_names() -> dict[str, dict[str, str]]:
    """For each old module, the names that didn't stay or move with it: where each is now, as "module:name"."""
    lost: dict[str, dict[str, str]] = {}
    for old, new in OLD_NAMES.items():
        module, _, name = old.partition(":")
        if name:
            lost.setdefault(module, {})[name] = new if ":" in new else new + ":" + name
    return lost
