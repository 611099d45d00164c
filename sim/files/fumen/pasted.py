"""Finds a fumen in what someone has pasted: a string, a link, or a line of a chat."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from sim.files.fumen.pages import BadFumen

MAX_CHARACTERS = 200_000
_START = re.compile(r"[vmd](\d{3})@", re.IGNORECASE)
_DATA = re.compile(r"[A-Za-z0-9+/?\s]*")
# What may follow: a link's other parts, or whatever closes the quotes, brackets or sentence that it stands in.
_END = re.compile(r"""[&#].*|[\s"'`\u2019\u201d>)\].,;\u3002]*""", re.DOTALL)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


class Pasted(NamedTuple):
    """A fumen's version and data, without the text around them."""

    version: int
    data: str
    is_spaced: bool  # it had spaces in it: either it was wrapped, or words follow it


def fumen_in(text: str) -> Pasted:
    if len(text) > MAX_CHARACTERS:
        raise BadFumen(f"it is too long: the limit is {MAX_CHARACTERS:,} characters")
    text = unicodedata.normalize("NFKC", unquote(text)).translate(_INVISIBLE)
    start = _START.search(text)
    if not start:
        if "://" in text:
            raise BadFumen("the link has no v115@ in it; if it is a short link, open it and copy the full address")
        raise BadFumen("it has no v115@, with which a fumen begins" if text.strip() else "it is empty")
    data = _DATA.match(text, start.end())
    assert data
    if not _END.fullmatch(text, data.end()):
        if text[data.end()] == "@" and _START.match(text, data.end() - 4):
            raise BadFumen("there is more than one fumen in it")
        raise BadFumen(f"character {data.end() + 1}, {text[data.end()]!a}, can't be part of a fumen")
    parts = data[0].replace("?", "").split()
    return Pasted(int(start[1]), "".join(parts), len(parts) > 1)
