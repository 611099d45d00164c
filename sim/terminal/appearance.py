"""The language and the palette: from a flag, or else from the options, or else from the locale."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from core.app.screen import Item
from core.packing import Reader, pack
from core.saves.journal import Journal, Store
from core.words import explain, say
from firmware.parts.file_store import FileStore
from sim.errors import UserError
from sim.files.folders import saves_file
from sim.views.language import ENGLISH, Language, asked_for, languages, named, of_locale
from sim.views.style import Style
from sim.views.theme import COLOUR_BLIND, PALETTES, USUAL

_KEY = "looks"
_AUTO = ""


class Appearance:
    """The language and palette options. A flag applies to this run, until the player changes that option."""

    def __init__(self, options: Namespace, journal: Journal, encoding: str) -> None:
        self._journal, self._encoding = journal, encoding
        self._ascii = bool(getattr(options, "ascii", False))
        reader = Reader(journal.get(_KEY))
        try:
            self._saved_code, self._saved_palette = reader.text(), reader.text()
        except ValueError:  # none yet
            self._saved_code, self._saved_palette = _AUTO, USUAL
        code, palette = getattr(options, "language", None), getattr(options, "palette", None)
        self._code = self._saved_code if code is None else asked_for(code, encoding).code
        self.palette = _checked_palette(palette) if palette is not None else self._saved_palette
        self.language = self._language()

    def styled(self, style: Style) -> Style:
        return _styled(style, self.palette, self._encoding, self.language is not ENGLISH, self._ascii)

    def items(self) -> list[Item]:
        """The items to add to the options screen."""
        changes = {"language": self._change_language, "palette": self._change_palette}
        return [Item(say(word), None, change(0), change, explain(word)) for word, change in changes.items()]

    def _language(self) -> Language:
        language = named(self._code) if self._code else None
        if not language and os.environ.get("TERM") != "linux":  # the Linux console's font has few letters
            language = of_locale(os.environ)
        return language if language and language.fits(self._encoding) else ENGLISH

    def _change_language(self, step: int) -> str:
        names = {_AUTO: say("auto")} | {each.code: each.name for each in languages() if each.fits(self._encoding)}
        self._code = _stepped(list(names), self._code, step)
        if step:
            self._saved_code, self.language = self._code, self._language()
            self._save()
        return names[self._code]

    def _change_palette(self, step: int) -> str:
        self.palette = _stepped(list(PALETTES), self.palette, step)
        if step:
            self._saved_palette = self.palette
            self._save()
        return say(self.palette)

    def _save(self) -> None:
        with self._journal:
            self._journal.put(_KEY, pack([self._saved_code, self._saved_palette]))


@lru_cache(8)
def _styled(style: Style, palette: str, encoding: str, is_translated: bool, in_ascii: bool) -> Style:
    if in_ascii:
        style = Style(style.colours, False)
    return replace(style, palette=palette, letters=encoding if is_translated or style.doubles_ambiguous else "")


def _stepped(values: list[str], value: str, step: int) -> str:
    return values[((values.index(value) if value in values else 0) + step) % len(values)]


def _checked_palette(name: str) -> str:
    if re.fullmatch(r"colou?r[-_ ]?blind", name):
        return COLOUR_BLIND
    if name not in (USUAL, "default"):
        raise UserError(f"there is no palette {name[:40]!r}; there are {', '.join(PALETTES)}")
    return USUAL


def language_of(options: Namespace) -> Language:
    """The language for a command's complaints. The saves are only read: mending them is the game's business."""
    copy = Store()
    with suppress(OSError):
        copy.replace(FileStore(saves_file()).read())
    try:
        chosen = Namespace(language=getattr(options, "language", None))
        return Appearance(chosen, Journal(copy, lambda message: None), sys.stderr.encoding or "ascii").language
    except UserError:  # the complaint is about the language itself
        return ENGLISH
