"""The examples in the docs work, and their links lead somewhere."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from sim.bots.evaluate import WEIGHTS
from tests.helpers import ROOT, command

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_a_sixth_rule_set_is_one_file_and_one_line(tmp_path):
    for folder in ("core", "firmware", "sim"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    source, line = examples("architecture.md", "python")
    (tmp_path / "core/rules/narrow.py").write_text(source)
    catalog = tmp_path / "core/catalog.py"
    catalog.write_text(catalog.read_text("utf-8").replace("\n]\n", f"\n{line}]\n", 1))

    def pocketmino(*arguments, **keys):
        program = [sys.executable, "-m", "sim", *arguments]
        done = subprocess.run(program, cwd=tmp_path, capture_output=True, encoding="utf-8", **keys)
        assert done.returncode == 0, done.stderr
        return done.stdout

    scenario = json.dumps({"rules": "narrow", "field": ["##..##"] * 2, "queue": "O", "inputs": ["hard"]})
    assert json.loads(pocketmino("run", "-", "--png", "upright.png", input=scenario))["score"] == 4
    assert "NARROW" in pocketmino("run", "-", "--screen", "--png", "sideways.png", "--rotation", "0", input=scenario)
    played = pocketmino("bot", "--rules", "narrow", "--level", "5", "--lines", "10", "--json", "--record", "game.pmr")
    assert json.loads(played)["lines"] >= 10 and pocketmino("replay", "game.pmr", "--json") == played


@pytest.mark.parametrize(
    ("page", "language", "name", "says"),
    [
        ("scenarios.md", "json", "run", '"spin": "full"'),
        ("build.md", "toml", "check", "sh1106"),
        ("terminal.md", "toml", "config", "left_shift"),
    ],
)
def test_an_example_file(capsys, tmp_path, page, language, name, says):
    (tmp_path / "example").write_text(*examples(page, language))
    status, out, err = command(capsys, name, tmp_path / "example")
    assert status == 0 and says in out, err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            assert f"# {heading}\n".replace("-", " ") in target.read_text(encoding="utf-8").lower().replace("-", " ")


def test_the_tuner_gives_the_same_weights_each_time_and_changes_them():
    program = [sys.executable, ROOT / "docs/examples/tune.py", *"--generations 1 --pairs 2 --pieces 12".split()]
    first, second = (json.loads(subprocess.check_output(program)) for _ in range(2))
    assert first == second != WEIGHTS and first.keys() == WEIGHTS.keys()
