"""What each folder may import, read from the source."""

import ast
import re

import pytest

from tests.helpers import ROOT, RULES


def running_nodes(path):
    """All but what is there for the type checker."""
    for statement in ast.parse(path.read_text("utf-8")).body:
        if not (isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING"):
            yield from ast.walk(statement)


def imports(folder):
    nodes = [node for path in (ROOT / folder).rglob("*.py") for node in running_nodes(path)]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.split(".")[0] for name in names}


def test_the_core_imports_only_itself_and_what_every_board_has():
    assert imports("core") == {"core", "__future__", "binascii", "collections", "sys"}


def test_the_firmware_never_imports_the_desktop():
    assert "core" in imports("firmware") and not imports("firmware") & {"sim", "typing"}


def test_no_f_string_has_a_sign_that_a_board_takes_for_its_format():
    paths = [path for folder in ("core", "firmware") for path in (ROOT / folder).rglob("*.py")]
    fields = [node for path in paths for node in running_nodes(path) if isinstance(node, ast.FormattedValue)]
    assert fields and not [text for field in fields if re.search("[:!{}]", text := ast.unparse(field.value))]


def test_the_core_has_no_floats():
    nodes = [node for path in (ROOT / "core").rglob("*.py") for node in running_nodes(path)]
    assert not [node for node in nodes if isinstance(node, ast.Div) or type(getattr(node, "value", 0)) is float]


@pytest.mark.parametrize("folder", ["core/game.py", "core/picture", "core/app", "sim/views"])
def test_the_game_and_the_views_know_no_rule_set_by_name(folder):
    paths = [ROOT / folder] if folder.endswith(".py") else list((ROOT / folder).glob("*.py"))
    assert paths and not [path for path in paths if re.search(f'"({"|".join(RULES)})"', path.read_text("utf-8"))]
