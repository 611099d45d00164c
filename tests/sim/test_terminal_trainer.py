"""Practice, fumen, one's own rules and the colour handheld's view, through a pty."""

import base64
import re
import zlib

import pytest

from core.app.screen import Item
from sim.board.simulator import LcdSimulator
from sim.files.fumen.codec import decode, encode
from sim.files.fumen.pages import Page
from sim.terminal.host import TerminalHost
from sim.views.bindings import DEFAULTS
from sim.views.colour_view import draw_screen
from sim.views.frame import Frame
from sim.views.lcd_view import draw_lcd
from sim.views.plot import Plot, PlotMenu
from sim.views.stills import lcd_text, staged
from sim.views.style import TRUE_COLOUR, Style
from tests.helpers import FORMAT_1, command, game_after, json_of
from tests.sim.terminal import Terminal
from tests.sim.test_views import emulated

TWO_PAGES = encode([Page(("XX........",)), Page(("LLL....JJJ",), comment="#Q=[S](I)OT")])


def test_practice_starts_from_a_page_and_pause_gives_it_back_as_fumen():
    with Terminal("practice", "https://fumen.zui.jp/?" + TWO_PAGES, "--page", 2) as terminal:
        terminal.playing()
        terminal.send(" ")
        terminal.until("PERFECT")
        terminal.send("upf")
        terminal.until("v115@")
        terminal.send("\x03")
        assert terminal.exit_status() == 0
        copied = base64.b64decode(re.search(rb"\x1b]52;c;([^\x1b]*)", terminal.output)[1])
        assert terminal.output.split()[-1].endswith(copied)
    [page] = decode(copied.decode())
    assert page.rows == ("LLL....JJJ",) and page.comment.startswith("#Q=[S](I)OT")


def test_a_hint_shows_until_the_piece_locks():
    with Terminal("practice", encode([Page(("XXXXXXXXX.",) * 4, comment="#Q=[](I)III")])) as terminal:
        terminal.playing()
        terminal.send("h")
        terminal.until(lambda: [line[48:50] for line in terminal.text.splitlines()[17:21]] == ["▒▒"] * 4)
        terminal.send(" ")
        terminal.until(lambda: "▒" not in terminal.text)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("v115@!",), "can't use the fumen"),
        ((TWO_PAGES, "--page", 3), "pages 1 to 2"),
        (("--page", 2), "needs a fumen"),
    ],
)
def test_a_bad_fumen_is_named(arguments, message, capsys):
    status, _, err = command(capsys, "practice", *arguments)
    assert status == 2 and message in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("--mode match", "use --bot"), ("--mode puzzle", "PUZZLES"), ("replay --gif a.gif --view lcd", "shows the OLED")],
)
def test_flags_that_cant_be_honoured_say_what_can(arguments, message, capsys):
    status, _, err = command(capsys, *arguments.split())
    assert status == 2 and message in err


def test_a_replay_as_fumen_has_a_page_for_each_piece(capsys):
    path = FORMAT_1 / "modern-sprint.pmr"
    pages = decode(command(capsys, "replay", path, "--fumen")[1])
    assert len([page for page in pages if page.piece]) == json_of(capsys, "replay", path, "--json")["pieces"]


def test_ones_own_rules_play_and_their_replay_needs_them_named(tmp_path):
    (tmp_path / "Mine.py").write_text("from sim.library.rules import Modern\nclass Mine(Modern):\n    width = 7\n")
    with Terminal("--rules", tmp_path / "Mine.py") as terminal:
        terminal.playing()
        terminal.until("▝▀{14}▘")
        terminal.send("xz " * 20)
        terminal.until("INITIALS|AGAIN")
    with Terminal("replay", size=(200, 24)) as terminal:
        assert terminal.exit_status() == 2 and "mine" in terminal.text
    with Terminal("replay", "--rules", tmp_path / "Mine.py") as terminal:
        terminal.until("▝▀{14}▘")


def test_a_large_window_shows_every_pixel_of_the_lcd():
    image = LcdSimulator(staged(game_after("hard"))).image()
    frame = Frame(240, 122, Style(TRUE_COLOUR, True))
    draw_lcd(frame, image)
    rows = emulated(frame.changes_since(None), size=(240, 120 + 2))[:120]
    halves = [cell.fg if lower and cell.data == "▄" else cell.bg for row in rows for lower in (0, 1) for cell in row]
    assert bytes.fromhex("".join(halves)) == image.tobytes()


def test_the_lcd_as_text_is_lit_where_the_glass_is():
    app = staged(game_after("hard"))
    lines, image = lcd_text(app).split("\n"), LcdSimulator(app).image()
    white = [(x, y) for x in range(240) for y in range(120) if min(image.getpixel((x, 2 * y + 1))) > 240]
    assert len(lines) == 120 and white and all(lines[y][x] != " " for x, y in white)


def test_kitty_gets_the_lcd_as_an_image_and_loses_it_with_the_view():
    image = LcdSimulator(staged(game_after("hard"))).image()
    frame, plain = (Frame(80, 24, Style(TRUE_COLOUR, True, shows_images=True)) for _ in range(2))
    draw_lcd(frame, image)
    sent = zlib.decompress(base64.b64decode("".join(re.findall(r"m=[01];([^\x1b]*)", frame.changes_since(plain)))))
    assert sent == image.resize((720, 720), 0).tobytes() and "a=d" in plain.changes_since(frame)


def test_the_lcd_view_plays():
    with Terminal("--view", "lcd") as terminal:
        terminal.until("PLAY MARATHON")
        terminal.send("\r")
        terminal.until("Space drop")
        assert "NEXT" not in terminal.text
        terminal.send("\t")
        terminal.until("NEXT")


def test_a_puzzle_waits_while_the_window_is_out_of_focus_and_says_how_to_leave():
    with Terminal() as terminal:
        for label in ("GAMES", "PUZZLES", "CLEARS", "PLAY"):
            terminal.until(rf"\b{label}\b")
            terminal.click(label)
        terminal.playing()
        assert re.search("P Esc +back", terminal.text)
        terminal.send("\x1b[O ")
        terminal.until(r"(?s)LINES +1.*SOLVED")


def test_practice_takes_its_rules_and_seed_after_its_name():
    with Terminal("practice", "--rules", "wide", "--seed", 77) as terminal:
        terminal.playing()
        terminal.send(" q")
        terminal.until("END THE GAME")
        terminal.click("END THE GAME")
        terminal.until(r"SEED +77")


def test_a_history_with_nothing_to_plot_has_no_empty_card():
    menu, texts = PlotMenu("HISTORY", [Item("BACK")]), []
    for menu.plot in (None, Plot([], None, False, "0", "0")):
        draw_screen(frame := Frame(80, 24, Style(0, True)), menu, DEFAULTS)
        texts.append(frame.text())
    assert texts[0] == texts[1]


def test_how_to_play_names_the_arrows_in_letters_that_a_handhelds_picture_has():
    names = [keys for keys, _ in TerminalHost(None, DEFAULTS).controls()]
    assert names[:2] == ["Left Right", "Down S"] and "".join(names).isascii()
