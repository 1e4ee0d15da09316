"""An answer's text as moves, and back.

Only words and numbers count, so brackets, JSON, Markdown and LaTeX around them change nothing.
A word that is not known makes the answer unreadable, since it may be "not" or "or".
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from gridproof.contracts.words import Phrases, Verb
from gridproof.core.errors import quoted
from gridproof.tasks.answers import Answer, UnreadableError

MAX_MOVES = 20_000
_MAX_DIGITS = 18

_TOKENS = re.compile(
    r"""
    ^[ \t*]{0,12}(?:\d{1,5}[.)]\*{0,2}[ ](?=\S)|[a-z]{1,8}[ ]\d{1,5}:|>[ ])  # a place in a list
    | ```[a-z]{1,12}(?=\n) | </?(?:b|i|p|br|em|strong|code|pre|answer)\b[ /]{0,2}>?
    | (?P<doubt>~~ | [¬≠±❌✗✘] | \\(?:lor|vee|neg|lnot|neq?|pm|cancel)\b
        | (?<=\d)[ ]?[+/*](?=[ ]?\d))  # a sum, or a choice of numbers
    | (?:[-=]>|→|\\(?:to|rightarrow)\b)(?=[\s*$(\\{]{0,6}(?:text\{)?[a-z↑→↓←^<>]) | [-=]>
    | (?P<mark>[↑→↓←^<>⬆➡⬇⬅] | \\(?:up|right|down|left)arrow\b)
    | \\\\ | \\n(?=[\d(\[]) | \\[a-z]+
    | (?P<stop>\n | [.!](?=[\s*]))
    | (?P<minus>(?<![^\W_])[-\u2010-\u2015\u2212\ufe63\uff0d])?
      (?P<number>\d+) (?P<fraction>\.\d+)?
    | (?P<word>[^\W\d_]+)
    """,
    re.MULTILINE | re.VERBOSE,
)
_AXES = {"x": "x", "col": "x", "column": "x", "y": "y", "row": "y"}
_MARKS = {
    mark: way
    for way, marks in {"up": "^↑⬆", "right": ">→➡", "down": "↓⬇", "left": "<←⬅"}.items()
    for mark in marks
}
_NO_MOVES = {"none", "no", "nothing"}
_FILLERS = frozenset({
    "a", "an", "the", "and", "then", "at", "on", "to", "is", "final", "answer", "solution",
    "move", "moves", "action", "actions", "direction", "dir", "position", "pos", "square", "are",
})  # fmt: skip
_EMPTY_LIST = re.compile(r"\[\s{0,8}\]")


def write_answer(phrases: Phrases, moves: Iterable[Any]) -> str:
    return f"<answer>{write_moves(phrases, moves)}</answer>"


def write_moves(phrases: Phrases, moves: Iterable[Any]) -> str:
    return "; ".join(map(phrases.write, moves)) or "none"


def read_moves(phrases: Phrases, answer: Answer) -> list[Any]:
    """At most one more than `MAX_MOVES`. Raises UnreadableError."""
    try:
        return _Reader(phrases.verbs, phrases.fillers, None).read(answer)
    except UnreadableError as fault:
        if "" not in phrases.verbs:
            raise
        try:
            return _Reader({}, phrases.fillers, phrases.verbs[""]).read(answer)
        except UnreadableError:
            if len(phrases.verbs) == 1:
                raise
            raise fault from None


class _Reader:
    """Gathers a verb and its numbers, in any order, into one move after another."""

    def __init__(self, verbs: Mapping[str, Verb], fillers: frozenset[str], usual: Verb | None):
        self.verbs, self.fillers, self.usual = verbs, fillers, usual
        self.most = max(verb.numbers for verb in ([usual] if usual else verbs.values()))
        self.moves: list[Any] = []
        self.says_none = False
        self.verb, self.axes = usual, list[str]()
        self.numbers: list[tuple[str, int]] = []

    @property
    def is_between_moves(self) -> bool:
        return self.verb is self.usual and not self.numbers

    def read(self, answer: Answer) -> list[Any]:
        """An answer with no end marked stops at the last line or sentence that is all moves."""
        whole = None
        for token in _TOKENS.finditer(answer.text):
            try:
                self.take(token)
            except UnreadableError:
                if answer.is_closed or whole is None:
                    raise
                return self.moves[:whole]
            if token["stop"] and self.is_between_moves and (self.moves or self.says_none):
                whole = len(self.moves)
            if len(self.moves) > MAX_MOVES:
                break
        if not self.is_between_moves:
            raise UnreadableError(f"move {len(self.moves) + 1} is not complete")
        if not (self.moves or self.says_none or _EMPTY_LIST.search(answer.text)):
            raise UnreadableError("the answer is empty")
        return self.moves

    def take(self, token: re.Match[str]) -> None:
        if token["word"]:
            self.take_word(token["word"])
        elif token["doubt"]:
            raise UnreadableError(f"{quoted(token[0])} is not part of a move")
        elif token["mark"]:
            if (way := _MARKS.get(token[0], token[0][1:].removesuffix("arrow"))) not in self.verbs:
                return
            self.take_word(way)
        elif token["number"]:
            if (token["fraction"] or "").strip(".0"):
                raise UnreadableError(f"{quoted(token[0])} is not a whole number")
            # A longer number is as far off any board, and would take long to convert.
            size = int(token["number"].lstrip("0")[:_MAX_DIGITS] or 0)
            self.numbers.append(
                (self.axes.pop(0) if self.axes else "", -size if token["minus"] else size)
            )
        else:
            return
        if len(self.numbers) > (self.verb.numbers if self.verb else self.most):
            raise UnreadableError(f"move {len(self.moves) + 1} has too many numbers")
        if self.verb and len(self.numbers) == self.verb.numbers:
            self.finish(self.verb)

    def take_word(self, word: str) -> None:
        if word in self.verbs:
            if self.verb is not None:
                raise UnreadableError(f"move {len(self.moves) + 1} is not complete")
            self.verb = self.verbs[word]
        elif word in _AXES:
            self.axes = [*self.axes[-1:], _AXES[word]]
        elif word in _NO_MOVES and not self.moves:
            self.says_none = True
        elif word not in _FILLERS and word not in self.fillers:
            raise UnreadableError(f"{quoted(word)} is not part of a move")

    def finish(self, verb: Verb) -> None:
        if self.says_none:
            raise UnreadableError("the answer gives a move after saying that there is none")
        axes = "".join(axis for axis, _ in self.numbers)
        if axes not in ("", "xy", "yx"):
            raise UnreadableError(f"move {len(self.moves) + 1} does not say which number is which")
        is_turned = axes == "yx"
        numbers = [number for _, number in self.numbers]
        self.moves.append(verb.move(*(numbers[::-1] if is_turned else numbers)))
        self.verb, self.numbers = self.usual, []
