"""The whole game, built, beside its plain source."""

import ast
import re
from concurrent.futures import ThreadPoolExecutor

import mpy_cross
import pytest

from sim.board.build import built_files, shortened, shrink, source_files
from sim.board.build.lines import source_on_its_lines
from sim.board.build.program import Program
from sim.board.build.syntax import bound_by
from sim.board.build.tracebacks import read_renames
from tests import micropython_runner
from tests.helpers import FORMAT_1, ROOT
from tests.sim.building import micropython, write

SCRIPTS = ROOT / "tests/micropython"


@pytest.fixture(scope="module")
def drives(tmp_path_factory):
    """The plain program, and the built one as it is installed."""
    return [write(files, tmp_path_factory.mktemp("drive")) for files in (source_files(), built_files())]


@pytest.fixture(scope="module")
def shrunk():
    return shrink(source_files())


@pytest.mark.parametrize(("preset", "seed", "boots"), [("pico", "1", "14"), ("pico-lcd-1.3", "2", "4")])
def test_random_play_gives_the_same_display_bytes_sound_and_saves(drives, preset, seed, boots):
    with ThreadPoolExecutor() as pool:
        plain, built = pool.map(
            lambda drive: micropython(drive, SCRIPTS / "random_player.py", seed, preset, boots), drives
        )
    assert plain.count(" off\n") == int(boots), plain[-2000:]
    assert built.splitlines() == plain.splitlines()
    assert len(set(re.findall(r"display (\d+)", plain))) > 100 * int(boots)
    assert len(set(re.findall(r"saves (\d+)", plain))) > int(boots)
    assert preset != "pico" or (len(set(re.findall(r"frequency (\d+)", plain))) > 10 and "\npocketmino:" in plain)


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.pmr")), ids=lambda path: path.stem)
def test_a_replay_is_played_and_drawn_the_same(tmp_path, path):
    player = SCRIPTS / "play_replays.py"
    played = micropython(write(built_files([player.read_text("utf-8")]), tmp_path), player, path)
    assert played == micropython_runner.run(player.name, path, heap="1m")


def offered_by_the_docs():
    """Each name in the library's `code` text, and each that any example imports, overrides or takes as an attribute."""
    pages = {page.name: page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md")}
    prose = re.sub(r"(?s)```.*?```", "", pages["library.md"])
    names = set(re.findall(r"\w+", " ".join(text for text in prose.split("`")[1::2] if "/" not in text)))
    names |= set(re.findall(r"`catalog\.(\w+)", " ".join(pages.values())))
    for example in re.findall(r"(?s)```python\n(.*?)```", pages["library.md"] + pages["architecture.md"]):
        if "gymnasium" in example:  # whose names aren't ours
            continue
        for node in ast.walk(ast.parse(example)):
            members = node.body if isinstance(node, ast.ClassDef) else []
            names |= {name for member in members for part in ast.walk(member) for name in bound_by(part)}
            names |= {node.attr} if isinstance(node, ast.Attribute) else set()
            names |= {node.name} if isinstance(node, ast.alias) else set()
    return names


def definitions(files):
    """The functions, classes and attributes that the game's own files define, but for the ones for old names."""
    modules = Program(files, ()).modules.values()
    nodes = [(module.name, node) for module in modules for node in module.named_nodes()]
    found = {(name, node.name) for name, node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return found | {
        (name, node.attr)
        for name, node in nodes
        if isinstance(getattr(node, "ctx", 0), ast.Store) and hasattr(node, "attr")
    }


def test_no_name_that_the_docs_offer_is_renamed_or_dropped(shrunk, tmp_path):
    offered = offered_by_the_docs()
    assert {"remember", "offer", "spawn_x", "below", "turning"} <= offered
    renamed = {name for renames in read_renames(write(shrunk, tmp_path)).values() for name in renames.values()}
    lost = {name for _, name in definitions(shortened(source_files())) - definitions(shrunk)}
    assert len(renamed) > 500
    assert offered & (renamed | lost) == set(), "add these to OFFERED in sim/board/build/program.py"


def test_an_owners_rule_set_can_remember_a_number(drives):
    program = """if True:
        from core import catalog
        from core.game import Game
        from core.rules.plain import RULES
        class Counting(type(RULES)):
            def score(self, game, lock):
                game.remember(game.memory + 1)
                return 0
        catalog.offer("counting", Counting())
        game = Game(catalog.Setup("counting", "endless"))
        game.begin()
        while not game.pieces > 1:
            game.tick()
        print(game.memory > 0)
    """
    assert micropython(drives[1], "-c", program) == "True\n"


def test_rewriting_alone_changes_no_instruction(tmp_path):
    """Brackets that mean nothing to CPython can make a board allocate."""

    def bytecode(source):
        (tmp_path / "x.py").write_bytes(source)
        assert mpy_cross.run("-O3", "x.py", cwd=tmp_path).wait() == 0  # without line numbers
        return (tmp_path / "x.mpy").read_bytes()

    for path, source in source_files().items():
        if path.endswith(".py"):
            assert bytecode(source_on_its_lines(ast.parse(source)).encode()) == bytecode(source), path


def test_every_statement_of_the_game_stays_on_its_line(shrunk):
    def lines(source):
        return {node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Return | ast.Raise)}

    sources = source_files()
    for path, source in shrunk.items():
        if path in sources and path.endswith(".py") and path != "core/__init__.py":
            assert lines(source) <= lines(sources[path]), path
