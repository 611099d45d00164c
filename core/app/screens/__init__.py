"""The table of screens. They open each other by id, with `app.open`, and so a new one costs the others nothing.

A screen's maker is called with the app and whatever else `open` was given. A board loads what is RESIDENT at
power-on and keeps it. It keeps a screen's `needs` while that shows, and loads them in a menu's idle moments: they are
for the screen that most likely comes next. Any other code stays only for as long as something that it made is in use.
"""

from collections import namedtuple

TITLE, GAMES, SETTINGS, SCORES, OPTIONS, HELP, NOTICE = range(7)
PLAY, PLAY_ON, PRACTISE, PRACTISE_HERE, CONTINUE, PAUSE, RESULTS, DEMO, RERUN, PUZZLES, PUZZLE = range(7, 18)
LINK, LINK_PLAY, LINK_PAUSE, LINK_RERUN, INITIALS = range(18, 23)

FOLDER = "core.app.screens."
RESIDENT = ("core.game", "core.rules", "core.shapes", "core.recorder", "core.app.stage", "core.app.choices")
# Checkpoints and undo keep these alive, and a board that forgot them would load twins.
UNTIMED_GAME = ("core.replay.snapshot", "core.replay.layout")
_STAGE = ("core.picture.stage_view", "{}.well_view")  # {} is the package that paints on this board's display
_PLAY = (FOLDER + "play",) + _STAGE
_RESTORING = "core.replay.restoring"
_GAME = ("core.rules.modern",) + _PLAY

Entry = namedtuple("Entry", ("file", "maker", "needs"))
SCREENS = {
    TITLE: Entry("title", "Title", _GAME + (FOLDER + "resume", _RESTORING)),
    GAMES: Entry("games", "rules_menu", _GAME),
    SETTINGS: Entry("settings", "settings_menu", _GAME),
    SCORES: Entry("scores", "ScoreBook", ()),
    OPTIONS: Entry("options", "options_menu", ()),
    HELP: Entry("help", "help_menu", ()),
    NOTICE: Entry("notice", "notice", ()),
    PLAY: Entry("play", "new_game", _PLAY),
    PLAY_ON: Entry("play", "Play", _PLAY),
    PRACTISE: Entry("practise", "practise", _PLAY),
    PRACTISE_HERE: Entry("practise", "practise_here", _PLAY + UNTIMED_GAME + (_RESTORING,)),
    CONTINUE: Entry("resume", "continued", _PLAY),
    PAUSE: Entry("pause", "paused", _PLAY[:1]),
    INITIALS: Entry("initials", "initials", _PLAY[:1]),
    RESULTS: Entry("results", "results", (FOLDER + "rerun",) + _PLAY),
    DEMO: Entry("demo", "Demo", _STAGE),
    RERUN: Entry("rerun", "Rerun", _STAGE),
    PUZZLES: Entry("puzzles", "puzzles_menu", ("core.puzzles",) + _GAME),
    PUZZLE: Entry("puzzle", "PuzzlePlay", _PLAY + ("core.puzzles", FOLDER + "puzzle", "core.puzzles.playing")),
    LINK: Entry("link", "Lobby", _GAME),
    LINK_PLAY: Entry("link_play", "LinkPlay", _PLAY),
    LINK_PAUSE: Entry("link_pause", "LinkPause", _PLAY[:1]),
    LINK_RERUN: Entry("link_rerun", "LinkRerun", _STAGE),
}
