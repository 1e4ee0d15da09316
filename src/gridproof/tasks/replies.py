"""A task for one reply: its prompt and its grade."""

from __future__ import annotations

from typing import Any

from gridproof.core.errors import IllegalMoveError
from gridproof.tasks.answers import UnreadableError, last_answer, texts_of
from gridproof.tasks.conversation import Conversation
from gridproof.tasks.grades import Grade, played, refused
from gridproof.tasks.moves import read_moves
from gridproof.tasks.subjects import find


def question(level: Any) -> Any:
    """What `prompt` asks about: the level itself, or the position that its game takes from it."""
    return find(level).subject


def prompt(level: Any) -> str:
    """The rules, the board and the form of the answer.

    For a game that has no task for one reply, it is the first message of the conversation.
    """
    found = find(level)
    if found.words.question is None:
        return Conversation(found.level).prompt
    return found.words.question.prompt(found.subject)


def grade(level: Any, reply: Any, *, partial: bool = False) -> Grade:
    """Play the last answer in some text or chat messages. No reply makes it raise.

    For a game that has no task for one reply, each of the model's messages is a turn.
    """
    return judge(level, reply, partial, seeks_optimum=True)


def judge(level: Any, reply: Any, partial: bool, seeks_optimum: bool) -> Grade:
    """Only the optimum takes a solver, and a reward does without it."""
    found = find(level)
    if (asked := found.words.question) is None:
        return Conversation(found.level, partial=partial).replay(reply)
    subject = found.subject
    try:
        moves = read_moves(asked.phrases, last_answer(texts_of(reply)))
        outcome = asked.play(subject, moves)
    except UnreadableError as error:
        return refused("unreadable", error)
    except IllegalMoveError as error:
        return refused("illegal", error)
    optimal = asked.is_optimal(subject, moves) if outcome.won and seeks_optimum else None
    return played(outcome, optimal, partial)
