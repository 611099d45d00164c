"""A quiz is a comment such as `#Q=[S](T)IOL`: what is held, in play and next. Each piece that locks uses one up."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)]\(([IOTSZJL]?)\)([IOTSZJL]*)(.*)", re.IGNORECASE)


class Quiz(NamedTuple):
    """The pieces that a quiz gives."""

    held: str
    queue: str  # the piece in play first
    sequel: str = ""  # after a semicolon: the comment that takes over when the pieces run out

    def __str__(self) -> str:
        return f"#Q=[{self.held}]({self.queue[:1]}){self.queue[1:]}{self.sequel}"

    def after(self, kind: str) -> Quiz:
        """The quiz after a piece of that kind locks. It is unchanged if that kind can't be played, even with hold."""
        held, queue = self.held, self.queue
        if queue[:1] == kind:
            return self._replace(queue=queue[1:])
        if held == kind:
            return self._replace(held=queue[:1], queue=queue[1:])
        if not held and queue[1:2] == kind:
            return self._replace(held=queue[0], queue=queue[2:])
        return self


def typed_quiz(text: str) -> Quiz:
    """Pieces as a player types them, such as `TIO`, or `[S]TIO` with S held. Raises ValueError."""
    letters = re.sub(r"[\s,()]|^#Q=", "", unicodedata.normalize("NFKC", text).upper())
    found = re.fullmatch(r"(?:\[([IOTSZJL]?)])?([IOTSZJL]+)", letters)
    if not found:
        raise ValueError("takes letters from IOTSZJL, after any held piece in brackets: [S]TIO")
    return Quiz(found[1] or "", found[2])


def quiz_in(comment: str) -> Quiz | None:
    found = _QUIZ.fullmatch("".join(comment.split())) if comment.startswith("#Q=") else None
    if not found:
        return None
    held, queue = found[1].upper(), (found[2] + found[3]).upper()
    return Quiz(held, queue, found[4]) if queue else Quiz("", held, found[4])


def next_comment(comment: str, locked: str | None) -> str:
    """The comment that a page inherits from the one before, which had this comment and locked this kind."""
    quiz = quiz_in(comment)
    if quiz is None:
        return comment
    if locked:
        quiz = quiz.after(locked)
    if quiz.queue:
        return str(quiz)
    return str(Quiz("", quiz.held, quiz.sequel)) if quiz.held else quiz.sequel.removeprefix(";")
