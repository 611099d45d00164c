"""Where a board's heap goes: by module, by kind, and in the table of names."""

from __future__ import annotations

import ast
from collections import Counter, deque
from dataclasses import dataclass
from functools import cache

from sim.board.build import shrink
from sim.board.build.sources import source_files
from tests.rig.heap import RAM, Heap, Object

_NAMES = "(the table of names)"
_CODE = ("function", "generator")


@dataclass(frozen=True)
class Share:
    owner: str
    kind: str


def _module_name(heap: Heap, module: int) -> str:
    return heap.table(heap.word(module + 4)).get("__name__", "?")


def _pointers(heap: Heap, address: int) -> list[int]:
    start = (address - RAM) // 4
    return [word for word in heap.words[start : start + heap.blocks[address] // 4] if word in heap.blocks]


def _home_of_class(heap: Heap, address: int) -> str:
    """The module of its first method. The build leaves a class no `__module__`."""
    tables = (heap.table(at) for at in _pointers(heap, address) if heap.kind(at) == "dict")
    methods = (member for member in next(tables, {}).values() if isinstance(member, Object) and member.kind in _CODE)
    return next((_module_name(heap, heap.word(method.address + 4)) for method in methods), "(classes with no method)")


@cache
def _source_names() -> dict[tuple[str, str], str]:
    """By module, what the source calls each class that the build has named anew. The build keeps lines."""

    def classes(text: bytes) -> dict[int, str]:
        return {node.lineno: node.name for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ClassDef)}

    sources, names = source_files(), {}
    for path, built in shrink(sources).items():
        if path in sources and path.endswith(".py"):
            module, in_source = (
                path.removesuffix(".py").removesuffix("/__init__").replace("/", "."),
                classes(sources[path]),
            )
            names |= {(module, name): in_source.get(line, name) for line, name in classes(built).items()}
    return names


def _known_share(heap: Heap, address: int) -> Share | None:
    """Modules, functions, classes and instances say whose they are."""
    kind = heap.kind(address)
    if kind == "module":
        return Share(_module_name(heap, address), "modules' lists of names and constants")
    if kind in _CODE and heap.kind(heap.word(address + 4)) == "module":
        return Share(_module_name(heap, heap.word(address + 4)), "functions and their bytecode")
    if kind == "type":
        return Share(_home_of_class(heap, address), "classes")
    if kind and heap.word(address) in heap.blocks:
        home = _home_of_class(heap, heap.word(address))
        return Share(f"instances of {_source_names().get((home, kind), kind)}", "instances")
    return None


def shares(heap: Heap) -> dict[int, Share]:
    """Each allocation goes to the nearest module, function, class or instance that leads to it."""
    found = {address: share for address in heap.blocks if (share := _known_share(heap, address))}
    for pool in heap.pools:
        found |= dict.fromkeys([pool.address, *_pointers(heap, pool.address)], Share(_NAMES, _NAMES))
    waiting = deque(found)
    while waiting:
        parent = waiting.popleft()
        for address in _pointers(heap, parent):
            if address not in found:
                kind = heap.kind(address) or found[parent].kind
                if kind == "dict" and heap.kind(parent) in ("module", "type"):
                    kind = "globals" if heap.kind(parent) == "module" else "classes"
                found[address] = Share(found[parent].owner, kind)
                waiting.append(address)
    return {address: found.get(address, Share("(the rest)", "(the rest)")) for address in heap.blocks}


def census(heap: Heap) -> str:
    owners, kinds = Counter(), Counter()
    for address, share in shares(heap).items():
        owners[share.owner] += heap.blocks[address]
        kinds[share.kind] += heap.blocks[address]
    pools = ", ".join(f"{pool.used} of {pool.room}" for pool in heap.pools)
    lines = [
        f"{heap.free} bytes free, {heap.largest_free} in one piece; {heap.allocated} in use",
        f"{len(heap.names)} names of {sum(len(name) + 1 for name in heap.names)} bytes, in pools of {pools}",
    ]
    for title, sizes in (("By kind", kinds), ("By owner", owners)):
        lines += [title, *(f"{size:8} {name}" for name, size in sizes.most_common())]
    return "\n".join(lines)
