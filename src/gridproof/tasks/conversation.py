"""Any game over many turns."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from gridproof.core.errors import IllegalMoveError, LevelError, counted
from gridproof.core.options import read_number
from gridproof.tasks.answers import UnreadableError, last_answer, texts_of
from gridproof.tasks.grades import Grade, played, refused
from gridproof.tasks.moves import MAX_MOVES, read_moves
from gridproof.tasks.subjects import find

MAX_TURNS = 100_000

_FORM = (
    "End each reply with your move between answer tags: <answer>MOVE</answer>. You may give "
    "several, parted by semicolons. They are played in order, up to the first illegal one. "
    "A reply counts even if it cannot be played."
)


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

    @property
    def prompt(self) -> str:
        """The first message."""
        return f"{self._words.rules(self._level)}\n\n{_FORM}\n\n{self._shown(*self._opening)}"

    @property
    def done(self) -> bool:
        return self._is_over or self.turns_left == 0

    @property
    def grade(self) -> Grade:
        """The grade if play stopped here. Unless the game is over, a faulty last reply gives it."""
        if self._fault is not None:
            return self._fault
        outcome = self._words.outcome(self._state)
        optimal = self._words.is_optimal(self._state) if outcome.won else False
        found = played(outcome, optimal, self._partial and not self._broke_a_rule)
        if self._is_over:
            return found
        cause = "The game was not finished." if self.turns_left else "No replies are left."
        return replace(found, reason=f"{cause} {found.reason}")

    def step(self, reply: Any) -> str:
        """Play one reply, and give the message that answers it. No reply makes it raise."""
        self._play(texts_of(reply)[-1:])
        if self.done:
            found = self.grade
            return f"{found.reason} The game is {'won' if found.won else 'lost'}."
        fault = self._fault and f"Your reply was {self._fault.verdict}. {self._fault.reason}\n\n"
        return (fault or "") + self._shown(self._state, self.turns_left)

    def replay(self, messages: Any) -> Grade:
        """Play each of the model's messages as a turn, and give the grade."""
        for text in texts_of(messages) or [""]:
            self._play([text])
        return self.grade

    def _shown(self, state: Any, turns_left: int) -> str:
        return (
            f"{self._words.show(state)}\n\nYou have {counted(turns_left, 'reply', 'replies')} left."
        )

    def _has_ended(self) -> bool:
        return bool(self._rules.view(self._state)["status"] != "playing")

    def _play(self, texts: list[str]) -> None:
        if self.done:
            return
        self.turns_left -= 1
        try:
            self._apply(read_moves(self._words.phrases, last_answer(texts)))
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
        self._is_over = self._has_ended()
