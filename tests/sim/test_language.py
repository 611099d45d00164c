"""Every language has every word, in the room that there is for it."""

import re
import unicodedata
from argparse import Namespace

import pytest

from core import word_table
from core.app import screens
from core.app.screen import Menu
from sim.terminal.app import TerminalApp
from sim.terminal.appearance import Appearance
from sim.terminal.host import TerminalHost
from sim.views import language as language_module
from sim.views.bindings import DEFAULTS
from sim.views.colour_view import draw_screen
from sim.views.frame import Frame
from sim.views.hints import with_arrows
from sim.views.language import ENGLISH, languages, named, of_locale
from sim.views.style import Style
from sim.views.text import text_width, wrapped
from tests.helpers import GAMES
from tests.sim.test_views import emulated

EACH_LANGUAGE = pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
TRANSLATIONS = pytest.mark.parametrize("language", languages()[1:], ids=lambda language: language.code)
CHINESE = named("zh-CN")
# What only a handheld shows, and what is the same in any language.
UNTRANSLATED = re.compile(
    r".*\.short|key-(?!releases).*|(up|sound|music|brightness)\??|up-.*|replay-at|pocketmino|tap-.*|to-.*-wall"
    r"|wiring-test|press-each-key|hold-to-end|out-of-memory|game-(not-)?kept|too-little-memory"
    r"|.*set-up.*"
    r"|group-.*|no-buttons|rules-left-out|down-to-practise|does-(drop|swap|go-back)"
)
# Columns, for the first pattern that an id matches.
ROOM = {
    r".*\?|fumen-copied|cant-review|edit-help": 3 * 38,
    r"hint-type|keys-are-taps|too-small": 36,
    r"wrong-.*|from-next-game|no-clear-left": 44,
    r"chain-broken|clear-with": 22,
    r"hint-.*": 10,
    r"[A-Z_]+|next|hold|pieces-a-second|fours|spins": 8,
    r".*": 18,
}


@TRANSLATIONS
def test_no_word_is_missing_or_left_over(language):
    english = word_table.table()
    assert [word for word in english if word not in language.texts and not UNTRANSLATED.fullmatch(word)] == []
    assert [word for word in language.texts if word not in english] == []
    assert [word for word, text in language.texts.items() if text.count("{") != english[word].count("{")] == []


@EACH_LANGUAGE
def test_no_word_is_too_long(language):
    def room(word):
        return next(columns for pattern, columns in ROOM.items() if re.fullmatch(pattern, word))

    shown = {word: language.say(word) for word in word_table.table() if not UNTRANSLATED.fullmatch(word)}
    assert {word: text for word, text in shown.items() if text_width(text) > room(word)} == {}


def test_chinese_has_no_letter_whose_width_depends_on_the_terminal():
    assert [letter for letter in "".join(CHINESE.texts.values()) if unicodedata.east_asian_width(letter) == "A"] == []


def every_screen():
    """Each menu that the title leads to, on each of its items; and each game, its pause and its results."""
    app = TerminalApp(TerminalHost(None, DEFAULTS))
    app.host.offers[screens.options_menu] = Appearance(Namespace(), app.journal, "utf-8").items
    seen = set()

    def walk(screen, depth):
        labels = (screen.title, *(item.label for item in screen.items)) if isinstance(screen, Menu) else None
        if labels and labels not in seen and depth:
            seen.add(labels)
            for cursor, item in enumerate(screen.items):
                screen.cursor = cursor
                yield screen
                if item.choose:
                    app.show(screen)
                    item.choose()
                    yield from walk(app.screen, depth - 1)

    yield from walk(app.screen, 4)
    for rules, mode in GAMES:
        app.play(rules, mode)
        yield (play := app.screen)
        play.interrupt()
        yield from walk(app.screen, 2)
        play.show_results()
        yield app.screen


@EACH_LANGUAGE
def test_every_menu_shows_all_its_text_at_80_by_24_in_its_own_language(language):
    titles = set()
    for screen in every_screen():
        frame = Frame(80, 24, Style(0, True), language)
        draw_screen(frame, screen, DEFAULTS)
        text = frame.text()
        assert max(map(text_width, text.splitlines())) <= 80
        if isinstance(screen, Menu):
            titles.add(screen.title)
            chosen = [screen.items[screen.cursor]] if screen.items else []
            wanted = [screen.title, *(part for note in screen.notes for part in map(with_arrows, note))]
            wanted += [part for item in chosen for part in (item.label, item.value)]
            wanted += [piece for item in chosen for piece in re.findall(r"[A-Z]+|\w", language.translate(item.about))]
            assert [part for part in map(language.translate, wanted) if part not in text] == [], text
        if language is CHINESE:
            names = {"POCKETMINO", "SDPC", *getattr(screen, "headlines", ())}  # a host's random code may be all letters
            assert set(re.findall(r"\b[A-Z]{4,}\b", text)) <= names, text
    assert {"GAMES", "OPTIONS", "HOW TO PLAY", "PAUSED", "PUZZLES", "RESULTS"} <= titles


@pytest.mark.parametrize(
    ("english", "chinese"),
    [("PLAY MARATHON", "开始：马拉松"), ("COMBO 3", "3 连击"), ("COMBO OF 3", "达成 3 连击"), ("1 ZEN", "1 ZEN")]
    + [("10 TICKS, 167 MS, BEFORE A HELD KEY REPEATS", "按住 10 帧（167 毫秒）后开始连发"), ("PLAY {0}", "开始：{0}")]
    + [("TIME 0:12.50, LINES 3, NO REPLAY", "时间 0:12.50, 行数 3, 没有回放")],
)
def test_a_menus_english_is_translated_with_its_arguments(english, chinese):
    assert CHINESE.translate(english) == chinese


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, CHINESE),
        ({"LANG": "zh_SG.GBK"}, CHINESE),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh-Hans"}, CHINESE),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, CHINESE),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C", "LANGUAGE": "zh_CN"}, ENGLISH),
        ({"LANG": "zh_TW.UTF-8"}, ENGLISH),
        ({"LANG": "fr_FR@euro"}, ENGLISH),
    ],
)
def test_the_locale_chooses(environment, language):
    assert of_locale(environment) is language


def test_a_further_language_is_one_file(tmp_path, monkeypatch):
    (tmp_path / "de.toml").write_text('name = "DEUTSCH"\n[words]\ngames = "SPIELE"')
    monkeypatch.setattr(language_module, "FOLDER", tmp_path)
    monkeypatch.setenv("LC_ALL", "de_AT.UTF-8")
    looks = Appearance(Namespace(), TerminalApp(TerminalHost(None, DEFAULTS)).journal, "utf-8")
    assert (looks.language.translate("GAMES"), looks.language.say("hold")) == ("SPIELE", "HOLD")
    assert looks.items()[0].change(-1) == "DEUTSCH"


def test_lines_break_between_wide_letters_but_not_before_a_stop():
    assert wrapped("填满一行。别堆到 top line", 8) == ("填满一", "行。别堆", "到 top", "line")


@pytest.mark.parametrize("x", range(-1, 8))
@pytest.mark.parametrize("over", ["a", "ab", "丁"])
def test_half_of_a_wide_letter_is_never_left(x, over):
    before, after = Frame(7, 1, Style(256, True)), Frame(7, 1, Style(256, True))
    for frame in (before, after):
        frame.put(0, 0, "甲乙丙戊")
    after.put(x, 0, over)
    [row] = emulated(before.changes_since(None), after.changes_since(before), size=(7, 1))
    assert "".join(cell.data for cell in row).rstrip() == after.text()
    assert text_width("".join(cell.data for cell in row)) == 7


def test_a_rule_set_and_a_mode_are_translated_together_as_the_history_names_them():
    assert CHINESE.translate("WIDE PRACTICE") == f"{CHINESE.say('wide')} {CHINESE.say('practice')}"
