"""Saves to start from."""

from core import catalog
from core.saves import compaction, scores
from core.saves.result import Result
from tests.core.saves.flash import Flash, opened, save, store_on
from tests.helpers import Player

RANKED = [game for game in catalog.games() if catalog.is_ranked(game[1])]


def result(rules="modern", mode="marathon", value=1000, seed=2**30 - 1):
    return Result(rules, mode, [1, value, 200_000, 2000, 15, seed, 1, 100, 40, 2, 1, 200_000])


def full_tables():
    """Flash with every table full of figures as long as they get, just compacted, and with its second copy."""
    flash = Flash()
    journal = opened(flash)
    with journal:
        for game in RANKED:
            for place in range(scores.TABLE_SIZE):
                scores.record(journal, result(*game, 9_000_000 + place))
    compaction.compact(journal)
    flash.writes = flash.erases = 0
    return flash


def filled(flash, room):
    """With saves appended until just that much room is left."""
    journal, count = opened(flash), 0
    while (left := len(flash) - journal.log.end - room) > 0:
        count += 1
        save(journal, pad=bytes([count]) * (40 if left >= 80 else left - 15))
    flash.writes = flash.erases = 0
    return flash


class _Player(Player):
    def tap(self, names):
        """A compaction waits for the next tick, and no one is quicker than that."""
        super().tap(names)
        self.app.journal.settle()


def player_on(flash, has_spare=True):
    return _Player(store_on(flash, has_spare))


def keep_a_game(player, mode="marathon", pieces=5):
    game = player.start(mode=mode)
    player.play_well(pieces)
    player.tap("START")
    player.choose("QUIT", "KEEP FOR LATER")
    return game


def go_on(player, label=None):
    player.choose("CONTINUE")
    if label:
        player.choose(label)
    return player.counted_in()


def lines_of(player):
    return [player.screen.title] + [note[0] for note in player.screen.notes]
