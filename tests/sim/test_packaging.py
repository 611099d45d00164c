"""The package as a user gets it: from a wheel, and from an editable install."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from sim import __version__
from tests.helpers import ROOT

BOOT_OUT = "Adafruit CircuitPython 10.0.0 on 2025-10-01; Raspberry Pi Pico with rp2040\n"
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(encoding="utf-8"), re.DOTALL)


class Installed:
    """Runs Python with one install of ours on its path, and not the one that the tests came from."""

    def __init__(self, kind, folder):
        self.folder = folder
        with zipfile.ZipFile(
            next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=[kind])))
        ) as wheel:
            self.names = wheel.namelist()
            wheel.extractall(folder)
        added = [path.read_text("utf-8").strip() for path in folder.glob("*.pth")]
        self.path = os.pathsep.join([str(folder), sysconfig.get_path("purelib"), *added])

    def python(self, folder, *arguments):
        environment = os.environ | {"PYTHONPATH": self.path}
        done = subprocess.run(
            [sys.executable, "-S", *arguments], cwd=folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def prints(self, folder, code):
        return self.python(folder, "-c", code).split()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return Installed("standard", tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def editable(tmp_path_factory):
    return Installed("editable", tmp_path_factory.mktemp("editable"))


@pytest.fixture(params=["wheel", "editable"])
def installed(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def project(tmp_path):
    """A user's folder, with a package and two modules that have our folders' names."""
    (tmp_path / "core/app").mkdir(parents=True)
    for name in ("core/__init__", "core/game", "core/app/__init__", "core/app/title", "sim", "firmware"):
        (tmp_path / f"{name}.py").write_text("WHOSE = 'mine'")
    return tmp_path


def test_the_wheel_has_one_name_at_its_top_and_installs_a_board(wheel, tmp_path):
    assert {name.split("/")[0] for name in wheel.names if ".dist-info" not in name} == {"pocketmino"}
    (tmp_path / "boot_out.txt").write_text(BOOT_OUT)
    out = wheel.prints(
        tmp_path, "import pocketmino, sim.cli, pdb; sim.cli.main(['install', '.', '--source']); print(sim.__file__)"
    )
    assert (tmp_path / "code.py").exists() and out[-1].startswith(str(wheel.folder))


def test_the_module_runs_as_the_command_beside_a_users_own_packages(installed, project):
    (project / "drop.json").write_text('{"inputs": ["hard"]}')
    assert installed.python(project, "-m", "pocketmino", "--version") == f"pocketmino {__version__}\n"
    assert '"pieces": 1' in installed.python(project, "-m", "pocketmino", "run", "drop.json", "--screen")


OURS = "import pocketmino; pocketmino.new_game(mode='versus').placements(); print(pocketmino.__version__)"
THEIRS = "import core.game, core.app.title, sim, firmware; print(*{m.WHOSE for m in (core.game, core.app.title, sim)})"


@pytest.mark.parametrize("order", [(OURS, THEIRS), (THEIRS, OURS)], ids=["ours first", "theirs first"])
def test_a_users_own_packages_are_left_alone(installed, project, order):
    program = "; ".join(["import sys; before = sys.path[:]", *order, "print(firmware.WHOSE, sys.path == before)"])
    assert sorted(installed.prints(project, program)) == sorted([__version__, "mine", "mine", "True"])


def test_so_are_those_that_come_on_the_path_later_or_have_no_init(installed, project):
    (project / "core/__init__.py").unlink()
    program = f"{OURS}; import sys; sys.path.append('..'); {THEIRS}"
    (project / "elsewhere").mkdir()
    if installed.path.endswith(str(ROOT)):  # where Python itself would prefer the checkout's, only if it comes first
        program = program.replace("append(", "insert(0, ")
        (project / "core/__init__.py").touch()
    assert installed.prints(project / "elsewhere", program) == [__version__, "mine"]


def test_a_released_program_works_and_each_class_exists_once(installed, tmp_path):
    (tmp_path / "firmware").mkdir()  # only a folder
    program = """if True:
        import pocketmino
        from core.game import Game
        from core.app.title import Title
        from firmware.settings import resolve
        from sim.scenario import play
        import pocketmino.core.game, pocketmino.sim.files.scenario
        print(type(play({})[0]) is Game is pocketmino.core.game.Game, play is pocketmino.sim.files.scenario.play)
    """
    assert installed.prints(tmp_path, program) == ["True", "True"]


def test_in_a_checkout_the_plain_names_may_come_first(editable, tmp_path):
    program = """if True:
        from core.game import Game
        from core.app.title import Title
        import pocketmino, pocketmino.sim.files.scenario as scenario
        from sim.scenario import play
        print(type(scenario.play({})[0]) is Game, play is scenario.play)
    """
    assert editable.prints(tmp_path, program) == ["True", "True"]
    assert editable.prints(tmp_path, "import sim.launcher; print(callable(sim.launcher.main))") == ["True"]
    assert __version__ in editable.python(tmp_path, "-m", "sim", "--version")


def test_old_names_in_core_work_beside_a_sim_of_the_users_own(editable, tmp_path):
    (tmp_path / "sim.py").write_text("WHOSE = 'mine'")
    program = "import core.app.title as old, core.app.screens.title as new, sim; print(old is new, sim.WHOSE)"
    assert editable.prints(tmp_path, program) == ["True", "mine"]


def test_each_released_name_works_from_a_wheel(wheel, tmp_path):
    program = (
        f"import pocketmino, runpy; runpy.run_path({str(ROOT / 'tests/old_names/missing.py')!r}, None, '__main__')"
    )
    assert wheel.python(tmp_path, "-c", program) == ""


def test_all_that_is_offered_is_there(installed, project):
    program = "from pocketmino import *; import pocketmino.rules; print(rules is pocketmino.rules, Game.__name__)"
    assert installed.prints(project, program) == ["True", "Game"]


def test_a_file_of_rules_sees_the_users_own_packages(wheel, project):
    (project / "mine.py").write_text(
        "import core, pocketmino\nclass Mine(pocketmino.rules.Modern): width = 2 * len(core.WHOSE)"
    )
    (project / "drop.json").write_text(
        '{"queue": "O", "inputs": ["hard"], "expect": {"field": ["...##...", "...##..."]}}'
    )
    wheel.python(project, "-m", "pocketmino", "--rules", "mine.py", "run", "drop.json")


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_an_example_in_the_manual(wheel, tmp_path, number):
    calls = "".join(f"\n{name}()" for name in re.findall(r"def (test_\w+)", EXAMPLES[number]))
    (tmp_path / "example.py").write_text(EXAMPLES[number] + calls)
    wheel.python(tmp_path, "example.py")


def test_the_manuals_bot_has_thirty_lines_at_most():
    [bot] = [example for example in EXAMPLES if "def evaluate" in example]
    assert bot.count("\n") <= 30


def test_a_users_type_checker_sees_our_types(editable, project):
    shutil.copytree(editable.folder / "pocketmino", project / "site/pocketmino")
    for number, example in enumerate(EXAMPLES):
        if "->" in example:
            (project / f"example{number}.py").write_text(example)
    (project / "example.py").write_text(
        "import pocketmino\n"
        "game = pocketmino.new_game()\n"
        "reveal_type(game.place(game.placements()[0]).lines)\n"
        "reveal_type(pocketmino.RuleSet().first_shapes[0].width)\n"
        "pocketmino.new_game(sead=1)\n"
        "pocketmino.new_game(mode='sprnt')\n"
        "game.press('lft')\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", os.devnull, *project.glob("example*.py")]
    environment = os.environ | {"PYTHONPATH": str(project / "site")}
    out = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True).stdout
    assert len(re.findall(r'Revealed type is "(builtins\.)?int"', out)) == 2, out
    assert all(f"example.py:{line}: error" in out for line in (5, 6, 7)) and "Found 3 errors" in out, out


def test_importing_the_package_loads_none_of_the_game(wheel, tmp_path):
    program = "import pocketmino, sys; print(*[name for name in sys.modules if 'pocketmino' in name])"
    assert wheel.prints(tmp_path, program) == ["pocketmino"]


def test_our_source_never_imports_itself_behind_the_importers_back():
    """`import_module("sim.x")` would find a user's own `sim`."""
    sources = [path for folder in ("core", "firmware", "sim") for path in (ROOT / folder).rglob("*.py")]
    pattern = re.compile(r"""(import_module\(|find_spec\(|files\(|sys\.modules\[)f?["'](core|firmware|sim)\b""")
    assert not [path for path in sources if pattern.search(path.read_text(encoding="utf-8"))]


def test_code_py_hands_over_to_the_standard_module():
    program = "import code, pdb; code.InteractiveConsole().push('print(6 * 7)')"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True).stdout.strip() == b"42"
