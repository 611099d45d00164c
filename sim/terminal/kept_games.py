"""The desktop's list of kept games: with their dates, and a way to end each without playing it."""

from __future__ import annotations

from datetime import datetime
from functools import partial

from core.app import screens
from core.app.app import App
from core.app.figures import clock
from core.app.screen import Item, Menu, Screen
from core.app.screens.play import Play
from core.saves import saved_game
from core.saves.journal import Journal
from core.saves.saved_game_fields import game_key
from core.words import say
from sim.errors import printable

_DATES = "dates"  # the key in the saves: a line for each kept game, with its key and when it was last played


def note_date(journal: Journal, ticket: int) -> None:
    if journal.get(game_key(ticket)):
        with journal:
            dates = _dates(journal) | {game_key(ticket): datetime.now().strftime("%Y-%m-%d %H:%M")}
            lines = (f"{key}\t{date}\n" for key, date in dates.items() if journal.get(key))
            journal.put(_DATES, "".join(lines).encode())


def improve_list(app: App, menu: Screen) -> None:
    """`menu` is what CONTINUE has opened: a list only if several games are kept."""
    games, dates = saved_game.games(app.journal), _dates(app.journal)
    if not isinstance(menu, Menu) or menu.title != say("continue") or not games:
        return
    to_end = []
    for item, game in zip(menu.items, games, strict=False):
        item.value = f"{clock(game.ticks)[:-3]}  {printable(dates.get(game.key, ''))}".strip()
        to_end.append(Item(item.label, partial(_end, app, game.key), item.value, about=item.about))
    stay = partial(app.show, menu)
    ending = Menu(say("end-which"), [*to_end, Item(say("back"), stay)], stay, cursor=len(to_end))
    menu.items = [*menu.items[:-1], Item(say("end-one"), partial(app.show, ending)), menu.items[-1]]


def _end(app: App, key: str) -> None:
    """Through CONTINUE, so that its result is recorded as any other is."""
    app.open(screens.continue_menu, key)
    app.then(partial(_finish, app))


def _finish(app: App, screen: Screen) -> None:
    if isinstance(screen, Play):
        screen.finish()
        app.open(screens.continue_menu if len(app.journal.keys("game")) > 1 else screens.title_menu)


def _dates(journal: Journal) -> dict[str, str]:
    return dict(line.partition("\t")[::2] for line in journal.get(_DATES).decode("ascii", "replace").splitlines())
