"""`host` and `join`. Everything here listens and connects on loopback alone."""

import re
import select
import socket
import threading
import time
from collections import deque
from contextlib import ExitStack, closing, contextmanager, suppress
from types import SimpleNamespace

import pytest

from core import link
from core.app import screens
from sim.errors import UserError
from sim.network import addresses
from sim.network.addresses import Address
from sim.network.client import join_host
from sim.network.handshake import WELCOME, WRONG, greeting
from sim.network.server import GUESS_SECONDS, MAX_CLIENTS, TIMEOUT_SECONDS, Server
from sim.network.socket_connection import LONGEST_FRAME, SocketConnection
from tests.core.link.test_matches import drop_until_out, expect_agreement
from tests.core.link.wires import Cable, Pair
from tests.helpers import Player, command, json_of
from tests.sim.terminal import Terminal

LOOPBACK = "127.0.0.1"


class Porch:
    """A door with a clock of our own, and those who call at it."""

    def __init__(self, closing_later):
        self.now, self._closing = 0.0, closing_later
        self.server = closing_later.enter_context(closing(Server(LOOPBACK, 0, lambda: self.now)))
        self.right = greeting(self.server.code)
        self.wrong = greeting("222222" if self.server.code != "222222" else "333333")
        self.guest = None

    def knock(self, words=b"", source=LOOPBACK):
        client = self._closing.enter_context(socket.socket())
        try:
            client.bind((source, 0))
        except OSError:
            pytest.skip("this computer has only one loopback address")
        client.connect(self.server.address)
        client.sendall(words)
        self.poll()
        return client

    def poll(self, seconds=0.0):
        self.now += seconds
        for _ in range(3):
            if guest := self.server.poll(0.002):
                self.guest = self._closing.enter_context(guest)


def answer_to(client):
    """None if there is none yet."""
    with suppress(ConnectionResetError):
        return client.recv(100) if select.select([client], [], [], 0.05)[0] else None
    return b""


@pytest.fixture
def porch():
    with ExitStack() as closing_later:
        yield Porch(closing_later)


def test_a_wrong_code_is_refused_and_the_next_guess_waits(porch):
    assert answer_to(porch.knock(porch.wrong)) == WRONG
    second, third = porch.knock(porch.wrong), porch.knock(porch.right)
    assert (answer_to(second), answer_to(third)) == (None, None)
    porch.poll(GUESS_SECONDS)
    assert (answer_to(second), answer_to(third), porch.guest) == (WRONG, None, None)
    porch.poll(GUESS_SECONDS)
    assert answer_to(third) == WELCOME and porch.guest


def test_silent_callers_dont_keep_the_friend_out_or_pile_up(porch):
    silent = [porch.knock(b"POCK") for _ in range(MAX_CLIENTS + 2)]
    assert [answer_to(client) for client in silent[:3]] == [b"", b"", None]
    assert answer_to(porch.knock(porch.right)) == WELCOME
    porch.poll(TIMEOUT_SECONDS + 1)
    assert answer_to(silent[-1]) == b""


def test_a_strangers_guesses_dont_slow_or_push_out_the_friend(porch):
    friend = porch.knock(porch.right[:5])
    for _ in range(MAX_CLIENTS + 5):
        porch.knock(porch.wrong, source="127.0.0.2")
    friend.sendall(porch.right[5:])
    porch.poll()
    assert answer_to(friend) == WELCOME


@pytest.mark.parametrize("words", [b"GET / HTTP/1.1\r\n\r\n", b"\n", b"\xff" * 50_000], ids=["web", "empty", "long"])
def test_babble_is_a_wrong_code(porch, words):
    assert answer_to(porch.knock(words)) in (WRONG, b"") and not porch.guest


def test_a_guest_who_gave_up_doesnt_use_up_the_place(porch):
    porch.knock(porch.wrong)
    porch.knock(porch.right).close()
    porch.poll(GUESS_SECONDS)
    assert not porch.guest
    assert answer_to(porch.knock(porch.right)) == WELCOME


def test_a_port_that_is_taken_is_named_but_the_usual_one_gives_way(porch, monkeypatch):
    taken = porch.server.address.port
    with pytest.raises(UserError, match="another program has that port"):
        Server(LOOPBACK, taken)
    monkeypatch.setattr("sim.network.server.USUAL_PORT", taken)
    with closing(Server(LOOPBACK, None)) as server:
        assert server.address.port != taken


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [(WRONG, "isn't the code"), (b"\x1b[2JSSH-2.0", "isn't a Pocketmino host$"), (b"", "hung up"), (None, "no answer")],
)
def test_a_guest_is_told_what_went_wrong(reply, complaint):
    def serve():
        with server.accept()[0] as connection:
            connection.recv(100)
            connection.recv(1) if reply is None else connection.sendall(reply)

    with socket.create_server((LOOPBACK, 0)) as server:
        address = Address(*server.getsockname())
        (thread := threading.Thread(target=serve)).start()
        with pytest.raises(UserError, match=complaint):
            join_host(address, greeting("ABCDEF"), timeout=0.2 if reply is None else 10)
        thread.join()
    with pytest.raises(UserError, match="nobody is hosting"):
        join_host(address, greeting("ABCDEF"))


@pytest.mark.parametrize("text", ["192.168.1.20", "192.168.1.20:9", "den.local:80", "::1", "[fe80::1%en0]:9"])
def test_an_address_reads_back_as_it_was_shown(text):
    assert str(addresses.parse(f" {text} ")) == text


@pytest.mark.parametrize("text", ["", "a b", "x:0", "x:65536", "x:y", "\x1b[2J", "x" * 999, "http://x"])
def test_what_is_no_address_is_refused(text):
    with pytest.raises(UserError, match="isn't an address"):
        addresses.parse(text)


def test_a_code_may_be_typed_loosely_but_not_wrongly(capsys):
    assert greeting(" abc-def") == greeting("ABCDEF")
    status, _, err = command(capsys, "join", LOOPBACK, "ABC\x1bEF")
    assert status == 2 and "isn't a code" in err and "\x1b" not in err


def test_the_home_networks_address_is_shown_first(monkeypatch):
    ips = ["127.0.0.1", "169.254.0.9", "172.17.0.1", ("::1", 0, 0), "10.0.0.3", "192.168.1.20"]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])])
    shown = [address.host for address in addresses.reachable_at(Address("0.0.0.0", 9))]
    assert shown == ["192.168.1.20", "10.0.0.3", "172.17.0.1", "169.254.0.9"]


def test_a_flood_is_read_no_faster_than_play_and_a_closed_connection_has_left(porch):
    flooder = porch.knock(porch.right)
    assert answer_to(flooder) == WELCOME
    player, line = Player(), SocketConnection(porch.guest, True)
    player.app.open(screens.link_lobby, line)
    player.tap("START")
    flooder.sendall(bytes(30_000))
    select.select([porch.guest], [], [], 1)
    player.wait(10)
    assert len(porch.guest.recv(30_000, socket.MSG_PEEK)) == 30_000 - 10 * 2 * LONGEST_FRAME
    flooder.close()
    player.wait(200)
    assert line.state == link.LEFT and player.labels() == ["TITLE"]


@pytest.mark.parametrize("delay_ticks", [9, 18])
def test_a_delay_of_150_or_300_ms_never_pauses_and_the_rival_is_never_far_behind(delay_ticks):
    pair = Pair(Cable(delay_ticks=delay_ticks, room=10_000), LONGEST_FRAME)
    plays = pair.playing()
    pair.hand_to_bots(3, 3)
    for _ in range(600):
        pair.wait(1)
        assert pair.screens == plays and plays[1].game.ticks - plays[0].rival.game.ticks <= delay_ticks + 8
    pair.hand_to_bots(None, None)
    drop_until_out(pair, 0)
    expect_agreement(pair, plays)


@contextmanager
def slow_proxy(target, seconds):
    """Yields a port that leads to `target`, that much later each way."""

    def carry():
        with server.accept()[0] as near, socket.create_connection(target) as far, suppress(OSError):
            under_way = deque()
            while not stopping.is_set():
                for source in select.select([near, far], [], [], 0.002)[0]:
                    if not (data := source.recv(4096)):
                        return
                    under_way.append((time.monotonic() + seconds, far if source is near else near, data))
                while under_way and under_way[0][0] <= time.monotonic():
                    _, destination, data = under_way.popleft()
                    destination.sendall(data)

    stopping = threading.Event()
    with socket.create_server((LOOPBACK, 0)) as server:
        threading.Thread(target=carry, daemon=True).start()
        try:
            yield server.getsockname()[1]
        finally:
            stopping.set()


def test_two_terminals_play_through_150_ms_of_delay_and_keep_the_replay(tmp_path, capsys):
    def until(on_host, on_guest):
        host.until(lambda: guest.read(0.01) or (re.search(on_host, host.text) and re.search(on_guest, guest.text)))

    with ExitStack() as stack:
        host = stack.enter_context(Terminal("host", "--bind", LOOPBACK, "--port", 0))
        port, code = host.until(r"join 127.0.0.1:(\d+) (\w{6})").groups()
        proxy = stack.enter_context(slow_proxy((LOOPBACK, int(port)), 0.15))
        guest = stack.enter_context(Terminal("join", f"{LOOPBACK}:{proxy}", code, POCKETMINO_HOME=str(tmp_path / "g")))
        until("READY", "READY")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((LOOPBACK, int(port)))
        host.send("\r")
        until("WAITING", "RIVAL IS READY")
        guest.send("\r")
        until(*[r"TIME +\d+:\d\d\.[1-9]"] * 2)
        host.send(" ")
        guest.until(lambda: guest.send(" x") or host.read(0.03) or "YOU WIN" in host.text)
        until(r"YOUR WINS +1", "YOU LOSE")
        guest.send("q")
        assert guest.exit_status() == 0
        host.until("RIVAL HAS LEFT")
        host.send("q")
        assert host.exit_status() == 0 and host.is_restored()
    assert json_of(capsys, "replay", "--json")["won"]
