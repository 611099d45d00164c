"""A program that prints each name of sim/compat/released.txt that no longer works as it did."""

import ast
import functools
import importlib
import inspect
import re
import sys
import textwrap
from pathlib import Path
from unittest.mock import MagicMock

LIST = Path(__file__).parents[2] / "sim/compat/released.txt"
HARDWARE = "board busio digitalio keypad microcontroller pwmio analogio supervisor storage displayio alarm"


def released():
    """(module, class or "", name, arguments or None) for each name."""
    module = ""
    for line in LIST.read_text("utf-8").splitlines()[1:]:
        head, names = line.split(":")
        if line.startswith(" "):
            owner, arguments = parsed(head.strip())
            yield module, "", owner, arguments
        else:
            module, owner = head, ""
            yield module, "", "__name__", None
        for name in names.split():
            yield module, owner, *parsed(name)


def parsed(text):
    name, arguments = re.fullmatch(r"(\w+)(?:\((.*)\))?", text).groups()
    return name, None if arguments is None else [word for word in arguments.split(",") if word]


@functools.cache
def set_on_instances(owner):
    """The attributes that a class's methods, and those it inherits, give to `self`."""
    names = set(getattr(owner, "__dataclass_fields__", ()))
    for base in owner.__mro__[:-1]:
        if base.__module__ != "builtins":
            for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(base)))):
                if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                    names |= {node.attr} if getattr(node.value, "id", "") == "self" else set()
    return names


def check_calls(function, arguments):
    """It can be called by position and by name, with and without its optional arguments."""
    signature = inspect.signature(function)
    named = [word for word in arguments if "*" not in word]
    positional = [word.rstrip("=") for word in arguments[: arguments.index("*") if "*" in arguments else None]]
    positional = [word for word in positional if "*" not in word]
    signature.bind(**{word.rstrip("="): 0 for word in named})
    signature.bind(**{word: 0 for word in named if not word.endswith("=")})
    bound = signature.bind(*positional)
    if any(name != value for name, value in bound.arguments.items() if isinstance(value, str)):
        raise TypeError(f"its arguments are in another order: {signature}")


def check(module, owner, name, arguments):
    holder = importlib.import_module(module)
    if owner:
        holder = getattr(holder, owner)
        holder_class = holder if isinstance(holder, type) else type(holder)
        if arguments is None and (hasattr(holder, name) or name in set_on_instances(holder_class)):
            return
    found = getattr(holder, name)
    if arguments is not None:
        is_unbound = isinstance(holder, type) and inspect.isfunction(inspect.getattr_static(holder, name))
        check_calls(found.__get__(0) if is_unbound else found, arguments)


if __name__ == "__main__":
    sys.modules.update({name: MagicMock() for name in HARDWARE.split()})
    for entry in released():
        try:
            check(*entry)
        except (ImportError, AttributeError, TypeError) as error:
            print(f"{entry[0]}:{entry[1]}{'.' * bool(entry[1])}{entry[2]}: {error}")
