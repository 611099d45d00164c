import json
import shlex
import sys
from pathlib import Path

from core.catalog import Setup
from core.position import Position, put_piece
from core.rules.modern import RULES
from core.shapes import KINDS


def guest(manner, *log):
    return shlex.join([sys.executable, "-S", str(Path(__file__).with_name("guest.py")), manner, *map(str, log)])


def heard(log):
    """What the guest has noted."""
    return [json.loads(line) for line in log.read_text("utf-8").splitlines(keepends=True) if line.endswith("\n")]


def rows_of(picture):
    return [sum(1 << x for x, mark in enumerate(row) if mark == "#") for row in reversed(picture.split())]


def game_of(picture="", queue="", level=1):
    firsts = [RULES.first_shapes[KINDS.index(kind)].index for kind in queue]
    game = Position.arranged(Setup(), rows_of(picture), firsts).new_game()
    game.set_level(level)
    put_piece(game, game.piece.shape, game.piece.x, game.piece.y)  # instant gravity acts as it comes in
    return game


def play_pieces(player, pieces):
    game = player.game
    pieces += game.pieces
    while player.play(wait=True) and game.pieces < pieces and not game.over:
        game.tick()
