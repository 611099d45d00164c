"""The table of screens. They open each other by id, with `app.open`, and so a new one costs the others nothing.

A screen's maker is called with the app and whatever else `open` was given. A board loads what is `resident` at
power-on and keeps it. It keeps a screen's `needs` while that shows, and loads them in a menu's idle moments: they are
for the screen that most likely comes next. Any other code stays only for as long as something that it made is in use.
"""

from collections import namedtuple

TITLE, GAMES, SETTINGS, SCORES, OPTIONS, HELP, NOTICE = range(7)
PLAY, PLAY_ON, PRACTISE, PRACTISE_HERE, CONTINUE, PAUSE, RESULTS, DEMO, RERUN, PUZZLES, PUZZLE = range(7, 18)
LINK, LINK_PLAY, LINK_PAUSE, LINK_RERUN = range(18, 22)

FOLDER = "core.app.screens."
_STAGE = ("core.picture.stage_view", "{}.well_view")  # {} is the package that paints on this board's display
_GAME = ("core.rules.modern",) + _STAGE

Entry = namedtuple("Entry", ("file", "maker", "resident", "needs"))
SCREENS = {
    TITLE: Entry("title", "Title", False, _GAME + (FOLDER + "resume",)),
    GAMES: Entry("games", "rules_menu", False, _GAME),
    SETTINGS: Entry("settings", "settings_menu", False, _GAME),
    SCORES: Entry("scores", "ScoreBook", False, ()),
    OPTIONS: Entry("options", "options_menu", False, ()),
    HELP: Entry("help", "help_menu", False, ()),
    NOTICE: Entry("notice", "notice", False, ()),
    PLAY: Entry("play", "new_game", True, _STAGE),
    PLAY_ON: Entry("play", "Play", True, _STAGE),
    PRACTISE: Entry("practise", "practise", False, _STAGE),
    PRACTISE_HERE: Entry("practise", "practise_here", False, _STAGE),
    CONTINUE: Entry("resume", "continued", False, _STAGE),
    PAUSE: Entry("pause", "paused", False, ()),
    RESULTS: Entry("results", "results", False, (FOLDER + "rerun",) + _STAGE),
    DEMO: Entry("demo", "Demo", False, _STAGE),
    RERUN: Entry("rerun", "Rerun", False, _STAGE),
    PUZZLES: Entry("puzzles", "puzzles_menu", False, _GAME + ("core.puzzles.playing",)),
    PUZZLE: Entry("puzzle", "PuzzlePlay", False, _STAGE),
    LINK: Entry("link", "Lobby", False, _GAME),
    LINK_PLAY: Entry("link_play", "LinkPlay", False, _STAGE),
    LINK_PAUSE: Entry("link_pause", "LinkPause", False, ()),
    LINK_RERUN: Entry("link_rerun", "LinkRerun", False, _STAGE),
}
