"""A rule set of one's own, from Python and from a file."""

import json

import pytest

from core import catalog
from core.game import Game
from core.replay.decoding import from_bytes, from_line
from core.replay.encoding import Replay
from core.replay.playback import Playback
from core.replay.snapshot import capture
from sim.errors import UserError
from sim.library import own_rules, rules
from sim.library.game import new_game
from sim.library.scenarios import BadScenario, run
from tests.helpers import ROOT, command, json_of
from tests.library.wells import Odd
from tests.sim.saves.desktop import desktop_player

NARROW = """
from sim.library.rules import Modern

class Narrow(Modern):
    width = 6
"""


class Sized(rules.Modern):
    def __init__(self, width=10):
        super().__init__()
        self.width = width


class Mirrored(rules.Plain):
    class controls(rules.Controls):
        def shift(self):
            return self.game.shift(-1 if self.direction else 1)


def test_two_instances_of_one_class_keep_their_own_figures():
    six, eight = new_game(Sized(6), "zen"), new_game(Sized(8), "zen")
    assert [len(game.copy().placements()[0].field[0]) for game in (six, eight)] == [6, 8]


@pytest.mark.parametrize("kind", [Odd, Sized, type("Wide", (rules.Classic,), {})])
def test_it_has_every_mode_that_it_can_play(kind):
    for mode in catalog.modes(own_rules.offer(kind())):
        game = new_game(kind(), mode)
        game.place(game.placements()[0])
        game.tick(200)
        assert game.pieces


def test_the_widest_well_has_every_mode_but_finesse():
    modes = catalog.modes(own_rules.offer(Sized(16)))
    assert set(catalog.modes("modern")) - set(modes) == {"finesse"}
    game = new_game(Sized(16), "versus-hard")
    game.tick(300)
    assert not game.over and "finesse" in catalog.modes(own_rules.offer(Sized(6)))


def test_one_that_needs_arguments_has_no_combo():
    needy = type("Needy", (Sized,), {"__init__": lambda self, width: Sized.__init__(self, width)})
    with pytest.raises(BadScenario, match="mode: needy has no mode 'combo'"):
        new_game(needy(8), "combo")


def test_it_starts_at_its_parents_level_and_takes_no_name_of_ours():
    game = new_game(type("Wide", (rules.Classic,), {})())
    assert (game.level, game.width, new_game("wide").width) == (0, 10, 16)


def test_with_controls_of_its_own_only_what_works_is_offered():
    game = new_game(Mirrored(), queue="O")
    assert [game.copy().place(placement).cells[0] for placement in game.placements()] == [(5, 0)]


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"width": 2}, "width must be a whole number from 4"),
        ({"width": 17}, "width must be a whole number from 4 to 16"),
        ({"lock_delay": 0.5}, "lock_delay must be a whole number"),
        ({"clear_ticks": "3"}, "clear_ticks must be a whole number"),
        ({"score": lambda self, game, lock: None}, "can't lock a piece: TypeError"),
        ({"score": lambda self, game, lock: 1.5}, "score must return a whole number"),
        ({"height": 20.0}, "height must be"),
        ({"levels": [1, 2]}, "levels must be a range"),
        ({"spawn_x": lambda self, shape: 9}, "I spawns outside the well"),
        ({"period": lambda self, level: 0.5}, r"period\(1\) must be a whole number"),
        ({"period": lambda self, level: rules.INSTANT}, "needs a lock_delay"),
        ({"deal": lambda self, game: 1 // 0}, "can't start a game: ZeroDivisionError"),
        ({"__init__": lambda self: None}, "must call super"),
    ],
)
def test_a_rule_set_that_cannot_work_is_refused(attributes, cause):
    with pytest.raises(BadScenario, match="rules: .*" + cause):
        new_game(type("Mine", (rules.Plain,), attributes)())


def test_a_class_is_not_an_instance():
    with pytest.raises(BadScenario, match=r"Odd\(\)"):
        run({"rules": Odd})


@pytest.mark.parametrize("ending", ["", "RULES = Narrow()\nclass Other(Modern): pass"])
def test_a_file_plays_from_the_command_line(capsys, tmp_path, ending):
    (tmp_path / "Mine.py").write_text(NARROW + ending)
    (tmp_path / "drop.json").write_text('{"queue": "O", "inputs": ["hard"]}')
    assert json_of(capsys, "--rules", tmp_path / "Mine.py", "run", tmp_path / "drop.json")["field"] == ["..##.."] * 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "mine.py: it has no subclasses of RuleSet"),
        ("RULES = 3", "RULES must be an instance"),
        ("\nclass", r"SyntaxError: .*line 2"),
        ("\n\nint('x')", "mine.py, line 3: ValueError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        (NARROW + "    def deal(self, game):\n        return game.nothing", "line 7: Narrow can't start a game"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(UserError, match=message):
        own_rules.load(tmp_path / "mine.py")


def test_no_replay_or_scenario_runs_a_file(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "sized.py").write_text("open('ran', 'w').close()")
    ours = catalog.RULE_SETS[:]
    (tmp_path / "game.pmr").write_text(new_game(Sized(), inputs=["hard"]).replay())
    catalog.RULE_SETS[:] = ours
    (tmp_path / "s.json").write_text(json.dumps([{"rules": name} for name in ("./sized.py", "sized.py", "sized")]))
    for arguments in (("replay", "game.pmr", "--json"), ("run", "s.json")):
        status, out, err = command(capsys, *arguments)
        assert (status, out) == (2, "") and "sized" in err
    assert not (tmp_path / "ran").exists()


def test_its_games_are_in_the_scores_and_the_history(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(NARROW)
    ours = catalog.RULE_SETS[:]
    player = desktop_player()
    player.app.play(own_rules.load(tmp_path / "mine.py"), "marathon")
    game = player.counted_in()
    player.top_out()
    catalog.RULE_SETS[:] = ours  # as in a later run
    status, _, err = command(capsys, "replay", "--json")
    assert status == 2 and "--rules FILE.py" in err
    line = command(capsys, "history", "--replay", 1)[1].strip()
    [table] = json_of(capsys, "--rules", tmp_path / "mine.py", "scores", "--json")["tables"]
    assert (table["rules"], table["results"][0]["score"]) == ("narrow", game.score)
    assert json_of(capsys, "replay", line, "--rules", tmp_path / "mine.py", "--json")["score"] == game.score


class Forgetful(rules.Modern):
    def score(self, game, lock):
        game.remember(0)
        return super().score(game, lock)


def test_remembering_leaves_the_bag_alone_and_both_outlast_a_snapshot_and_a_replay():
    game = Game(catalog.Setup(own_rules.offer(Forgetful()), "zen", seed=7))
    game.begin()
    dealt = ""
    for _ in range(70):
        dealt += game.piece.shape.kind
        game.remember(5)
        game = Playback(from_bytes(Replay(game.setup, game.ticks, capture(game), b"").to_bytes())).game
        assert game.memory == 5
        game.hard_drop()
    assert {"".join(sorted(dealt[at : at + 7])) for at in range(0, 70, 7)} == {"IJLOSTZ"}


@pytest.mark.parametrize("name", ["endless", "versus-continued"])
def test_a_released_replay_still_has_the_deals_that_remembering_disturbed(name):
    """Both were recorded by release 1.1."""
    own_rules.offer(Forgetful())
    folder = ROOT / "tests/fixtures/own-rules"
    playback = Playback(from_bytes(from_line((folder / f"{name}.pmr").read_text("utf-8")).to_bytes()))
    while not playback.done:
        playback.tick()
    game, result = playback.game, json.loads((folder / "results.json").read_text("utf-8"))[name]
    assert (game.score, game.queue, game.well.rows[: game.well.top]) == (
        result["score"],
        result["queue"],
        result["rows"],
    )
