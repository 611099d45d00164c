"""A player on the desktop, whose files are in the test's own home."""

from core.app.app import App
from sim.desktop_host import DesktopHost, SharedStore
from sim.files.folders import saves_file
from tests.helpers import Player


def desktop_player():
    player = Player()
    player.host = DesktopHost(SharedStore(saves_file()))
    player.app = App(player.host)
    return player


def finish_a_game(player, pieces=0, **keys):
    game = player.start(**keys)
    player.play_well(pieces)
    player.top_out()
    return game
