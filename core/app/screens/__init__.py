"""The table of screens. They open each other by id, with `app.open`, and so a new one costs the others nothing.

A screen's maker is called with the app and whatever else `open` was given. A board loads what is `resident` at
power-on and keeps it. Any other code stays only for as long as something that it made is in use.
"""

from collections import namedtuple

TITLE, GAMES, SETTINGS, SCORES, OPTIONS, HELP, NOTICE = range(7)
PLAY, PLAY_ON, PRACTISE, CONTINUE, PAUSE, RESULTS, DEMO, RERUN, PUZZLES, PUZZLE = range(7, 17)
LINK, LINK_PLAY, LINK_PAUSE, LINK_RERUN = range(17, 21)

Entry = namedtuple("Entry", ("file", "maker", "resident"))
SCREENS = {
    TITLE: Entry("title", "Title", False),
    GAMES: Entry("games", "rules_menu", False),
    SETTINGS: Entry("settings", "settings_menu", False),
    SCORES: Entry("scores", "ScoreBook", False),
    OPTIONS: Entry("options", "options_menu", False),
    HELP: Entry("help", "help_menu", False),
    NOTICE: Entry("notice", "notice", False),
    PLAY: Entry("play", "new_game", True),
    PLAY_ON: Entry("play", "Play", True),
    PRACTISE: Entry("practise", "practise", False),
    CONTINUE: Entry("resume", "continued", False),
    PAUSE: Entry("pause", "paused", False),
    RESULTS: Entry("results", "results", False),
    DEMO: Entry("demo", "Demo", False),
    RERUN: Entry("rerun", "Rerun", False),
    PUZZLES: Entry("puzzles", "puzzles_menu", False),
    PUZZLE: Entry("puzzle", "PuzzlePlay", False),
    LINK: Entry("link", "Lobby", False),
    LINK_PLAY: Entry("link_play", "LinkPlay", False),
    LINK_PAUSE: Entry("link_pause", "LinkPause", False),
    LINK_RERUN: Entry("link_rerun", "LinkRerun", False),
}
USUAL_RULES = "core.rules.modern"  # resident too: the games that need most memory use them anyway
FOLDER = "core.app.screens."
