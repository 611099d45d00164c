"""The way to the set-up from a running game: a note in the saves, and a restart, which frees every pin."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.words import explain, say
from firmware.wiring.keys import ASKED_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App


class AskForWizard(Menu):
    """Asks first, since the set-up has no way back but the power switch, or a minute's wait."""

    def __init__(self, app: App) -> None:
        self._app, self._has_agreed = app, False
        app.options.save()  # which may have been changed on the way here
        items = [Item(say("no"), app.show_title), Item(say("yes-set-up"), self._agree)]
        super().__init__(say("ask-set-up"), items, app.show_title)
        self.about = explain("set-up")

    def _agree(self) -> None:
        self._has_agreed = True
        with self._app.journal:
            self._app.journal.put(ASKED_KEY, b"1")

    def tick(self) -> None:
        journal = self._app.journal
        if self._has_agreed and not journal.needs_compaction:
            self._has_agreed = False
            if journal.failing:
                journal.unsaved.pop(ASKED_KEY, None)
                self.notes = [(say("not-saving"), "")]
                self.version += 1
            else:
                from supervisor import reload

                reload()
