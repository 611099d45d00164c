"""Continue: a kept game, back on its screen. Where there are several, a list of them."""

from __future__ import annotations

from core import catalog
from core.app import screens
from core.app.screen import Item, Menu, Screen
from core.replay.decoding import from_bytes
from core.replay.playback import Playback
from core.saves import saved_game
from core.saves.saved_game_fields import GAME_KEY
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App


def continued(app: App, key: str = "") -> Screen:
    journal = app.journal
    journal.refresh()
    keys = [key] if key else journal.keys(GAME_KEY)
    if len(keys) != 1:
        items = [_item(app, game) for game in saved_game.games(journal)] + [Item(say("back"), app.show_title)]
        return Menu(say("continue"), items, app.show_title)
    game = _claimed(app, keys[0])
    if not game:
        return Menu(
            say("cant-continue"), [Item(say("ok"), app.show_title)], app.show_title, [(say("open-elsewhere"), "")]
        )
    try:
        playback = Playback(game.resumed(from_bytes(game.replay)), app.host.make_well, app.host.replay_buffer)
    except ValueError as error:
        app.host.warn(f"can't continue the saved game: {error}")
        return _offer_to_give_up(app, game)
    playback.finish()
    recorder = playback.recorder
    recorder.release_all()  # a checkpoint is taken with keys down
    recorder.game.take_events()
    app.open(screens.continued_game, recorder, game.ticket, recorder.game.setup.seed if game.chosen_seed else None)
    return app.screen


def _claimed(app: App, key: str) -> saved_game.SavedGame | None:
    journal = app.journal
    game = saved_game.SavedGame(key, journal.get(key))
    if not journal.store.is_shared:
        return game
    if not journal.store.claim(game.ticket):
        return None
    journal.refresh()  # the copy that had it until now may have played on, or finished it
    return saved_game.SavedGame(key, journal.get(key)) if journal.get(key) else None


def _item(app: App, game: saved_game.SavedGame) -> Item:
    from core.app.figures import reading

    choose, result = app.opener(screens.continue_menu, game.key), game.result()
    if not result or result.rules not in catalog.rule_names():
        return Item(say("kept-game"), choose)
    figure = reading(catalog.ranking(result.mode), result.entry.value)
    name = catalog.title(result.rules, result.mode)
    return Item(
        name,
        choose,
        about=say("kept-at-one" if result.entry.lines == 1 else "kept-at", name, figure, result.entry.lines),
    )


def _offer_to_give_up(app: App, game: saved_game.SavedGame) -> Menu:
    def give_up() -> None:
        with app.journal:
            saved_game.end(app.journal, game)
        app.show_title()

    items = [Item(say("keep-it"), app.show_title), Item(say("give-it-up"), give_up)]
    return Menu(say("cant-continue"), items, app.show_title)
