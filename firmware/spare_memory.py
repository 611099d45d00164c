"""Spends the memory that a board such as the Pico 2 has to spare on quicker menus. A Pico never loads this."""

from __future__ import annotations

from core import word_table, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from firmware.module_cache import ModuleCache

_MOST_GROWTH_BYTES = 300_000  # room for all the code, and for many screens' garbage
_MOST_WIDTHS = 1000  # there is no end to the figures that a menu may show


def spend(free: int, cache: ModuleCache, canvas: Surface) -> None:
    _grow_heap(cache, min(free * 3 // 4, _MOST_GROWTH_BYTES))
    words.whole_table.update(word_table.table())
    _cache_widths(canvas)


def _grow_heap(cache: ModuleCache, size: int) -> None:
    """CircuitPython enlarges its heap only when a collection frees too little, so it may collect often in one screen.

    Asking for one large list makes it add an area now. Emptied, the list stays there, and so the area isn't given back.
    """
    try:
        cache.heap_anchor = [None] * (size // 4)
        cache.heap_anchor.clear()
    except MemoryError:
        pass  # the free memory isn't in one piece, and menus will only be slower


def _cache_widths(canvas: Surface) -> None:
    """Measuring text is slow, because a board looks each letter up among all the names that it has met."""
    measure = canvas.text_width
    widths: dict[str, int] = {}

    def text_width(text: str) -> int:
        if text not in widths:
            if len(widths) == _MOST_WIDTHS:
                widths.clear()
            widths[text] = measure(text)
        return widths[text]

    canvas.text_width = text_width  # type: ignore[method-assign]
