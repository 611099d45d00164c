"""The host of a Pico that runs the source, where compiling a module can take half of the free heap."""

from __future__ import annotations

import gc

from core.loader import collectors, load
from core.words import forget_words
from firmware.board_host import BoardHost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens import Maker
    from core.app.stage import Stage
    from firmware.module_cache import ModuleCache

_RESERVED_BYTES = 1900  # the compiler's table of a large module's names, and the smaller one that it outgrows


class SourceHost(BoardHost):
    """Makes all the room that it can before each piece of code is compiled."""

    low_memory = True
    undo_depth = 5
    _cache: ModuleCache
    _was_short = False  # memory has run out since the last view was made

    def screen_opening(self, maker: Maker) -> None:
        BoardHost.screen_opening(self, maker)
        self._was_short = False
        _reserve_block()

    def screen_made(self, app: App) -> None:
        BoardHost.screen_made(self, app)
        if app.next_screen:
            self.before_loading()
        elif hasattr(app.screen, "autosave"):  # now, while the game's view takes up no room
            self.before_loading()
            app.screen.autosave.prepare()

    def frame_drawn(self, stage: Stage) -> None:
        """Compile the game's view and its pause while the heap has most room: before any of the view is made."""
        cache = self._cache
        has_room, self._was_short = not self._was_short, False
        view = cache.game_view + (cache.rival_view if stage.game.mode.rival else ())
        pause = cache.for_pause if has_room and stage.steered and not stage.game.over else ()
        cache.for_next = view + pause
        self.before_loading()
        cache.for_next = ()
        for_game = cache.for_game
        cache.for_game += view  # so that a second try at one of these doesn't unload the others
        try:
            for name in view:
                load(name, "__name__")
        finally:
            cache.for_game = for_game
        try:
            if hasattr(stage, "load_sounds"):
                stage.load_sounds()
                _collect()
            for name in pause:
                __import__(name)  # not `load`, whose second try would unload the view
                _collect()
        except MemoryError:
            return  # the game can do without its sounds, and the pause will only be slower to open

    def preload(self) -> bool:
        cache = self._cache
        if not cache.to_intern or cache.for_game:
            return False
        load(cache.to_intern.pop(), "__name__")
        cache.unload_all_but(cache.menu_view)
        return True

    def before_loading(self) -> None:
        self._restart_if_upgraded()
        self._close_view()
        forget_words()
        self._cache.unload_all_but(self._cache.for_next)
        _collect()

    def free_memory(self) -> None:
        BoardHost.free_memory(self)
        self._was_short = True
        _reserve_block()


def _collect() -> None:
    gc.collect()
    _reserve_block()


def _reserve_block() -> None:
    """Keep one large free block from being used up by the next compilation's many small pieces.

    The compiler needs such a block at its end. As garbage, this one stays taken until nothing else will do.
    """
    try:
        bytearray(_RESERVED_BYTES)
    except MemoryError:
        return


collectors.append(_collect)
