"""Playing out a policy's choices, or the answers in a file, on some rows of a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from gridproof.contracts.encoding import AnyPuzzle, Encoding
from gridproof.contracts.expert import Expert
from gridproof.contracts.shown import read_action
from gridproof.core.errors import IllegalMoveError, LevelError, counted
from gridproof.corpus.read.records import Entry
from gridproof.evaluate.policies import Episode, Policy, player_for
from gridproof.evaluate.predictions import Prediction, Predictions


class Task(NamedTuple):
    """A row to be solved."""

    row: int
    entry: Entry
    puzzle: AnyPuzzle


class Attempt(NamedTuple):
    """`state` is where play ended. Where it never came to an end, `ending` says why."""

    state: Any
    answer: Any
    ending: str | None = None
    problem: str | None = None


class PolicyJudge:
    """Plays all of its levels in step, so that a network sees them as one batch."""

    def __init__(self, encoding: Encoding, policy: str | Policy, seed: int) -> None:
        self._encoding = encoding
        self._player = player_for(policy, encoding, seed)

    def attempts(self, tasks: Sequence[Task]) -> list[Attempt]:
        encoding = self._encoding
        attempts = [Attempt(encoding.start(task.puzzle.level), []) for task in tasks]
        experts = [Expert(encoding, task.puzzle) for task in tasks]
        while playing := [n for n, attempt in enumerate(attempts) if self._goes_on(attempt)]:
            episodes = [
                Episode(attempts[n].state, encoding.mask(attempts[n].state), experts[n])
                for n in playing
            ]
            for n, episode, answer in zip(playing, episodes, self._player(episodes), strict=True):
                attempts[n] = self._after(tasks[n], attempts[n], episode, answer)
        return attempts

    def _goes_on(self, attempt: Attempt) -> bool:
        is_stopped = attempt.ending is not None or len(attempt.answer) == self._encoding.most_steps
        return not is_stopped and self._encoding.status(attempt.state) == "playing"

    def _after(self, task: Task, attempt: Attempt, episode: Episode, answer: Any) -> Attempt:
        if answer is None:
            return attempt._replace(ending="gave_up")
        try:
            action = read_action(answer, self._encoding.actions)
        except IllegalMoveError as error:
            return attempt._replace(ending="malformed", problem=f"{task.entry.place}: {error}")
        actions = [*attempt.answer, action]
        if not episode.mask[action]:
            problem = f"{task.entry.place}: action {action} is masked"
            return Attempt(attempt.state, actions, "illegal", problem)
        return Attempt(self._encoding.play(attempt.state, action), actions)


class PredictionJudge:
    def __init__(self, encoding: Encoding, predictions: Predictions) -> None:
        self.name, self._encoding = predictions.name, encoding
        self._predictions = predictions

    def attempts(self, tasks: Sequence[Task]) -> list[Attempt]:
        return [self._attempt(task) for task in tasks]

    def _attempt(self, task: Task) -> Attempt:
        answers, row = self._predictions.answers, task.entry.row
        prediction = answers.get(row.get("hash", "")) or answers.get(row.get("seed", ""))
        if prediction is None:
            return Attempt(None, None, "missing")
        try:
            return Attempt(self._play(task, prediction), prediction.answer)
        except (LevelError, IllegalMoveError) as error:
            ending = "malformed" if isinstance(error, LevelError) else "illegal"
            problem = f"{self.name}: {prediction.place}: {error}"
            return Attempt(None, None, ending, problem)

    def _play(self, task: Task, prediction: Prediction) -> Any:
        if prediction.fault is not None:
            raise LevelError(prediction.fault)
        if prediction.is_actions:
            return self._play_actions(task.puzzle.level, prediction.answer)
        tried = task.entry.game.rules.read(task.entry.document | {"solution": prediction.answer})
        return self._encoding.finish(tried.level, tried.solution or ())

    def _play_actions(self, level: Any, answers: list[Any]) -> Any:
        encoding = self._encoding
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
