"""The options screen. Changes act at once, and are saved on leaving."""

from __future__ import annotations

from core.app import screens
from core.app.buttons import UP
from core.app.screen import Item, Menu
from core.saves import scores
from core.saves.option_table import TABLE
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen
    from core.saves.option_table import Option

_IN_TICKS = ("delay", "rate")
_OF_THE_SETUP = ("delay", "rate", "soft", "instant")  # a game keeps those that it began with


def options_menu(app: App, behind: Screen | None = None) -> Menu:
    """Leaving goes back to the screen `behind`, or else to the title."""

    def leave() -> None:
        app.options.save()
        app.go_back(behind)

    def erase() -> None:
        with app.journal:
            scores.erase(app.journal)
        stay()

    def ask() -> None:
        app.show(Menu(say("ask-erase"), [Item(say("no"), stay), Item(say("yes-erase"), erase)], stay))

    def stay() -> None:
        app.show(menu)

    missing = app.host.missing_options + ("up",) * (UP in app.host.missing_buttons)
    items = [_item(app, option, bool(behind)) for option in TABLE if option.name not in missing]
    items += app.host.extra_items(app, screens.options_menu)
    if not behind:
        if app.host.set_up:
            items.append(Item(say("set-up"), app.opener(app.host.set_up), about=explain("set-up")))
        items.append(Item(say("erase-scores"), ask, about=explain("erase-scores")))
    menu = Menu(say("options"), items + [Item(say("done"), leave)], leave, app.host.option_notes)
    return menu


def _item(app: App, option: Option, is_in_game: bool) -> Item:
    def change(step: int) -> str:
        values = list(option.values)
        value = values[(values.index(getattr(app.options, option.name)) + step) % len(values)]
        setattr(app.options, option.name, value)
        if option.name in _IN_TICKS:
            item.about = say(option.name + "?", value, (value * 1000 + 30) // 60)
        if is_in_game and option.name in _OF_THE_SETUP:
            item.about = say("from-next-game")
        return say(option.words[value]) if value < len(option.words) else str(value)

    item = Item(say(option.name), None, "", change, explain(option.name))
    item.value = change(0)
    return item
