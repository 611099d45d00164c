"""The terminal's loop, with a scripted console and clock in place of real ones."""

from argparse import Namespace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from core.app.screens.pause import Pause
from sim.terminal import session as session_module
from sim.views.style import Style


def play_through_a_stall(monkeypatch, seconds):
    """Start a game, and let one wait for keys last that long. Returns the app, and how often it ticked."""
    clock = SimpleNamespace(now=0.0)
    console = Mock(style=Style(0, False), size=lambda: (80, 24))
    monkeypatch.setattr(session_module, "Console", lambda: console)
    monkeypatch.setattr(session_module, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(session_module.signal, "signal", Mock())
    session = session_module.Session(Namespace(view=None, rotation=None, backdrop=None))
    app = session.app
    app.play("modern", "zen", None, 1)
    game = app.screen.game
    while not game.ticks:  # the countdown
        app.tick()
    app.tick = Mock(wraps=app.tick)

    def read(_timeout):
        clock.now += seconds
        session.host.quit()
        return []

    console.read = read
    session.run()
    return app, app.tick.call_count


def test_the_game_catches_up_after_a_short_stall(monkeypatch):
    app, ticks = play_through_a_stall(monkeypatch, 0.91)
    assert ticks == 54 and not isinstance(app.screen, Pause)


@pytest.mark.parametrize("seconds", [1.1, 60])
def test_after_a_long_stall_it_pauses_and_does_not_catch_up(monkeypatch, seconds):
    app, ticks = play_through_a_stall(monkeypatch, seconds)
    assert ticks == 1 and isinstance(app.screen, Pause)
