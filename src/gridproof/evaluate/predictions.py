"""A file of predictions: one list of moves or of numbered actions for each level."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.shown import read_action
from gridproof.core.errors import IllegalMoveError, LevelError, counted, located, quoted
from gridproof.corpus.read.levels import Levels
from gridproof.corpus.read.spreadsheet import read_literal
from gridproof.evaluate.answer_files import KeyedRow, Wanted
from gridproof.evaluate.matching import Matcher, Place
from gridproof.evaluate.tries import Attempt, Judge, Task, Tries

_MOVES, _ACTIONS = ("solution", "bfs_solution"), ("actions", "solution_actions")
_WANTED = Wanted((*_MOVES, *_ACTIONS), "an `id` or a `hash`, and a `solution` or `actions`", True)


class _Prediction(NamedTuple):
    place: str
    is_actions: bool = False
    answer: Any = None
    fault: str | None = None


class Predictions(Tries):
    """It holds the answers to the selected levels, since the file's order is not the corpus's."""

    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        self._answers: dict[Place, _Prediction] = {}

    def prepare(self, corpora: Mapping[str, Levels], is_whole: bool) -> list[str]:
        matcher = Matcher(self._path, _WANTED, corpora)
        for place, row in matcher:
            prediction = _prediction(row)
            if (first := self._answers.setdefault(place, prediction))[1:] != prediction[1:]:
                fault = f"a level gets one try, and {first.place} gives it another answer"
                self._answers[place] = _Prediction(row.place, fault=fault)
        self.ignored = matcher.ignored
        return matcher.problems(is_whole)

    def judge(self, track: str, encoding: Encoding | None) -> Judge:
        assert encoding is not None
        return lambda tasks: [self._attempt(encoding, track, task) for task in tasks]

    def _attempt(self, encoding: Encoding, track: str, task: Task) -> Attempt:
        if (prediction := self._answers.get(Place(track, task.row))) is None:
            return Attempt(None, None, "missing")
        try:
            return Attempt(_play(encoding, task, prediction), prediction.answer)
        except (LevelError, IllegalMoveError) as error:
            ending = "malformed" if isinstance(error, LevelError) else "illegal"
            return Attempt(None, None, ending, f"{self.name}: {prediction.place}: {error}")


def _prediction(row: KeyedRow) -> _Prediction:
    if row.fault is not None:
        return _Prediction(row.place, fault=row.fault)
    try:
        return _Prediction(row.place, *_read_answer(row.cells))
    except LevelError as error:
        return _Prediction(row.place, fault=str(error))


def _read_answer(row: dict[str, Any]) -> tuple[bool, list[Any]]:
    """Whether the answer is numbered actions, and its items."""
    name = next((name for name in (*_MOVES, *_ACTIONS) if name in row), None)
    if name is None:
        raise LevelError("gives no `solution` and no `actions`")
    answer = row[name]
    with located(name):
        if isinstance(answer, str):
            answer = read_literal(answer)
        if not isinstance(answer, list):
            raise LevelError(f"expected a list, found {quoted(answer)}")
    return name in _ACTIONS or any(type(item) is int for item in answer[:1]), answer


def _play(encoding: Encoding, task: Task, prediction: _Prediction) -> Any:
    if prediction.fault is not None:
        raise LevelError(prediction.fault)
    if prediction.is_actions:
        return _play_actions(encoding, task.puzzle.level, prediction.answer)
    tried = task.entry.game.rules.read(task.entry.document | {"solution": prediction.answer})
    return encoding.finish(tried.level, tried.solution or ())


def _play_actions(encoding: Encoding, level: Any, answers: list[Any]) -> Any:
    state = encoding.start(level)
    for number, answer in enumerate(answers):
        try:
            action = read_action(answer, encoding.actions)
        except IllegalMoveError as error:
            raise LevelError(f"actions[{number}]: {error}") from None
        if encoding.status(state) != "playing":
            raise IllegalMoveError(f"the game is over after {counted(number, 'action')}")
        if not encoding.mask(state)[action]:
            raise IllegalMoveError(f"actions[{number}]: action {action} is masked")
        state = encoding.play(state, action)
    if encoding.closing_action is not None and encoding.status(state) == "playing":
        return encoding.play(state, encoding.closing_action)
    return state
