"""The keys to name on each kind of screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from core.app.screen import Item, Menu, Screen
from core.app.screens.link import Lobby
from core.app.screens.link_play import LinkPlay
from core.app.screens.pause import Pause
from core.app.screens.play import Play
from core.app.screens.results import Results
from sim.views.bindings import Bindings, in_menus
from sim.views.cards import Box
from sim.views.frame import Frame
from sim.views.language import ENGLISH, Language
from sim.views.style import BOLD
from sim.views.text import clipped, text_width
from sim.views.theme import ACCENT, LABEL

_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
_SHORT_NAMES = {"escape": "Esc", "backspace": "Bksp"}
_KEYS_COLUMN = 7


class KeyUse(NamedTuple):
    """What some actions' keys do on a screen."""

    actions: str  # one action, or a pair with a space between
    word: str  # the id of the text that says what they do


class KeyHint(NamedTuple):
    """A `KeyUse` as it is shown: the keys' names, and the text in the player's language."""

    keys: str
    text: str


class HasKeyHints:
    """A mixin for the desktop's own screens, which list what their keys do."""

    key_uses: Sequence[KeyUse] = ()


def hints(screen: Screen, keys: Bindings, language: Language = ENGLISH, brief: bool = False) -> list[KeyHint]:
    """The key hints for a screen. `brief` ones are for a single line, with the most needed first."""
    keys = keys if isinstance(screen, Play) else in_menus(keys)
    found = []
    for use in _key_uses(screen, brief):
        if names := key_names(keys, use.actions, 1 if brief else 2):
            found.append(KeyHint(with_arrows(names), language.say(use.word)))
    return found


def is_practice(screen: Screen) -> TypeGuard[Play]:
    return isinstance(screen, Play) and screen.game.setup.mode == "practice" and screen.can_be_kept


def is_puzzle(screen: Screen) -> bool:
    """Or a drill. Neither has a pause."""
    return isinstance(screen, Play) and screen.game.setup.mode in ("puzzle", "practice") and not is_practice(screen)


def again_item(menu: Menu) -> Item | None:
    """The item AGAIN, which the restart key chooses after a game or a linked match. None on other menus."""
    if isinstance(menu, Lobby):  # it has no way back after a match, and AGAIN becomes WAITING once it is chosen
        return menu._ready_item if menu._ready_item in menu.items and not (menu.back or menu._own_offer) else None
    return menu.items[0] if isinstance(menu, Results) else None


def key_names(keys: Bindings, actions: str, most: int) -> str:
    """Name up to `most` keys of one action, or the first key of each of a pair."""
    chosen = [key for action in actions.split() for key in keys.get(action, ())[: 1 if " " in actions else most]]
    return " ".join(map(key_name, chosen))


def with_arrows(names: str) -> str:
    """Replace the arrow keys' names with arrows. Menus use the names, because a handheld's font has no arrows."""
    return " ".join(_ARROWS.get(name, name) for name in names.split(" "))


def draw_hint_column(frame: Frame, box: Box, found: Sequence[KeyHint]) -> None:
    step = 2 if box.height > 2 * len(found) + 4 else 1
    for line, hint in enumerate(found):
        y, room = box.y + 1 + step * line, box.width - text_width(hint.text) - 1
        names = clipped(hint.keys if text_width(hint.keys) <= room else hint.keys.split()[0], room)
        frame.put(box.x, y, names, ACCENT, weight=BOLD)
        frame.put(box.x + max(_KEYS_COLUMN, text_width(names) + 1), y, hint.text, LABEL)


def draw_hint_line(frame: Frame, y: int, found: Sequence[KeyHint]) -> None:
    """Draw as many hints as fit on one line."""
    shown = list(found)
    while (width := sum(text_width(hint.keys + hint.text) + 3 for hint in shown) - 2) > frame.width - 2 > 0:
        shown.pop()
    gap = 3 if width + len(shown) <= frame.width else 2
    x = (frame.width - width - (gap - 2) * (len(shown) - 1)) // 2
    for hint in shown:
        frame.put(x, y, hint.keys, ACCENT, weight=BOLD)
        frame.put(x + text_width(hint.keys) + 1, y, hint.text, LABEL)
        x += text_width(hint.keys + hint.text) + 1 + gap


def key_name(key: str) -> str:
    if len(key) == 1:
        return key.upper() if len(key.upper()) == 1 else key
    side, _, name = key.partition("_")
    if name and side in ("left", "right"):
        return side[0].upper() + name.capitalize()
    return _SHORT_NAMES.get(key) or key.replace("kp_", "num_").title().replace("_", "")


def _key_uses(screen: Screen, brief: bool) -> Sequence[KeyUse]:
    if isinstance(screen, HasKeyHints):
        return screen.key_uses
    if isinstance(screen, Menu):
        return _menu_uses(screen)
    return _play_uses(screen, brief) if isinstance(screen, Play) else ()


def _menu_uses(menu: Menu) -> list[KeyUse]:
    if menu.letters:
        return [KeyUse("up down", "hint-type"), KeyUse("left right", "hint-move"), KeyUse("choose", "hint-done")]
    offered = {
        KeyUse("up down", "hint-move"): len(menu.items) > 1,
        KeyUse("left right", "hint-change"): any(item.change for item in menu.items),
        KeyUse("choose", "hint-choose"): True,
        KeyUse("back", "hint-back"): bool(menu.back),
        KeyUse("restart", "hint-again"): bool(again_item(menu)),
        KeyUse("restart", "hint-restart"): isinstance(menu, Pause),
        KeyUse("fumen", "hint-fumen"): isinstance(menu, Pause),
    }
    return [use for use, applies in offered.items() if applies]


def _play_uses(play: Play, brief: bool) -> list[KeyUse]:
    rules, mode = play.game.rules, play.game.mode
    offered = {
        KeyUse("left right", "hint-move"): brief,
        KeyUse("left", "hint-left"): not brief,
        KeyUse("right", "hint-right"): not brief,
        KeyUse("down", "hint-down"): True,
        KeyUse("drop", "hint-drop"): rules.hard_drop,
        KeyUse("up ccw" if play.app.options.swap else "up cw", "hint-turn-right"): not brief,
        KeyUse("cw" if play.app.options.swap else "ccw", "hint-turn-left"): not brief,
        KeyUse("ccw cw", "hint-turn"): brief,
        KeyUse("half_turn", "hint-half-turn"): rules.half_turns and not brief,
        KeyUse("hold", "hint-hold"): rules.hold and mode.allows_hold(),
        KeyUse("undo", "hint-undo"): is_practice(play) or is_puzzle(play),
        KeyUse("redo", "hint-redo"): is_practice(play) and not brief,
        KeyUse("hint", "hint-hint"): is_practice(play),
        KeyUse("edit", "hint-edit"): is_practice(play),
        KeyUse("mirror", "hint-mirror"): is_practice(play) and not brief,
        KeyUse("pause back", "hint-back" if is_puzzle(play) else "hint-pause"): True,
        KeyUse("restart", "hint-restart"): not isinstance(play, LinkPlay),
        KeyUse("view", "hint-view"): True,
    }
    return [use for use, applies in offered.items() if applies]
