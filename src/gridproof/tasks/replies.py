"""A task for one reply: its prompt and its grade."""

from __future__ import annotations

from typing import Any

from gridproof.core.errors import IllegalMoveError
from gridproof.tasks.answers import UnreadableError, final_answer
from gridproof.tasks.conversation import Conversation
from gridproof.tasks.grades import Grade, played, refused
from gridproof.tasks.messages import said_in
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


def grade(
    level: Any, reply: Any, *, partial: bool = False, prompt: Any = None, stop_reason: Any = None
) -> Grade:
    """Play the final answer in some text, chat messages or response. No reply makes it raise.

    `prompt` is the text that the model went on from, which may have opened its thinking, and
    `stop_reason` says whether it was cut off.
    For a game that has no task for one reply, each of the model's messages is a turn.
    """
    return judge(level, reply, partial, True, prompt, stop_reason)


def judge(
    level: Any,
    reply: Any,
    partial: bool,
    seeks_optimum: bool,
    prompt: Any = None,
    stop_reason: Any = None,
) -> Grade:
    """Only the optimum takes a solver, and a reward does without it."""
    found = find(level)
    if (asked := found.words.question) is None:
        return Conversation(found.level, partial=partial).replay(
            reply, prompt=prompt, stop_reason=stop_reason
        )
    subject = found.subject
    try:
        moves = read_moves(asked.phrases, final_answer(said_in(reply, stop_reason), prompt))
        outcome = asked.play(subject, moves)
    except UnreadableError as error:
        return refused("unreadable", error)
    except IllegalMoveError as error:
        return refused("illegal", error)
    optimal = asked.is_optimal(subject, moves) if outcome.won and seeks_optimum else None
    return played(outcome, optimal, partial)
