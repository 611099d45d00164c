"""The terminal's languages. Each is one file in languages/, whose `words` have the ids of core/english.txt."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from core import word_table, words
from sim.errors import UserError

FOLDER = Path(__file__).parent / "languages"
_WORD_AND_FIGURE = re.compile(r"(.+)( [\d:.]+)")
_LONGEST_MESSAGE = 1000  # matching a longer one could be slow
_ARGUMENT = re.compile(r"\{\d?\}")


class _Template(NamedTuple):
    """A text that has arguments: a pattern for its English form, and its translation."""

    english: re.Pattern[str]
    translation: str


class Language:
    """One language's texts, by id."""

    def __init__(self, code: str, name: str, texts: Mapping[str, str], locales: tuple[str, ...] = ()) -> None:
        self.code, self.name, self.texts, self.locales = code, name, texts, locales

    def say(self, word: str, *arguments: object) -> str:
        text = self.texts.get(word) or _english().get(word) or words.say(word)
        return text.format(*arguments) if arguments else text

    def translate(self, text: str) -> str:
        """Translate a menu's text, which is in English for the handheld's picture. Unknown text stays as it is."""
        if text in self._by_english or not self.texts:
            return self._by_english.get(text, text)
        for template in self._templates:
            if found := template.english.fullmatch(text):
                return template.translation.format(*map(self.translate, found.groups()))
        if ", " in text:
            return ", ".join(map(self.translate, text.split(", ")))
        first, _, rest = text.partition(" ")
        if first in self._by_english and rest in self._by_english:  # a rule set and its mode
            return f"{self._by_english[first]} {self._by_english[rest]}"
        found = _WORD_AND_FIGURE.fullmatch(text)
        return self.translate(found[1]) + found[2] if found else text

    def message(self, text: str) -> str:
        """Translate a warning or an error, with the causes that it quotes. Unknown text stays as it is."""
        for template in self._messages if len(text) < _LONGEST_MESSAGE else ():
            if found := template.english.fullmatch(text):
                return template.translation.format(*map(self.message, found.groups()))
        return text

    @cached_property
    def messages(self) -> dict[str, str]:
        """By their English, with {} for each argument. They are in a file of their own, read only if one is needed."""
        import tomllib

        path = FOLDER / "messages" / f"{self.code}.toml"
        return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

    @cached_property
    def _messages(self) -> list[_Template]:
        # One that begins with its own words is tried first: any other might be only the cause at its end.
        order = sorted(self.messages, key=lambda english: (english.startswith("{"), -len(english)))
        return [_Template(_pattern_of(english), self.messages[english]) for english in order]

    def fits(self, encoding: str) -> bool:
        letters = self.name + "".join(self.texts.values())
        return letters.encode(encoding, "ignore").decode(encoding) == letters

    @cached_property
    def _by_english(self) -> dict[str, str]:
        # Where two ids have one English text, the file's first wins.
        return {_english()[word]: text for word, text in reversed(list(self.texts.items())) if word in _english()}

    @cached_property
    def _templates(self) -> list[_Template]:
        longest_first = sorted(filter(_ARGUMENT.search, self._by_english), key=len, reverse=True)
        return [
            _Template(_pattern_of(english), self._by_english[english])
            for english in longest_first
            if _ARGUMENT.sub("", english).strip()
        ]


ENGLISH = Language("en", "ENGLISH", {})


def _pattern_of(english: str) -> re.Pattern[str]:
    return re.compile("(.+?)".join(map(re.escape, _ARGUMENT.split(english))))


def languages() -> list[Language]:
    return [ENGLISH, *map(_read, sorted(FOLDER.glob("*.toml")))]


def named(locale: str) -> Language | None:
    """Find a language by its code, or by a locale such as zh_CN.UTF-8."""
    tag = re.split("[.@]", locale)[0].replace("_", "-").lower()
    first = tag.split("-")[0]
    if first in ("en", "c", "posix"):
        return ENGLISH
    for path in sorted(FOLDER.glob("*.toml")):
        if path.stem.split("-")[0] == first:  # the others aren't read: the title shouldn't wait
            language = _read(path)
            if tag in (first, language.code.lower(), *language.locales) or language.code == first:
                return language
    return None


def asked_for(code: str, encoding: str) -> Language:
    """The language that `--language` names. Raises UserError if there is none, or the encoding can't show it."""
    language = named(code)
    if not language:
        raise UserError(f"there is no language {code[:40]!r}; there are {', '.join(each.code for each in languages())}")
    if not language.fits(encoding):
        raise UserError(f"this terminal's encoding, {encoding}, can't show {language.code}; use a UTF-8 locale")
    return language


def of_locale(environment: Mapping[str, str]) -> Language:
    """Choose a language as gettext does: from LANGUAGE's list, unless the locale is C, and then from the locale."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "") or _system_locale()
    wanted = environment.get("LANGUAGE", "").split(":") if locale not in ("C", "POSIX") else []
    return next(filter(None, map(named, [*wanted, locale])), ENGLISH)


def _system_locale() -> str:
    if sys.platform != "win32":
        return ""
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")


@cache
def _english() -> dict[str, str]:
    return word_table.table()


@cache
def _read(path: Path) -> Language:
    import tomllib

    table = tomllib.loads(path.read_text(encoding="utf-8"))
    return Language(path.stem, table["name"], table["words"], tuple(map(str.lower, table.get("locales", ()))))
