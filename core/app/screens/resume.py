"""Continue: a kept game, back on its screen. Where there are several, a list of them."""

from __future__ import annotations

from core import catalog
from core.app import screens
from core.app.figures import reading
from core.app.screen import Item, Menu, Screen
from core.replay.playback import Playback
from core.saves import kept
from core.saves.journal import GAME_KEY
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App


def continued(app: App, key: str = "") -> Screen:
    app.journal.refresh()
    games = [game for game in kept.games(app.journal) if game.key == key or not key]
    if len(games) == 1:
        return _go_on(app, games[0])
    items = [_item(app, game) for game in games] + [Item(say("back"), app.show_title)]
    return Menu(say("continue"), items, app.show_title)


def _item(app: App, game: kept.KeptGame) -> Item:
    choose, result = app.opener(screens.CONTINUE, game.key), game.result
    if not result or not game.replay:
        return Item(say("kept-game"), choose)
    figure = reading(catalog.ranking(result.mode), result.entry.value)
    name = catalog.title(result.rules, result.mode)
    return Item(name, choose, about=say("kept-at", name, figure, result.entry.lines))


def _go_on(app: App, game: kept.KeptGame) -> Screen:
    journal = app.journal
    if not journal.store.claim(game.ticket):
        return _refusal(app, "open-elsewhere")
    journal.refresh()  # the copy that had it until now may have played on, or finished it
    if not journal.get(game.key):
        return _refusal(app, "open-elsewhere")
    game = kept.KeptGame(game.key, journal.get(game.key))
    try:
        if not game.replay or not game.result:
            raise ValueError(game.fault)
        playback = Playback(game.replay, app.host.make_well, app.host.replay_buffer)
    except ValueError as error:
        app.host.warn(f"can't continue the saved game: {error}")
        return _offer_to_give_up(app, game)
    playback.finish()
    recorder = playback.recorder
    recorder.release_all()  # a checkpoint is taken with keys down
    recorder.game.events = 0
    if game.key == GAME_KEY:  # or its checkpoints would be a second game
        from core.saves.progress import suspend

        suspend(journal, recorder, game.ticket, app.host.keeps_whole_games)
    app.open(screens.PLAY_ON, recorder, game.ticket, game.replay.setup.seed if game.result.chosen_seed else None)
    return app.screen


def _refusal(app: App, why: str) -> Menu:
    return Menu(say("cant-continue"), [Item(say("ok"), app.show_title)], app.show_title, [(say(why), "")])


def _offer_to_give_up(app: App, game: kept.KeptGame) -> Menu:
    def give_up() -> None:
        with app.journal:
            kept.end(app.journal, game)
        app.show_title()

    items = [Item(say("keep-it"), app.show_title), Item(say("give-it-up"), give_up)]
    return Menu(say("cant-continue"), items, app.show_title)
