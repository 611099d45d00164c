"""Power-on. A board compiles what it imports, so a picture goes up before the rest is loaded."""

from __future__ import annotations

from core.picture.canvas import Canvas
from core.picture.logo import draw_logo
from firmware.wiring.connect import open_display, read_wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Store


def main(settings: str = "settings.toml", preset: str = "pico", store: Store | None = None) -> None:
    wiring = read_wiring(settings, preset)
    if wiring.errors:
        from firmware.trouble import report_settings

        report_settings(wiring)
        return
    try:
        display = open_display(wiring)
    except (RuntimeError, ValueError, OSError):
        display = None
    if not display or not display.connect():
        from firmware.trouble import wait_for_display

        display = wait_for_display(wiring, display)
    canvas = Canvas(wiring.rotation in (90, 270), display.send)
    canvas.clear()
    draw_logo(canvas)
    while canvas.unsent:
        canvas.flush()
    display.set_light(3)
    try:
        from firmware.start import play

        play(wiring, display, canvas, store)
    except Exception as error:
        from firmware.trouble import report_crash

        report_crash(error, display, canvas)
