"""The text that a player reads, by id. The table is core/english.txt.

It is a file, read a page at a time, because a dict would stay in a board's heap, and so would each of its keys.
"""

from __future__ import annotations

TABLE = __file__[: __file__.rindex("words")] + "english.txt"
_PAGE = 512  # bytes. A screen's words lie together, so the page of one has most of the others
_pages: list[bytes] = []
whole_table: dict[str, str] = {}  # a board with memory to spare fills this in, and then reads no pages


def say(word: str, *arguments: object) -> str:
    """The text for an id. One that isn't in the table, such as the name of a user's rules, stands for itself."""
    text = _find(word) or word.replace("-", " ").upper()
    return text.format(*arguments) if arguments else text


def explain(word: str) -> str:
    """The line that says what a rule set, mode or option is, if there is one."""
    return _find(word + "?")


def forget_words() -> None:
    _pages.clear()


def _find(word: str) -> str:
    if whole_table:
        return whole_table.get(word, "")
    key = b"\n" + word.encode() + b": "  # in bytes, because a board looks each new string up among its names
    for page in _pages:
        at = page.find(key)
        if at >= 0:
            break
    else:
        page = _page_with(key)
        if not page:
            return ""
        _pages.insert(0, page)
        at = page.find(key)
    return page[at + len(key) : page.find(b"\n", at + 1)].rstrip(b"\r").decode()


def _page_with(key: bytes) -> bytes:
    """The page of the file that has this key: whole lines, with a newline before the first."""
    page, start = bytearray(_PAGE), 0
    with open(TABLE, "rb") as file:
        while True:
            file.seek(start)
            end = page.rfind(b"\n", 0, file.readinto(page))
            if end <= 0:
                return b""
            if page.find(key, 0, end) >= 0:
                return bytes(memoryview(page)[: end + 1])
            start += end
