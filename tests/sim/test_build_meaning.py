"""The build keeps the meaning of ordinary Python, as MicroPython gives it, or refuses it by file and line."""

import re

import pytest

from sim.board.build import build, constants, shrink
from sim.errors import UserError
from tests.sim.building import core_files, micropython, write

DOOR = "class Door:\n    def on_knock(self): return 'who?'\n"
# With these, `volume` is a parameter that the build would rename, and `collect` puts its keywords in a dict.
COLLECT = "def ring(volume): return volume\ndef collect(**keys): return keys\nprint(ring(1))\n"
LIMITS = "MOST = 3\ndef most(): return MOST"
NOISY = "MOST = 3\nprint('loading')"

KEPT = {
    # Variables that hide a built-in function
    "sum": "def total(*items):\n    sum = 0\n    for item in items: sum += item\n    if sum == 3: return 'three'\n"
    "print(total(1, 2))",
    "min": "def plural(min): return 'minutes' if min != 1 else 'minute'\nprint(plural(1))",
    "len": "def is_long(len): return True if len > 4 else False\nprint(is_long(5))",
    "own max": "def max(*_): return 'mine'\nHIGHEST = max(1, 2)\nprint(HIGHEST)",
    "max from a star": {"tools": "def max(*_): return 9", "main": "from core.tools import *\nTOP = max(1, 2)\n"
        "print(TOP)"},
    "own tuple": "KICKS = ((0, 0),) * 9\ndef tuple(_): return 0\nprint(KICKS, tuple(1))",
    # Code that never runs, and still matters
    "yield behind a flag": "BONUS = False\ndef extras():\n    if BONUS:\n        yield 1\nprint(list(extras()))",
    "yield in a loop": "BONUS = 0\ndef extras():\n    while BONUS:\n        yield from 'ab'\nprint(list(extras()))",
    "yield after and": "BONUS = False\ndef extras():\n    BONUS and (yield)\nprint(list(extras()))",
    "yield in a choice": "BONUS = False\ndef extras():\n    (yield) if BONUS else 0\nprint(list(extras()))",
    "yield after return": "def nothing():\n    return\n    yield\nprint(list(nothing()))",
    "global behind a flag": "SHARED = False\ndef put():\n    if SHARED:\n        global spot\n    spot = 2\n"
    "put()\nprint(spot)",
    "local behind a flag": "OWN = False\nspot = 1\ndef get():\n    if OWN:\n        spot = 2\n    return spot\n"
    "try: print(get())\nexcept NameError: print('unbound')",
    "local of an inner function": "OWN = False\ndef outer(spot):\n    def get():\n        if OWN:\n"
        "            spot = 2\n"
    "        return spot\n    return get()\ntry: print(outer(1))\nexcept NameError: print('unbound')",
    "division by zero": "GAP = 0\ndef rate():\n    if GAP:\n        if 60 // GAP > 1: return 1\n    return 0\n"
        "print(rate())",
    "index of nothing": "PRIZES = ()\nprint((1 if PRIZES[0] > 1 else 2) if len(PRIZES) > 0 else 0)",
    # Constants
    "rebound": "PACE = 1\nPACE += 2\nprint(PACE)",
    "in a class": "SIDE = 1\nclass Square:\n    SIDE = 2\n    AREA = SIDE * SIDE\n"
        "print(SIDE, Square.AREA, Square.SIDE)",
    "starred": "HEAD, *TAIL = 1, 2\nONE, *MIDDLE, END = 1, 2, 3, 4\nprint(HEAD, TAIL, ONE, MIDDLE, END)",
    "nested": "(LOW, HIGH), STEP = (1, 2), 3\nprint(LOW, HIGH, STEP)",
    "chained": "PAIR = LOW, HIGH = 1, 2\nprint(PAIR, LOW, HIGH)",
    "negative": "BELOW = -1\nprint(BELOW ** 2, -BELOW, 7 / 2, (5).to_bytes(1, 'big'), 1 << 40, 'é', b'\\0')",
    "sentinel": "ABSENT = ('absent',)\ndef is_absent(value=ABSENT): return value is ABSENT\nprint(is_absent())",
    "const": "from micropython import const\n_TOP = const(5)\ndouble = _TOP * 2\nprint(double)",
    "set from outside": {"limits": LIMITS, "main": "from core import limits\nlimits.MOST = 4\nprint(limits.most())"},
    "setattr": {"limits": LIMITS, "main": "from core import limits\nsetattr(limits, 'MOST', 4)\nprint(limits.most())"},
    "set where it was imported": {
        "limits": LIMITS,
        "user": "from core.limits import MOST as CAP\ndef cap(): return CAP",
        "main": "from core import user\nuser.CAP = 4\nprint(user.cap())",
    },
    "f-string": "WIDE = 5\nratio = 2.5\nprint('a' f'{ratio:.2f} {WIDE:>{WIDE}} {{x}} {WIDE=}' 'b', f'plain')",
    "a function with an effect": "def top(): print('called')\nSHOWN = print('printed')\nprint(SHOWN, top())",
    "setattr with a default": {"limits": LIMITS, "main": "from core import limits\n"
                               "delattr(limits, 'MOST')\nprint(hasattr(limits, 'MOST'))"},
    "an f-string in an assignment": "def tell(side):\n    text = f'{side}\\'s \"' + f\"{side!s}\"\n    return text\n"
    "print(tell('a'))",
    "an empty finally": "try: print(1)\nfinally: 'Nothing.'\nif print(2):\n    'Nothing.'\nprint(3)",
    "TYPE_CHECKING as a value": "TYPE_CHECKING = False\nprint(TYPE_CHECKING or 'running')",
    "an annotation beside TYPE_CHECKING": "TYPE_CHECKING = False\nif TYPE_CHECKING: pass\nelse:\n    'Text.'\n"
    "    print(TYPE_CHECKING)",
    "unpacked": "ONE, TWO = (n + 1 for n in range(2))\nprint(ONE, TWO)",
    "tuple hidden early": "def tuple(_): return 0\nKICKS = ((0, 0),) * 9\nprint(KICKS)",
    "a body that begins on its header's line": "if len(''): print((\n1)); print(2)\nprint(3)\n"
    "for _ in 'a': print((\n4)); print(5)",
    # Imports
    "relative": {"limits": LIMITS, "main": "from .limits import MOST, most\nfrom . import limits\n"
                 "print(MOST, most(), limits.most())"},
    "relative from a folder": {"limits": LIMITS, "deep__init": "from ..limits import most",
                               "main": "from .deep import most\nprint(most())"},
    "dotted": {"limits": LIMITS, "main": "import core.limits\nimport core.limits as caps\n"
               "print(core.limits.most(), caps.MOST)"},
    "star": {"limits": LIMITS, "main": "'''Text.'''\nfrom core.limits import *\nprint(most(), MOST)"},
    "star with an underscore": {"tools": "def pass_(): return 1", "main": "from core.tools import *\nprint(pass_())"},
    "a constant in a package that does something": {"deep__init": "print('loading')", "deep__limits": LIMITS,
                                                    "main": "from core.deep.limits import MOST\nprint(MOST)"},
    "__all__": {"limits": "__all__ = ['most']\n" + LIMITS, "main": "from core import limits\nprint(limits.__all__)"},
    "only a constant": {"noisy": NOISY, "main": "from core.noisy import MOST\nprint(MOST)"},
    "only a module's constant": {"noisy": NOISY, "main": "from core import noisy\nprint(noisy.MOST)"},
    "only a constant, twice removed": {"noisy": NOISY, "quiet": "from core.noisy import MOST\nLEAST = MOST - 1",
                                       "main": "from core.quiet import LEAST\nprint(LEAST)"},
    "a constant beside a registration": {"table": "rows = {}", "row": "from core.table import rows\nSIZE = 1\n"
        "rows[1] = 2",
                                         "main": "from core.table import rows\nfrom core.row import SIZE\n"
                                         "print(SIZE, rows)"},
    "a constant beside a missing import": {"radio": "import no_such_module\nCHANNEL = 1", "main": "try:\n"
                                           "    from core.radio import CHANNEL\nexcept ImportError: print('no radio')\n"
                                           "else: print(CHANNEL)"},
    "two constants": {"noisy": NOISY + "\nLEAST = 1", "main": "from core.noisy import LEAST, MOST\nprint(LEAST, MOST)"},
    "a private global behind a star": {"tools": "_hidden = 1\ndef show(): return _hidden",
                                       "main": "from core.tools import *\n_hidden = 2\nprint(show(), _hidden)"},
    "an import that a string asks for": {"limits": LIMITS, "user": "from core.limits import most\nif False: most()",
                                         "main": "from core import user\nprint(getattr(user, 'most')())"},
    "an unused import that fails": "try:\n    from no_radio import send\nexcept ImportError: print('none')\n"
    "if False: send()",
    "not the loader's load": "def weigh(): pass\ndef load(what, name): return name\nprint(load('a', 'weigh'), weigh())",
    "not a load at all": "def weigh(): pass\nprint('core.main', 'weigh')\nweigh()",
    "optional": {"limits": LIMITS, "main": "try: from core.limits import MOST\nexcept ImportError: MOST = 1\n"
        "print(MOST)"},
    "circle": {"other": "from core import main\ndef peek(): return main.secret",
               "main": "secret = 1\ndef run():\n    from core.other import peek\n    return peek()\nprint(run())"},
    "a variable before a module": {"deep__init": "noisy = 'variable'", "deep__noisy": NOISY,
                                   "main": "from core.deep import noisy\nprint(noisy)"},
    # Definitions that nothing uses, but that do something
    "decorator": "def announce(function): print('registered')\n@announce\ndef unused(): pass",
    "default": "def unused(when=print('evaluated')): pass",
    "class body": "class Unused:\n    print('evaluated')",
    "base class": "def base():\n    print('evaluated')\n    return object\nclass Unused(base()): pass",
    "property": "class Bell:\n    @property\n    def tone(self): print('read')\nbell = Bell()\nunused = bell.tone",
    # Keywords
    "keyword to a subclass": COLLECT + "class Bag:\n    def __init__(self, **keys): self.held = keys\n"
    "class Sack(Bag): pass\nprint(Sack(volume=1).held)",
    "keyword to a callback": COLLECT + "def call(ring): return ring(volume=1)\nprint(call(collect))",
    "keyword to a lambda": COLLECT + "gather = lambda **keys: keys\nprint(gather(volume=1))",
    "keyword to an attribute": COLLECT + "class Bell:\n    def __init__(self): self.ring = collect\n"
    "print(Bell().ring(volume=1))",
    "keyword through a decorator": COLLECT + "def swap(_): return collect\n@swap\ndef chime(volume): pass\n"
    "print(chime(volume=1))",
    "keyword to a decorated class": COLLECT + "def swap(_): return collect\n@swap\nclass Bell:\n"
    "    def __init__(self, volume): pass\nprint(Bell(volume=1))",
    "keyword under another name": {"tools": COLLECT, "main": "from core.tools import collect as ring\n"
        "print(ring(volume=1))"},
    "keyword from a dict": COLLECT + "print(ring(**{'volume': 2}), ring(**dict(volume=3)))\n"
        "print('{volume}'.format(volume=4))",
    # Names in text
    "getattr by a table": DOOR + "for name in ('on_knock',): print(getattr(Door(), name)())",
    "getattr by a variable": DOOR + "def call(event):\n    name = 'on' + event\n    return getattr(Door(), name)()\n"
    "print(call(chr(95) + chr(107) + 'nock'))",
    "getattr by two variables": DOOR + "end = 'ock'\nname = str(bytes((111, 110, 95, 107, 110)), 'ascii')\n"
    "name += end\nprint(getattr(Door(), name)())",
    "getattr by an argument": DOOR + "def call(name): return getattr(Door(), name)()\n"
        "print(call('on_' + 'kn' + 'ock'))",
    "getattr by a suffix": DOOR + "def call(name): return getattr(Door(), name)()\nprint(call('%s_knock' % 'on'))",
    "getattr by format": DOOR + "print(getattr(Door(), '{}nock'.format(chr(111) + chr(110) + chr(95) + chr(107)))())",
    "getattr in capitals": DOOR + "print(getattr(Door(), ('ON' + chr(95) + 'KNOCK').lower())())",
    "getattr in a raise": DOOR + "try: raise KeyError(getattr(Door(), 'on_knock')())\n"
        "except KeyError as why: print(why)",
    "in __dict__": "class Bell:\n    def __init__(self): self.pitch = 1\nprint('pitch' in Bell().__dict__)",
    "dir of a built-in module": "import math\nroot = math.sqrt\nprint('pi' in dir(math), dir(root) is None)",
    "own dir": "def walk(dir): return dir\nprint(walk(1))",
    "namedtuple": "from collections import namedtuple\nSpot = namedtuple('Spot', 'across down')\n"
    "print(Spot(across=1, down=2).across)",
    "exception's name": "from builtins import KeyError as Lost\nclass Jam(Lost): pass\nclass BadJam(Jam): pass\n"
    "def tell(error: Exception): print(type(error).__name__)\n"
    "try: raise BadJam\nexcept Jam as jam: tell(jam); print(type(jam).__name__)",
    "allowed": "class Echo:\n    def __getattr__(self, name):  # build: allow\n        return 1\nprint(Echo().any)",
    "a name that the build would give": "readline = 1\n_0 = 2\nx0_ = 3\n" + "".join(f"v{n} = {n}\n" for n in range(30))
    + "print(readline, _0, x0_, " + ", ".join(f"v{n}" for n in range(30)) + ")",
    "a name in text that the build would give": "side = 1\nclass Box:\n    depth = side\nfrom core import main\n"
    "print(Box.depth, [hasattr(thing, name) for thing in (main, Box) for name in ('bytecode', 'Biquad', 'x0_')])",
    "more members than ROM has names": "x0_ = 1\nclass Big:\n" + "".join(f"    m{n} = {n}\n" for n in range(900))
    + "print(x0_, [" + ", ".join(f"Big.m{n}" for n in range(900)) + "])",
    # Scopes and classes
    "closure": "def counter():\n    count = 0\n    def step():\n        nonlocal count\n        count += 1\n"
    "        return count\n    return step\nstep = counter()\nprint(step(), step())",
    "comprehension": "rows = [1, 2]\nclass Grid:\n    cells = [rows for _ in rows]\n"
    "print(Grid.cells, [big for row in rows if (big := row * 2)])",
    "setter": "class Dial:\n    @property\n    def angle(self): return self._angle\n    @angle.setter\n"
    "    def angle(self, turned): self._angle = turned * 2\ndial = Dial()\ndial.angle = 2\nprint(dial.angle)",
    "super and with": DOOR + "class Gate(Door):\n    __slots__ = ()\n    def __enter__(self): return self\n"
    "    def __exit__(self, *_): print('shut')\n    def on_knock(self): return super().on_knock() * 2\n"
    "with Gate() as gate: print(gate.on_knock())",
    "finally": "def leave():\n    try: return 1\n    finally: print('left')\n    return 2\nprint(leave())",
    "annotated": "class Box:\n    side: int = 3\n    depth: int\nprint(Box.side)",
    "an error's variable": "why = 1\nprint(why)\ntry: raise KeyError\nexcept KeyError as why: print(repr(why))\n"
        "\nprint(2)",
    "a module's own notes": "class Box:\n    home = __module__\nprint(Box.home, __name__, __file__[-4:] != '')",
}  # fmt: skip

# In each, the last line is the one that is refused.
REFUSED = {
    "a class's name": (DOOR + "print(type(Door()).__name__)", "`__name__` would see"),
    "a function's name": ("def fall(): pass\nprint(fall.__name__)", "`__name__` would see"),
    "a name by getattr": (DOOR + "print(getattr(Door, '__name__'))", "`__name__` would see"),
    "an error's dict": ("def tell(error: Exception):\n    print(type(error).__dict__)", "`__dict__` would see"),
    "__dict__": (DOOR + "print(Door().__dict__)", "`__dict__` would see"),
    "compared with __dict__": (DOOR + "print({} == Door().__dict__)", "`__dict__` would see"),
    "put together in __dict__": (DOOR + "print('o' + 'n' in Door.__dict__)", "`__dict__` would see"),
    "chained with __dict__": (DOOR + "print('a' in {} == Door().__dict__)", "`__dict__` would see"),
    "dir": (DOOR + "print(dir(Door))", "`dir` would see"),
    "dir of nothing": ("import math\nprint(dir())", "`dir` would see"),
    "dir of our module": ("import core.main as me\nprint(dir(me))", "`dir` would see"),
    "globals": ("print('a' + 'b' in globals())", "`globals` would see"),
    "eval": ("SIDE = 1\nprint(eval('SI' + 'DE'))", "`eval` would see"),
    "__getattr__": ("class Echo:\n    def __getattr__(self, name): return name", "`__getattr__` would see"),
    "edited name": (DOOR + "getattr(Door, 'on-knock'.replace('-', '_'))", "can't tell which name"),
    "sliced name": (DOOR + "print(getattr(Door, name))\nname = 'xon_knock'[1:]", "can't tell which name"),
    "setattr on a module": ("from core import main\nsetattr(main, input(), 1)", "may change a constant"),
    "delattr on a module": ("from core import main\ndelattr(main, input())", "may change a constant"),
    "late star": ("side = 1\nfrom core import *", "first statement"),
    "foreign star": ("from math import *", "one of our modules"),
    "too many dots": ("\nfrom .. import main", "out of the package"),
    "async": ("class Bell:\n    async def ring(self): pass", "async"),
    "TYPE_CHECKING": ("\nTYPE_CHECKING = True", "TYPE_CHECKING = False"),
    "not Python": ("\nprint(", "never closed"),
    "not a board's Python": ("items = [1]\nprint([*items])", "SyntaxError"),
    "a zero byte": ("\0", "null bytes"),
}


@pytest.mark.parametrize("case", KEPT)
def test_meaning_is_kept(tmp_path, case):
    sources = core_files(**(KEPT[case] if isinstance(KEPT[case], dict) else {"main": KEPT[case]}))
    plain = micropython(write(sources, tmp_path / "plain"))
    assert plain and "Traceback" not in plain
    assert micropython(write(shrink(sources), tmp_path / "built")) == plain


@pytest.mark.parametrize("case", REFUSED)
def test_the_rest_is_refused_by_file_and_line(case):
    source, reason = REFUSED[case]
    with pytest.raises(UserError, match=rf"core/main.py: line {len(source.split(chr(10)))}\b.*{re.escape(reason)}"):
        build(core_files(main=source))


@pytest.mark.parametrize("source", ["ONE, TWO = 1, 2, 3", "SIDE = 1 // 0\nprint(SIDE)", "unused = ()[0]", "ONE, = 1"])
def test_a_mistake_still_raises_on_the_board(tmp_path, source):
    sources = core_files(main=source)
    plain = micropython(write(sources, tmp_path / "plain")).splitlines()[-1]
    assert "Error" in plain and micropython(write(shrink(sources), tmp_path / "built")).splitlines()[-1] == plain


def test_the_first_file_can_import_nothing_of_ours():
    with pytest.raises(UserError, match="core/__init__.py: line 2: .*import helpers"):
        shrink({"core/__init__.py": b"from sys import path\nfrom core.main import side", "core/main.py": b"side = 1"})


def test_a_librarys_names_are_kept(tmp_path):
    sources = core_files(main="from motors import Motor\nclass Fan(Motor):\n def whirl(self): return 2\nFan().start()")
    sources["lib/motors.py"] = b"class Motor:\n    def start(self): print(self.whirl())"
    assert (
        micropython(write(shrink(sources), tmp_path), "-c", "import sys; sys.path += ['lib']; import core.main")
        == "2\n"
    )


def test_a_fault_of_the_build_itself_is_one_line(monkeypatch):
    monkeypatch.setattr(constants, "_Folder", lambda _: {}["key"])
    with pytest.raises(UserError, match=r"the build has failed, with KeyError\('key'\); `--source`"):
        shrink(core_files(main=""))
