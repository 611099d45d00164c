"""Makes the table of old names work on a desktop. A board has forwarders instead: see forwarders.py."""

from __future__ import annotations

import sys

from sim.compat.old_names import lost_names, moved_modules
from sim.launcher import alias_spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any

_MOVED = moved_modules()
_LOST = {_MOVED.get(module, module): names for module, names in lost_names().items()}
_PREFIX = __name__.removesuffix("sim.compat.finder")  # "pocketmino.", or nothing in a checkout
_ROOT = __file__[: -len("sim/compat/finder.py")]


def _fetch(path: str) -> Any:
    module, _, names = path.partition(":")
    found = __import__(module, None, None, ("_",))
    if "." in names:  # a member, as its class holds it: a property stays a property
        owner, member = names.split(".")
        return vars(getattr(found, owner))[member]
    return getattr(found, names) if names else found


def _give_back(module: ModuleType, lost: dict[str, str]) -> None:
    """Gives a module and its classes the names that they have lost. Nothing is imported until one is used."""
    module_class: Any = type(module)
    originals: dict[str, object] = {}

    class WithOldNames(module_class):  # type: ignore[misc]
        """The module's new class, which looks a lost name up where it is now."""

        def __getattr__(self, name: str) -> Any:
            if name == "__all__":  # for `import *`
                return [known for known in (*vars(self), *lost) if known[0] != "_" and "." not in known]
            return _fetch(lost[name]) if name in lost else module_class.__getattribute__(self, name)

        def __setattr__(self, name: str, value: object) -> None:
            """A program that patches a name means to patch what we use."""
            if name in lost:
                home, _, new_name = lost[name].partition(":")
                originals.setdefault(name, _fetch(lost[name]))
                setattr(_fetch(home), new_name, value)
            else:
                module_class.__setattr__(self, name, value)

        def __delattr__(self, name: str) -> None:
            """`mock.patch` ends by deleting the name, and sets it again only if that made it vanish."""
            if name in lost:
                setattr(self, name, originals[name])
            else:
                module_class.__delattr__(self, name)

    module.__class__ = WithOldNames
    for name, path in lost.items():
        if "." in name:
            owner, member = name.split(".")
            found = getattr(module, owner)
            _LostMember(found if isinstance(found, type) else type(found), member, path)


class _LostMember:
    """Stands in a class until it is first used, and then makes way for the retired member."""

    def __init__(self, owner: type, name: str, path: str) -> None:
        self._owner, self._name, self._path = owner, name, path
        setattr(owner, name, self)

    def __get__(self, instance: object, owner: type) -> Any:
        setattr(self._owner, self._name, _fetch(self._path))
        return getattr(owner if instance is None else instance, self._name)

    def __set__(self, instance: object, value: object) -> None:
        setattr(self._owner, self._name, _fetch(self._path))
        setattr(instance, self._name, value)


class _LoaderWithOldNames:
    """Runs a module's own loader, and then gives the module the names that it has lost."""

    def __init__(self, loader: Any, lost: dict[str, str]) -> None:
        self._loader, self._lost = loader, lost

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        _give_back(module, self._lost)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_loader"), name)


class _Finder:
    """The import hook. It answers for the modules that have moved, and for those that have lost a name."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> Any:
        plain = name.removeprefix("pocketmino.")
        if plain not in _MOVED and plain not in _LOST:
            return None
        if not path or not next(iter(path)).startswith(_ROOT + plain.partition(".")[0]):
            return None  # a user's own `core` may have an `app.title` too
        if plain in _MOVED:
            return alias_spec(name, _PREFIX + _MOVED[plain])
        return self._living_spec(name, path, _LOST[plain])

    def _living_spec(self, name: str, path: Sequence[str], lost: dict[str, str]) -> Any:
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec: Any = finder.find_spec(name, path)
            if spec:
                if spec.origin:  # not another name for a module that has been through here
                    spec.loader = _LoaderWithOldNames(spec.loader, lost)
                return spec
        return None


sys.meta_path.insert(0, _Finder())
