"""Each step of the build on a small program: that it saves what it should, and that the program still works."""

import ast
import re
from textwrap import dedent, indent

import pytest

from sim.board.build import build, shrink
from sim.board.build.compiler import compile_module, points_past_its_table
from sim.board.build.program import ROM_NAMES
from tests.sim.building import LOADER, core_files, python, write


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

    assert [count for count in (6, 7, 8, 9, 135, 137) if points_past_its_table(with_names(count))] == [7, 8, 135]
    sources = {
        f"core/m{count}.py": b"print(%s)" % b", ".join(b"id.n%d" % n for n in range(count)) for count in range(9)
    }
    assert not any(points_past_its_table(data) for path, data in build(sources).items() if path.endswith(".mpy"))
