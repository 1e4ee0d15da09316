"""From whatever a caller gives as a level to its game, and to what is asked about it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from gridproof.contracts.game import Game
from gridproof.contracts.words import Words
from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.puzzle import Puzzle
from gridproof.games import all_games, game_named


class Found(NamedTuple):
    game: Game
    words: Words
    level: Any

    @property
    def subject(self) -> Any:
        """What one reply is about."""
        question = self.words.question
        if (subject := question.pose(self.level) if question else self.level) is None:
            raise LevelError("this level leaves nothing to ask: no move can be proved right")
        return subject


def find(level: object) -> Found:
    """A level or a position, what `load` yields, or a document or its JSON text."""
    if isinstance(level, str):
        return _from_text(level)
    if isinstance(level, Mapping):
        return _from_document(level)
    level = level.level if isinstance(level, Puzzle) else level
    kind: type = type(level)
    return Found(*_owner(kind), level)


@cache
def _owner(kind: type) -> tuple[Game, Words]:
    for game in all_games():
        if game.words and issubclass(kind, (words := game.words()).kinds):
            return game, words
    raise TypeError(f"level must be a game's level or position, or its JSON, not {kind.__name__}")


@lru_cache(maxsize=4096)
def _from_text(text: str) -> Found:
    with located("level"):
        return _from_document(parse_json(text), is_stored=True)


def _from_document(document: Any, is_stored: bool = False) -> Found:
    if not isinstance(document, Mapping) or "game" not in document:
        raise LevelError(f"expected a JSON object with a `game`, found {quoted(document)}")
    game = game_named(document["game"])
    words: Words = game.words()
    if words.question is not None:
        document = words.question.upgrade(dict(document)) if is_stored else dict(document)
        return Found(game, words, words.question.read(document))
    return Found(game, words, game.rules.read(dict(document)).level)
