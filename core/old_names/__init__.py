"""Where each public name of Pocketmino 1.0 is now, if it isn't where it was. The game never uses this."""

from __future__ import annotations

# "module", "module:name" or "module:Class.member". A name that is the same in its new module is left out there.
OLD_NAMES = {
    "core.app.title": "core.app.screens.title",
    "core.app.game_menus": "core.app.screens.games",
    "core.app.option_menus": "core.app.screens.options",
    "core.app.score_menus": "core.app.screens.scores",
    "core.app.play": "core.app.screens.play",
    "core.app.pause": "core.app.screens.pause",
    "core.app.results": "core.app.screens.results",
    "core.app.resume": "core.app.screens.resume",
    "core.app.watch": "core.app.screens.watch",
    "firmware.battery": "firmware.parts.battery",
    "firmware.buttons": "firmware.parts.buttons",
    "firmware.buttons_polled": "firmware.parts.buttons_polled",
    "firmware.debounce": "firmware.parts.debounce",
    "firmware.display": "firmware.parts.display",
    "firmware.display_sh1106": "firmware.parts.display_sh1106",
    "firmware.display_spi": "firmware.parts.display_spi",
    "firmware.driver": "firmware.parts.driver",
    "firmware.file_store": "firmware.parts.file_store",
    "firmware.settings": "firmware.wiring.settings",
    "firmware.settings_file": "firmware.wiring.settings_file",
    "firmware.wiring_test": "firmware.wiring.wiring_test",
    "sim.drives": "sim.board.drives",
    "sim.installer": "sim.board.installer",
    "sim.oled_chip": "sim.board.oled_chip",
    "sim.simulator": "sim.board.simulator",
    "sim.folders": "sim.files.folders",
    "sim.gif": "sim.files.gif",
    "sim.pictures": "sim.files.pictures",
    "sim.replay_files": "sim.files.replay_files",
    "sim.report": "sim.files.report",
    "sim.scenario": "sim.files.scenario",
    "sim.scenario_file": "sim.files.scenario_file",
    "sim.shows": "sim.terminal.shows",
    "sim.stills": "sim.views.stills",
    "firmware.parts:ON_BOARD": "firmware.wiring.connect",
    "firmware.parts:read_wiring": "firmware.wiring.connect",
    "firmware.parts:pin": "firmware.wiring.connect",
    "firmware.parts:open_display": "firmware.wiring.connect",
    "firmware.board_host:NvmStore": "firmware.parts.storage",
    "firmware.board_host:board_store": "firmware.parts.storage",
}  # fmt: skip


def moved_modules() -> dict[str, str]:
    return {old: new for old, new in OLD_NAMES.items() if ":" not in old}


def lost_names() -> dict[str, dict[str, str]]:
    """For each of today's modules that has lost names: where each is now, as "module:name"."""
    lost: dict[str, dict[str, str]] = {}
    for old, new in OLD_NAMES.items():
        module, _, name = old.partition(":")
        if name:
            lost.setdefault(OLD_NAMES.get(module, module), {})[name] = new if ":" in new else new + ":" + name
    return lost
