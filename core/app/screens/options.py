"""The options screen. Changes act at once, and are saved on leaving."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.saves.options import OPTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.app.app import App


def options_menu(app: App) -> Menu:
    def leave() -> None:
        app.options.save()
        app.show_title()

    def erase() -> None:
        from core.saves import scores

        with app.journal:
            scores.erase(app.journal)
        app.show(menu)

    def ask() -> None:
        app.show(Menu("ERASE SCORES?", [Item("NO", stay), Item("YES, ERASE", erase)], stay))

    def stay() -> None:
        app.show(menu)

    items = [_setting(app, *option) for option in OPTIONS if option[0] not in app.host.missing_options]
    menu = Menu("OPTIONS", items + [Item("ERASE SCORES", ask), Item("DONE", leave)], leave, app.host.option_notes)
    return menu


def _setting(app: App, name: str, label: str, values: Sequence[int], names: dict[int, str]) -> Item:
    def change(step: int) -> str:
        value = values[(list(values).index(getattr(app.options, name)) + step) % len(values)]
        setattr(app.options, name, value)
        return names.get(value, str(value))

    return Item(label, None, change(0), change)
