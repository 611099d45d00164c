"""A screen with a message and an OK."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.app.app import App


def notice(app: App, title: str, lines: Sequence[str]) -> Menu:
    return Menu(title, [Item(say("ok"), app.show_title)], app.show_title, [(line, "") for line in lines])
