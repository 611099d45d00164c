"""Each step of the build on a small program: that it saves what it should, and that the program still works."""

import ast
import importlib.util
import re
import sys
from itertools import product
from pathlib import Path
from textwrap import dedent, indent
from types import SimpleNamespace

import mpy_cross
import pytest

from sim.board.build import build, cache, files_for, shortened, shrink
from sim.board.build.compiler import NoCompiler, compile_module, points_past_its_table
from sim.board.build.program import ROM_NAMES
from sim.board.build.sources import RENAMES, hand_copy, source_files
from tests.helpers import ROOT
from tests.sim.building import LOADER, core_files, micropython, python, write


@pytest.fixture
def built(tmp_path):
    """Takes modules of `core`; checks that importing `core.main` prints the same once built, and returns the texts."""

    def build(**modules):
        sources = core_files(**modules)
        shrunk = shrink(sources)
        before = python(write(sources, tmp_path / "before"))
        assert python(write(shrunk, tmp_path / "after")) == before and "Traceback" not in before
        return {name: shrunk[f"core/{name}.py"].decode() for name in modules}

    return build


def test_constants_are_folded_across_modules_and_go_with_their_imports(built):
    texts = built(
        limits="""
            FIRST, SECOND = (1 << n for n in range(2))
            BELOW = FIRST - 3
            WORD = "it's"
        """,
        main="""
            from core import limits
            from core.limits import BELOW, SECOND as OTHER
            _BOTH = (OTHER, b"x")
            print(BELOW**2, _BOTH, f"{limits.WORD!r:>{OTHER * 4}} {{}}")
        """,
    )
    assert "=" not in texts["limits"] and "limits" not in texts["main"] and "BOTH" not in texts["main"]


@pytest.mark.parametrize(
    ("value", "is_copied"),
    [
        ("(1 << 30) - 1", True),
        ("1 << 30", False),
        ("-(1 << 30)", True),
        ("-(1 << 30) - 1", False),
        ("'ten bytes.'", True),
        ("'ten lettérs'[1:]", False),
        ("(1, 2)", False),
        ("b'x'", False),
    ],
)
def test_only_a_value_that_costs_no_memory_is_copied_into_another_module(built, value, is_copied):
    texts = built(limits=f"VALUE = {value}", main="from core.limits import VALUE\nprint(VALUE)")
    assert ("limits" not in texts["main"]) == is_copied


def test_code_that_cannot_run_on_a_board_is_dropped():
    main = """
        import sys
        ON_BOARD = sys.implementation.name == "circuitpython"
        def where(hurry):
            print("board" if ON_BOARD else "desktop")
            if ON_BOARD:
                return "board"
            return "desktop"
            return "desktop"
        class Tools:
            LIMIT = 1
            def for_a_desk(self, size=(1, -2)): return "desktop"
        Spot = namedtuple("Title", "desktop")
        print(where(Tools), os.name)
    """
    text = shrink(core_files(main=main))["core/main.py"].decode()
    assert text.count("board") == 2 and "os.name" in text and not re.search("desktop|= 1| if ", text)


@pytest.mark.parametrize(("repeats", "is_shared"), [(4, False), (5, True)])
def test_a_table_is_rebuilt_only_if_that_saves_enough(built, repeats, is_shared):
    texts = built(main=f"KICKS = ((1, 2),) + ((0, 0),) * {repeats + 1}\nprint(KICKS)")
    assert ("tuple([" in texts["main"]) == is_shared


def test_a_module_that_only_defines_things_is_not_loaded_for_its_constant(built):
    texts = built(
        tools="def tool(): pass",
        limits="""
            import sys
            from collections import namedtuple
            from core.tools import tool
            Spot = namedtuple("Spot", "x y")
            class Ruler:
                pass
            class Tape(Ruler):
                @property
                def length(self): return tool(), Spot, sys
            MOST = 3
            __getattr__ = [len].pop()  # build: allow
        """,
        user="from core.limits import Tape\nprint(Tape().length)",
        main="from core.limits import MOST\nprint(MOST)",
    )
    assert "limits" not in texts["main"] and "class" in texts["limits"]


def test_a_table_shares_its_equal_tuples(built):
    texts = built(main="_KICKS = (((0, 0), (1, 0)), ((0, 0), (0, 0), (1, 0))) * 3\nprint(_KICKS, _KICKS[0])")
    assert texts["main"].count("tuple([(0, 0), (1, 0)])") == 3


def test_what_changes_or_is_hidden_is_not_folded(built):
    built(
        state="COUNT = 1\nLEVEL = 1\nSIZE = 1\ndef bump():\n    global COUNT\n    COUNT += 1\n    return COUNT, LEVEL",
        main="""
            from core import state
            from core.state import SIZE
            state.LEVEL = 5
            def size(SIZE):
                return SIZE
            print(state.bump(), size(7), SIZE)
        """,
    )


def test_internal_names_become_free_ones(built):
    texts = built(
        tools="class Tally:\n    def _bump(self, amount):\n        self._tally = amount\n        return self._tally",
        loader=LOADER,
        main="""
            from core.loader import load
            def _helper(stride):
                return load("core.tools", "Tally")()._bump(stride)
            print(_helper(stride=3))
        """,
    )
    for node in ast.walk(ast.parse(texts["tools"] + texts["main"])):
        if isinstance(node, ast.alias) and "." in node.name:  # a module's title
            continue
        name = getattr(node, "attr", None) or getattr(node, "arg", None) or getattr(node, "name", "self")
        assert name in ROM_NAMES or name in ("_0", "_1")


@pytest.mark.parametrize(
    "use",
    [
        'getattr(thing, "on_tick")()',
        '[getattr(thing, name)() for name in "on_tick __str__".split()][0]',
        'getattr(thing, "on_" + "tick")()',
        'getattr(thing, f"{chr(111)}n_tick")()',
        'getattr(thing, "ON_TICK".lower())()',
        "dict(on_tick=1), (lambda on_tick: on_tick)(thing.on_tick())",
        "(lambda **keys: keys)(on_tick=1), (lambda on_tick: on_tick)(thing.on_tick())",
        '__import__("fractions").Fraction(1, 2).denominator, (lambda denominator: denominator)(1)',
    ],
)
def test_names_that_strings_or_others_use_are_kept(built, use):
    built(main=f"class Thing:\n    def on_tick(self):\n        return 7\nthing = Thing()\nprint({use})")


def test_released_names_stay_even_behind_a_forwarder_and_new_unused_ones_go(built):
    texts = built(
        piece="from core.moved import *",
        moved="from core.further import TICK\nMILLISECOND = TICK // 10\nNEWER = 1\ndef newest(): pass",
        further="TICK = 50",
        main="from core import piece\nprint([v for n, v in vars(piece).items() if n[:3] in 'TIC MIL'])  # build: allow",
    )
    assert "NEWER" not in texts["moved"] and "def" not in texts["moved"]


def test_a_keyword_is_renamed_with_its_parameter_and_a_namedtuple_loses_its_title(built):
    texts = built(
        parts="class Wheel:\n    def __init__(self, *, spokes): print(spokes)",
        main="""
            from collections import namedtuple
            from core.parts import Wheel
            Wheel(spokes=3)
            Spot = namedtuple("Place", "x y")
            print(Spot(1, 2).x)
        """,
    )
    assert not re.search("spokes|Wheel|Place", texts["parts"] + texts["main"])


def test_boot_and_code_stay_as_source_and_what_they_use_keeps_its_name(tmp_path):
    code = b"from core.main import Engine\nclass Mine(Engine):\n    def rumble(self): return 2\nMine().ignite()"
    main = "class Engine:\n    def rumble(self): return 1\n    def ignite(self): print(self.rumble())"
    files = build(core_files(main=main) | {"code.py": code, "core/words.txt": b"text", "lib/gear.py": b"1 / 0"})
    assert (files["code.py"], files["core/words.txt"], files["core/main.mpy"][:1]) == (code, b"text", b"C")
    assert micropython(write(files, tmp_path), "code.py") == "2\n"
    assert 'File "lib/gear.py"' in micropython(tmp_path, "-c", "import lib.gear")


def test_pythons_own_notes_are_deleted_from_modules_and_classes(tmp_path):
    main = "\nclass Box:\n\n    def size(self): pass\nprint(Box().size())"
    look = "import core.main as m; print([n for n in dir(m) + dir(m.Box) if n[2:-2] in ('file', 'module', 'qualname')])"
    assert micropython(write(shrink(core_files(main=main), ["Box"]), tmp_path), "-c", look) == "None\n[]\n"


def test_what_only_served_loading_is_deleted(built):
    texts = built(
        table="""
            from math import factorial, gcd, isqrt
            def _square(n):
                return n * n


            squares = [_square(factorial(n)) for n in range(3)]
            roots = (isqrt(n) for n in (4, 9))
            def common(n):
                return gcd(n, 12)
        """,
        main="from core.table import common, roots, squares\nprint(squares, *roots, common(8))",
    )
    assert len(re.search(r"range\(3\)\]; del (.*)", texts["table"])[1].split(", ")) == 2


def test_a_quick_import_runs_a_module_once_and_hides_no_error(built):
    texts = built(
        leaf="print('leaf')\ndef leaf(): return 1",
        branch="from core.leaf import leaf\nprint('branch', leaf())",
        broken="raise ValueError('broken')",
        main="""
            import sys
            from core import branch
            from core.leaf import leaf
            for _ in range(2):
                try:
                    from core import broken
                except ValueError as error:
                    print(error)
            print(leaf(), sys.modules["core"].branch is branch, sorted(n for n in sys.modules if "core." in n))
        """,
    )
    assert "('core.branch'); from core import branch" in texts["main"] and "'core.leaf'" not in texts["main"]


HEAVY = "print('loading')\ndef weigh(): return 1\ndef lift(): return 2"
# Drops the module as the game does, and says whether anything still holds its function.
IS_HELD = """
import gc, sys, weakref
def is_held():
    held = weakref.ref(sys.modules.pop("core.heavy").weigh)
    del sys.modules["core"].heavy
    gc.collect()
    return held() is not None
"""


@pytest.mark.parametrize(
    "body",
    [
        "from core.heavy import weigh\nweigh()\nprint(is_held())",
        "from core.heavy import lift, weigh as scale\nscale()\nlift()\nprint(is_held())",
        "from core import heavy\nheavy.weigh()\nprint(is_held())",
        "from core.heavy import weigh\nif flag:\n    weigh()\n    print(is_held())",
        "from core.heavy import weigh\nif not flag:\n    weigh()\nprint(is_held())",
        "if flag:\n    from core.heavy import weigh\nelse:\n    weigh = int\nweigh()\nprint(is_held())",
        "if flag:\n    from core.heavy import weigh\n    weigh()\nprint(is_held())",
        "from core.heavy import weigh\nfor _ in 'ab':\n    weigh()\nprint(is_held())",
        "for _ in 'a':\n    from core.heavy import weigh\n    weigh()\n    print(is_held())",
        "try:\n    from core.heavy import weigh\n    weigh()\n    print(is_held())\nfinally:\n    pass",
        "from core.heavy import weigh\ntry:\n    weigh()\nfinally:\n    weigh()\nprint(is_held())",
        "from core.heavy import weigh\n[weigh() for _ in 'ab']\nprint(is_held())",
    ],
)
def test_an_import_in_a_function_does_not_keep_its_module_alive(tmp_path, body):
    main = f"{IS_HELD}\ndef run(flag):\n{indent(body, '    ')}\nrun(True)"
    sources = core_files(loader=LOADER, heavy=HEAVY, main=main)
    assert python(write(sources, tmp_path / "before")) == "loading\nTrue\n"
    assert python(write(shrink(sources), tmp_path / "after")) == "loading\nFalse\n"


@pytest.mark.parametrize(
    "body",
    [
        "print('first')\nfrom core.heavy import weigh\nprint('second')\nprint(weigh())",
        "from core.heavy import weigh\nlater = lambda: weigh()\nprint(1)\nprint(later())",
        "from core.heavy import weigh\nlater = (weigh() for _ in 'ab')\nprint(1)\nprint(*later)",
        "global weigh\nfrom core.heavy import weigh\nprint(1)\nprint(again())",
        "for n in range(2):\n    if not n:\n        from core.heavy import weigh\n    print(weigh())\n    print(n)",
        "load = 5\nfrom core.heavy import weigh\nprint(weigh(), load)",
        "try:\n    from core.heavy import absent\nexcept ImportError:\n    print('no such name')",
        "try:\n    from core.broken import weigh\nexcept AttributeError as error:\n    print(error)",
    ],
)
def test_an_import_in_a_function_keeps_its_meaning(built, body):
    main = f"def again(): return weigh()\ndef run():\n{indent(body, '    ')}\nrun()"
    built(loader=LOADER, heavy=HEAVY, broken="raise AttributeError('broken')", main=main)


def test_an_import_in_a_function_is_tried_again_once_room_is_made(tmp_path):
    sources = core_files(
        loader=LOADER,
        heavy="from core.loader import room_makers\nif room_makers: raise MemoryError\ndef weigh(): return 1",
        main="""
            from core.loader import room_makers
            def run():
                from core.heavy import weigh
                return weigh()
            room_makers.append(room_makers.clear)
            print(run())
        """,
    )
    assert python(write(shrink(sources), tmp_path)) == "1\n"


def test_a_module_that_a_string_names_has_its_name_interned_unless_it_is_rarely_loaded():
    sources = core_files(main="print('core.heavy', 'core.retired.old', 'core')", heavy="", retired__old="")
    assert "if not __name__:\n    import core.heavy\n" in shrink(sources)["core/main.py"].decode()


def test_rewritten_imports_and_deletions_stay_on_their_lines():
    main = """\
        '''Text.'''
        def run(flag):
            if flag:
                from core.heavy import weigh
                if weigh(4): print(5)
                for _ in "a":
                    print(7)
            from core import heavy
            while heavy.lift(9):
                print(10)

            if flag:
                print(13)
        class Box:
            @staticmethod
            def make():
                print(17)
        run(Box.make(18))
        try: from core.heavy import lift
        except ImportError: print(20)
    """
    lines = shrink(core_files(loader=LOADER, heavy=HEAVY, main=main))["core/main.py"].decode().split("\n")
    marks = [(int(mark), at) for at, line in enumerate(lines, 1) for mark in re.findall(r"print\((\d+)\)", line)]
    assert marks == [(number, number) for number in (5, 7, 10, 13, 17, 20)]
    assert [at for at, line in enumerate(lines[:20], 1) if "'core.heavy'" in line] == [4, 8, 19]
    assert [at for at, line in enumerate(lines, 1) if "= None" in line or "import load" in line] == [1, 11]


def test_the_cache_keeps_the_last_builds_and_does_without_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("POCKETMINO_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "_KEPT", 2)
    monkeypatch.setattr(cache, "_in_memory", {})
    for data in (b"1", b"2", b"3"):
        assert cache.cached({"a.py": data}, (), lambda sources, _: sources) == {"a.py": data}
    assert len(list(tmp_path.glob("builds/*"))) == 2
    monkeypatch.setattr(cache, "_KEPT", 9)
    cache.cached({"a.py": b"5"}, (), lambda sources, _: sources)
    cache._in_memory.clear()
    assert cache.cached({"a.py": b"5"}, (), None) == {"a.py": b"5"}
    monkeypatch.setenv("POCKETMINO_HOME", str(next(tmp_path.glob("builds/*"))))  # a file, which can hold no folder
    assert cache.cached({"a.py": b"4"}, (), lambda sources, _: sources) == {"a.py": b"4"}
    assert cache.cached({"a.py": b"4"}, (), None) == {"a.py": b"4"}


def test_no_damage_to_the_cache_gives_an_error_or_other_files(tmp_path, monkeypatch):
    monkeypatch.setenv("POCKETMINO_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "_key", lambda *_: "key")
    monkeypatch.setattr(cache, "_in_memory", {})
    files = cache.cached({"a.py": b"1", "b.py": b"2"}, (), lambda sources, _: sources)
    path = tmp_path / "builds/key.zip"
    whole = path.read_bytes()
    monkeypatch.setattr(cache, "_keep", lambda *_: None)
    for at, bit in product(range(len(whole)), (1, 8, 128)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ bit]) + whole[at + 1 :])
        cache._in_memory.clear()
        assert cache.cached(files, (), lambda sources, _: sources) == files, (at, bit)


def test_the_source_has_our_code_the_libraries_and_nothing_for_a_desktop():
    files = source_files()
    assert {"core/game.py", "core/english.txt", "lib/adafruit_ssd1306.py", "lib/adafruit_bus_device/i2c_device.py"} <= {
        *files
    }
    assert "firmware/parts/file_store.py" not in files and files[RENAMES] == b""


def test_shortened_source_keeps_its_names_and_lines_and_is_indented_by_tabs():
    main = (
        'def fall(rows: int):\n    """Text."""\n    if rows:  # a comment\n        if 1:\n            return "    "\n'
    )
    assert (
        shortened(core_files(main=main))["core/main.py"]
        == b"def fall(rows):\n\n\tif rows:\n\t\tif 1:\n\t\t\treturn '    '\n"
    )


def test_no_member_takes_a_name_that_an_owners_subclass_might_use():
    members = [f"self.m{number}" for number in range(300)]
    main = f"class Big:\n    def __init__(self): {' = '.join(members)} = 0\nBig()"
    taken = set(re.findall(r"self\.(\w+)", shrink(core_files(main=main))["core/main.py"].decode()))
    assert len(taken) == 300 and taken <= ROM_NAMES
    words = set(re.findall("[a-z]+", (ROOT / "docs/library.md").read_text(encoding="utf-8").lower()))
    assert not taken & (words | {"color", "count", "delay", "level", "speed", "state", "value"})


def test_load_is_imported_on_a_free_first_line_and_otherwise_moves_no_line():
    function = "def run():\n    from core.heavy import weigh\n    print(weigh())\nrun()"
    for start, first_line in (("\n", "from core.loader import load"), ("", "def ")):
        lines = (
            shrink(core_files(loader=LOADER, heavy=HEAVY, main=start + function))["core/main.py"].decode().split("\n")
        )
        assert "None" not in "".join(lines)  # the function ends there, so its variable needs no clearing
        assert first_line in lines[0] and "print(" in lines[len(start) + 2]


def test_an_offered_function_keeps_its_keywords(tmp_path):
    files = shrink(core_files(main="def offer(its_name): print(its_name)"))
    assert python(write(files, tmp_path), "from core.main import offer; offer(its_name=1)") == "1\n"


def test_an_untried_circuitpython_gets_source():
    report = []
    assert files_for("11.0.0", report) == source_files() and "no compiler for CircuitPython 11" in report[0]


def test_every_statement_stays_on_its_line():
    source = '''\
        """Text,
        on two lines."""
        from __future__ import annotations
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            import typing
        SHIFTED, TURNED = range(2)
        class Game:
            """Text."""
            @staticmethod
            def tick(
                a: typing.Any,
            ) -> None:
                try:
                    print(
                        15,
                    )
                except OSError:
                    """Nothing."""
                else:
                    print(21)
        print(22)
    '''
    lines = shrink({"core/game.py": dedent(source).encode()})["core/game.py"].decode().split("\n")
    assert [number for number, line in enumerate(lines, 1) if f"print({number})" in line] == [15, 21, 22]
    assert not any(word in line for line in lines for word in ("Text", "typing", "TYPE", "future"))


def test_no_module_keeps_its_neighbour_in_the_heap_alive():
    def with_names(count):  # the file and <module> are two more
        return compile_module("\n".join(f"name_{number} = 0" for number in range(count - 2)).encode(), "x.py")

    assert [count for count in (6, 7, 8, 9, 128, 135, 137) if points_past_its_table(with_names(count))] == [
        7,
        8,
        128,
        135,
    ]
    sources = {
        f"core/m{count}.py": b"print(%s)" % b", ".join(b"id.n%d" % n for n in range(count)) for count in range(9)
    }
    assert not any(points_past_its_table(data) for path, data in build(sources).items() if path.endswith(".mpy"))


def compiler_that(status, says=b"", writes=b""):
    def run(*arguments, cwd, **_):
        write({"out.mpy": writes}, Path(cwd))
        return SimpleNamespace(returncode=status, communicate=lambda: (says, None))

    return run


def cannot_start(*_, **__):
    raise OSError(8, "Exec format error")


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        (None, "isn't installed"),
        (cannot_start, r"doesn't run on this computer \(Exec format error\)"),
        (compiler_that(1, b"no libc"), r"doesn't run on this computer \(no libc\)"),
        (compiler_that(-11), r"doesn't run on this computer \(-11\)"),
        (compiler_that(0, writes=b"M\x07"), "another kind of bytecode"),
    ],
)
def test_a_compiler_that_does_not_work_is_found_before_any_step(monkeypatch, run, reason):
    monkeypatch.setattr(mpy_cross, "run", run) if run else monkeypatch.setitem(sys.modules, "mpy_cross", None)
    with pytest.raises(NoCompiler, match=reason):
        build(core_files(main="this is no Python"))


@pytest.mark.parametrize("spec", [None, SimpleNamespace(origin=None)])
def test_adafruits_libraries_are_left_out_where_they_arent_installed(monkeypatch, spec):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: spec)
    assert "core/game.py" in source_files() and not [name for name in source_files() if name.startswith("lib/")]


def test_a_copy_by_hand_has_the_code_and_the_words():
    assert {"core/game.py", "core/english.txt"} <= hand_copy().keys()


def test_a_quick_import_ends_its_module_with_an_exception(tmp_path):
    files = shrink(
        core_files(leaf="print(1)\nprint(2)", main="from core import leaf\nprint(leaf.__doc__)  # build: allow")
    )
    assert re.fullmatch(r"(.*\n){2}__import__\('core'\)\.\w+\(__name__\)\n", files["core/leaf.py"].decode())


def test_swapping_two_names_stays_free_of_a_tuple():
    text = shrink(core_files(main="def swap(id, len):\n    id, len = len, id\n    return id\nswap(1, 2)"))[
        "core/main.py"
    ]
    assert b"id, len = len, id" in text


def test_our_rule_sets_public_members_keep_their_names_for_an_owners_subclass():
    rules = "class Own:\n    def zigzag(self): return self._jolt, self.JOLTS\n    _jolt = JOLTS = []\nOwn().zigzag()"
    text = shrink(core_files(rules__init=rules))["core/rules/__init__.py"].decode()
    assert "zigzag" in text and "jolt" not in text.lower()


def test_no_name_is_given_that_would_alarm_in_a_traceback_or_be_given_twice():
    members = [f"self.m{number}" for number in range(900)]
    main = f"class Big:\n    def __init__(self): {' = '.join(members)} = 0\nBig()"
    taken = set(re.findall(r"self\.(\w+)", shrink(core_files(main=main))["core/main.py"].decode()))
    assert len(taken) == 900 and not re.search("error|exception", " ".join(taken), re.IGNORECASE)


@pytest.mark.parametrize(
    ("start", "call"), [("from core.loader import load", "load("), ("from core.loader import load as fetch", ".load(")]
)
def test_a_module_that_has_load_does_not_import_it_again(start, call):
    main = (
        f"{start}\ndef run():\n    from core.heavy import weigh\n    print(weigh())\nrun()\nprint({start.split()[-1]})"
    )
    lines = shrink(core_files(loader=LOADER, heavy=HEAVY, main=main))["core/main.py"].decode().split("\n")
    assert "load(" in lines[2] and "".join(lines).count("import load") == 1 + (call != "load(")


@pytest.mark.parametrize("test", ["1 / 3 > 0", "0.5 > 0", "() is ()", "(1).real > 0"])
def test_what_a_board_might_work_out_differently_is_left_to_it(test):
    assert b"if " in shrink(core_files(main=f"if {test}:\n    print(1)"))["core/main.py"]


def test_a_branch_that_must_stay_keeps_its_test_and_has_its_constants_folded(built):
    text = built(main="ON, MOST = 0, 3\ndef count():\n    if not not ON:\n        yield MOST\nprint(*count())")["main"]
    assert "yield 3" in text and "not 0" not in text


def test_one_functions_variable_does_not_keep_a_dead_branch_in_the_next(built):
    main = "ON = False\ndef first(spot): return spot\ndef get():\n    if ON:\n        spot = 22\nprint(first(1), get())"
    assert "22" not in built(main=main)["main"]


def test_an_f_string_becomes_the_call_that_a_board_would_make(built):
    assert "'{}!'.format(" in built(main="said = f'{len}!'\nprint(said)")["main"]


@pytest.mark.parametrize("use", ["Box.{} = 2", "print(hasattr(Box, '{}'))"])
def test_a_name_is_not_given_if_the_program_has_it_already(built, use):
    main = "class Box:\n    zigzag = 1\n{}\nprint(Box.zigzag)"
    given = re.search(r"(\w+) = 1", built(main=main.format(""))["main"])[1]
    assert f"{given} = 1" not in built(main=main.format(use.format(given)))["main"]
