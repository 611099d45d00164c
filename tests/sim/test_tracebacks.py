"""A traceback from a built program, turned back into the source's names."""

import pytest

from sim.board.build import build, tracebacks
from sim.board.build.sources import RENAMES
from sim.board.build.tracebacks import holds_traceback, restore_names
from sim.errors import UserError
from tests.sim.building import LOADER, core_files, micropython, write

DOORS = """
class _Hinge:
    def creak(self, loudly): pass
def hinge(): return _Hinge()
def later(): return vanished
def unused(vanished): pass
"""


def sources_of(mistake):
    main = f"from core.deep import hinge, later\nclass Latch: pass\ndef _try_it():\n    {mistake}\n_try_it()\nLatch"
    return core_files(loader=LOADER, deep__init=DOORS, main=main)


@pytest.mark.parametrize(
    "mistake",
    [
        "Latch().creak(hinge().creak)",
        "hinge().creak(1, 2)",
        "hinge().creak(1, loudly=2)",
        "later()",
        "raise ValueError('of my own')",
    ],
)
def test_a_restored_traceback_is_the_one_that_source_gives(tmp_path, mistake):
    plain = micropython(write(sources_of(mistake), tmp_path / "plain")).replace(f"{tmp_path}/plain/", "")
    drive = write(build(sources_of(mistake)), tmp_path / "built")
    built = micropython(drive)
    assert holds_traceback(built) and "_try_it" not in built
    assert restore_names(built, drive).replace("'Latch|_Hinge'", "'Latch'") == plain
    assert restore_names(plain, drive) == plain


@pytest.fixture
def drive(tmp_path):
    rows = "# text: a=b\n*: GPIO1=shared\ncore/a.py: _0=helper _1=Left\ncore/b/__init__.py: _0=_Right _1=LIMIT _2=arg\n"
    return write({RENAMES: rows.encode()}, tmp_path)


@pytest.mark.parametrize(
    ("message", "restored"),
    [
        ("NameError: name '_0' is not defined", "NameError: name 'helper' is not defined"),
        ("'_0' object has no attribute 'GPIO1'", "'_Right' object has no attribute 'shared'"),
        ("KeyError: <_1 object at 20001000>", "KeyError: <Left object at 20001000>"),
        ("'int' object isn't callable", "'int' object isn't callable"),
        ("TypeError: _0() takes 1 argument", "TypeError: helper() takes 1 argument"),
        ("ImportError: can't import name GPIO1", "ImportError: can't import name shared"),
        ("ValueError: GPIO1 in use", "ValueError: GPIO1 in use"),
    ],
)
def test_a_message_is_restored_and_the_text_around_it_is_not(drive, message, restored):
    text = (
        "'_0'\r\n  File {}, line 2\r\n  File {}, line 3, in {}\r\n  File \"code.py\", line 4, in _0\r\n\r\n{}\r\n'_0'"
    )
    pasted = text.format('"core.b"', '"core.a"', "_0", message)
    assert restore_names(pasted, drive) == text.format('"core/b/__init__.py"', '"core/a.py"', "helper", restored)


def test_a_function_that_kept_its_name_is_left_so(drive):
    assert restore_names('File "core.a", line 1, in tick', drive) == 'File "core/a.py", line 1, in tick'


def test_without_a_drive_the_map_is_this_checkouts(monkeypatch):
    monkeypatch.setattr(tracebacks, "source_files", lambda: core_files(main="def _fall(): pass\n_fall()"))
    assert restore_names('File "core.main", line 1, in bytecode') == 'File "core/main.py", line 1, in _fall'


def test_a_drive_with_no_map_is_an_error(tmp_path):
    with pytest.raises(UserError, match=f"has no {RENAMES}"):
        restore_names("", tmp_path)


def test_settings_are_no_traceback():
    assert not holds_traceback('POCKETMINO_PRESET = "pico"\n# File "x", line one')
