"""A file of predictions: one list of moves or of numbered actions for each level."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.corpus.read.levels import Levels
from gridproof.evaluate.keyed_rows import Key, KeyedRow, Wanted, keyed_rows, strays_among

_MOVES, _ACTIONS = ("solution", "bfs_solution"), ("actions", "solution_actions")
_WANTED = Wanted((*_MOVES, *_ACTIONS), "a `hash`, and a `solution` or `actions`")
_PYTHON_TO_JSON = str.maketrans("()'", '[]"')


class Prediction(NamedTuple):
    place: str
    is_actions: bool = False
    answer: Any = None
    fault: str | None = None


class Predictions:
    """Every answer in a file. Memory grows with the file, since its order is not the corpus's."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.answers: dict[Key, Prediction] = {}
        self.unkeyed: list[Prediction] = []
        """Rows so broken that they name no level."""
        with located(str(path)):
            for row in keyed_rows(path, _WANTED):
                self._add(row)
            if not self.answers:
                cause = "".join(f"; {row.place}: {row.fault}" for row in self.unkeyed[:1])
                raise LevelError(f"holds no prediction with {_WANTED.phrase}{cause}")

    def faults(self) -> list[str]:
        return [f"{self.name}: {row.place}: {row.fault}" for row in self.unkeyed]

    def strays(self, *corpora: Levels) -> list[str]:
        places = {key: f"{self.name}: {row.place}" for key, row in self.answers.items()}
        return self.faults() + strays_among(places, corpora)

    def _add(self, row: KeyedRow) -> None:
        place, key, cells, fault = row
        prediction = Prediction(place, fault=fault)
        if fault is None:
            try:
                prediction = Prediction(place, *_read_answer(cells))
            except LevelError as error:
                prediction = Prediction(place, fault=str(error))
        if key is None:
            self.unkeyed.append(prediction)
        elif (first := self.answers.setdefault(key, prediction))[1:] != prediction[1:]:
            fault = f"a level gets one try, and {first.place} gives it another answer"
            self.answers[key] = Prediction(place, fault=fault)


def _read_answer(row: dict[str, Any]) -> tuple[bool, list[Any]]:
    """Whether the answer is numbered actions, and its items."""
    name = next((name for name in (*_MOVES, *_ACTIONS) if name in row), None)
    if name is None:
        raise LevelError("gives no `solution` and no `actions`")
    answer = row[name]
    with located(name):
        if isinstance(answer, str):
            answer = parse_json(answer.translate(_PYTHON_TO_JSON), first_line=None)
        if not isinstance(answer, list):
            raise LevelError(f"expected a list, found {quoted(answer)}")
    return name in _ACTIONS or any(type(item) is int for item in answer[:1]), answer
