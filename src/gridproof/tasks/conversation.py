"""Any game over many turns."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from gridproof.contracts.words import Outcome
from gridproof.core.errors import IllegalMoveError, LevelError, counted
from gridproof.core.options import read_number
from gridproof.tasks.answers import UnreadableError, final_answer
from gridproof.tasks.grades import Grade, played, refused
from gridproof.tasks.messages import Said, said_in
from gridproof.tasks.moves import MAX_MOVES, read_moves
from gridproof.tasks.subjects import find

MAX_TURNS = 100_000

_FORM = (
    "End each reply with <answer>MOVE</answer>. You may give several moves, parted by semicolons. "
    "They are played in order, up to the first illegal one. A reply counts even if it cannot be "
    "played."
)
_CHANGES = " Later messages repeat only the lines that have changed."


class Conversation:
    """Send `prompt`, then give each reply to `step` and send what it returns, until `done`."""

    def __init__(self, level: Any, *, turns: int | None = None, partial: bool = False) -> None:
        game, self._words, self._level = find(level)
        if not isinstance(self._level, self._words.kinds[0]):
            raise LevelError("a conversation needs a whole level, not a position")
        self._rules, self._partial = game.rules, partial
        self._state = self._words.begin(game.rules.start(self._level))
        usual = self._words.turns(self._level)
        self.turns_left = usual if turns is None else read_number("turns", turns, 1, MAX_TURNS)
        self._opening = self._state, self.turns_left
        self._is_over = self._has_ended()
        self._fault: Grade | None = None
        """Why the last reply was not played to its end."""
        self._broke_a_rule = False
        self._report = ""
        """How the last reply's try failed, in a game that lets the player try again."""
        self._last_try: Outcome | None = None

    @property
    def prompt(self) -> str:
        """The first message."""
        state, turns = self._opening
        form = _FORM + _CHANGES * self._words.shows_changes
        parts = self._words.rules(self._level), self._words.show(state), f"{form}\n{_left(turns)}"
        return "\n\n".join(parts)

    @property
    def done(self) -> bool:
        return self._is_over or self.turns_left == 0

    @property
    def grade(self) -> Grade:
        """The grade if play stopped here. Unless the game is over, a faulty last reply gives it."""
        if self._fault is not None:
            return self._fault
        outcome = self._words.outcome(self._state)
        if not self._is_over and self._last_try is not None:
            outcome = self._last_try
        optimal = self._words.is_optimal(self._state) if outcome.won else False
        found = played(outcome, optimal, self._partial and not self._broke_a_rule)
        if self._is_over:
            return found
        cause = "The game was not finished." if self.turns_left else "No replies are left."
        return replace(found, reason=f"{cause} {found.reason}")

    def step(self, reply: Any, *, prompt: Any = None, stop_reason: Any = None) -> str:
        """Play one reply, and give the message that answers it. No reply makes it raise.

        `prompt` and `stop_reason` are as for `grade`.
        """
        self._play(said_in(reply, stop_reason)[-1:], prompt)
        if self.done:
            found = self.grade
            return f"{found.reason} The game is {'won' if found.won else 'lost'}."
        fault = self._fault and f"Your reply was {self._fault.verdict}. {self._fault.reason}\n\n"
        lines = self._words.show(self._state).splitlines()
        news = [line for line in lines if line not in self._known]
        self._known = set(lines)
        shown = news if self._words.shows_changes else lines
        return (fault or "") + "\n".join(
            [*filter(None, [self._report]), *shown, _left(self.turns_left)]
        )

    def replay(self, messages: Any, *, prompt: Any = None, stop_reason: Any = None) -> Grade:
        """Play each of the model's messages as a turn, and give the grade."""
        for said in said_in(messages, stop_reason) or [Said("")]:
            self._play([said], prompt)
        return self.grade

    @cached_property
    def _known(self) -> set[str]:
        """The lines of the position as it was last shown."""
        return set(self._words.show(self._opening[0]).splitlines())

    def _has_ended(self) -> bool:
        return bool(self._rules.view(self._state)["status"] != "playing")

    def _play(self, said: list[Said], prompt: Any) -> None:
        if self.done:
            return
        self.turns_left -= 1
        self._report = ""
        try:
            self._apply(read_moves(self._words.phrases, final_answer(said, prompt)))
            self._fault = None
        except UnreadableError as error:
            self._fault = refused("unreadable", error)
        except IllegalMoveError as error:
            self._fault, self._broke_a_rule = refused("illegal", error), True

    def _apply(self, moves: list[Any]) -> None:
        if not moves:
            raise UnreadableError("the answer holds no move")
        if len(moves) > MAX_MOVES:
            raise IllegalMoveError(f"a reply may hold at most {MAX_MOVES:,} moves")
        for count, move in enumerate(moves):
            try:
                self._state, _ = self._rules.apply(self._state, move)
            except IllegalMoveError as error:
                if self._has_ended():  # Moves after the end change nothing.
                    break
                before = f"after {counted(count, 'move')}, " if count else ""
                written = self._words.phrases.write(move)
                raise IllegalMoveError(f'{before}"{written}" was refused: {error}') from None
            if (again := self._words.again(self._state)) is not None:
                # The rest is dropped, or one reply could make thousands of tries.
                self._last_try = self._words.outcome(self._state)
                self._state, self._report = again
                break
        self._is_over = self._has_ended()


def _left(turns: int) -> str:
    return f"{counted(turns, 'reply', 'replies')} left."
