"""Hosting and joining a match from the title."""

from __future__ import annotations

import socket
import unicodedata
from concurrent.futures import Future
from threading import Thread
from typing import TYPE_CHECKING

from core.app import screens
from core.app.screen import Item, Menu
from core.words import explain, say
from sim.errors import UserError
from sim.network import addresses
from sim.network.client import join_host
from sim.network.handshake import greeting
from sim.network.server import EVERYWHERE, Server
from sim.network.socket_connection import SocketConnection
from sim.terminal.key import KEYPAD_TYPES, Key
from sim.views.heading import Headlined
from sim.views.hints import HasKeyHints, KeyUse

if TYPE_CHECKING:
    from sim.terminal.app import TerminalApp

_LAST_ADDRESS = "friend"  # its key in the saves
_LONGEST = 44
_SIGNS = {";": ":", "。": ".", ".": ".", ":": ":", "-": "-", "[": "[", "]": "]", "%": "%"}  # ";" is ":" without Shift


def friend_menu(app: TerminalApp) -> Menu:
    def host() -> None:
        try:
            app.show(Hosting(app))
        except UserError as error:
            app.host.warn(str(error))

    items = [
        Item(say("host"), host, about=explain("host")),
        Item(say("join"), lambda: app.show(Joining(app)), about=explain("join")),
        Item(say("back"), app.show_title),
    ]
    return Menu(say("friend"), items, app.show_title)


def remember_address(app: TerminalApp, address: addresses.Address) -> None:
    with app.journal:
        app.journal.put(_LAST_ADDRESS, str(address).encode())


def _play(app: TerminalApp, connection: socket.socket, is_host: bool) -> None:
    app.until_the_title.enter_context(connection)
    app.open(screens.link_lobby, SocketConnection(connection, is_host))


class Hosting(Menu, Headlined):
    """Shows what the friend is to type, and waits. Making it raises UserError if it can't listen."""

    def __init__(self, app: TerminalApp) -> None:
        self._app, self._server = app, Server(EVERYWHERE, None)
        app.until_the_title.callback(self._server.close)
        likeliest, *others = addresses.reachable_at(self._server.address)
        self.headlines = (str(likeliest), self._server.code)
        notes = [(say("address"), str(likeliest)), (say("code"), self._server.code)]
        notes += [(say("or-address"), str(address)) for address in others[:2]]
        super().__init__(say("link-waiting"), [Item(say("cancel"), app.show_title)], app.show_title, notes)
        self.about = explain("hosting")

    def tick(self) -> None:
        if guest := self._server.poll(0):
            self._app.until_the_title.close()
            _play(self._app, guest, True)


class Joining(Menu, HasKeyHints):
    """Takes the address and the code, and calls in a thread, so that Esc works meanwhile."""

    key_uses = (KeyUse("choose", "hint-choose"), KeyUse("back", "hint-back"))

    def __init__(self, app: TerminalApp) -> None:
        self._app = app
        self._call: Future[socket.socket] | None = None
        last = "".join(filter(_is_typable, app.journal.get(_LAST_ADDRESS).decode("ascii", "ignore")))
        self._texts = [last[:_LONGEST], ""]
        items = [Item(say("address"), self._next), Item(say("code"), self._join), Item(say("join"), self._join)]
        super().__init__(say("join"), items, self._leave, cursor=int(bool(last)))
        self.about = explain("joining")
        self._show_texts()

    def press(self, button: int) -> None:
        super().press(button)
        self._show_texts()

    def take_key(self, key: Key) -> bool:
        name = KEYPAD_TYPES.get(key.bare) or _SIGNS.get(key.bare) or _SIGNS.get(key.latin, key.latin)
        field = min(self.cursor, 1)
        if name == "backspace":
            self._texts[field] = self._texts[field][:-1]
        elif name == "space":
            self.cursor = 1
        elif len(name) == 1 and _is_typable(name):
            self._texts[field] = (self._texts[field] + (name.upper() if field else name))[:_LONGEST]
        else:
            return False
        self._show_texts()
        return True

    def take_paste(self, text: str) -> None:
        """An address, a code, or the whole line that `pocketmino host` shows."""
        words = ["".join(filter(_is_typable, word))[:_LONGEST] for word in unicodedata.normalize("NFKC", text).split()]
        if len(words) > 1:
            self._texts, self.cursor = words[-2:], 2
        elif words:
            self._texts[min(self.cursor, 1)] = words[0]
        self._show_texts()

    def tick(self) -> None:
        call = self._call
        if call and call.done():
            self._call, self.notes = None, ()
            self.version += 1
            if error := call.exception():
                self._app.host.warn(str(error))
            else:
                remember_address(self._app, addresses.parse(self._called))
                _play(self._app, call.result(), False)

    def _next(self) -> None:
        self.cursor = 1

    def _join(self) -> None:
        try:
            address, hello = addresses.parse(self._texts[0]), greeting(self._texts[1])
        except UserError as error:
            self._app.host.warn(str(error))
            return
        if not self._call:
            self._call, self._called, self.notes = Future(), self._texts[0], [(say("calling"), "")]
            Thread(target=_call, args=(self._call, address, hello), daemon=True).start()

    def _leave(self) -> None:
        if self._call:  # hang up if it still gets through
            self._call.add_done_callback(lambda call: None if call.exception() else call.result().close())
        self._app.show_title()

    def _show_texts(self) -> None:
        for field, text in enumerate(self._texts):
            self.items[field].value = (text + "_" * (field == self.cursor)).ljust(21)
        self.version += 1


def _call(result: Future[socket.socket], address: addresses.Address, hello: bytes) -> None:
    try:
        result.set_result(join_host(address, hello))
    except UserError as error:
        result.set_exception(error)


def _is_typable(letter: str) -> bool:
    return letter.isascii() and (letter.isalnum() or letter in _SIGNS.values())
