"""The policies that `evaluate` plays: the three built in, and any function of arrays."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Sequence
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.expert import Expert
from gridproof.contracts.shown import read_action, shown_shape
from gridproof.core.errors import GridproofError, IllegalMoveError, SettingsError, quoted
from gridproof.evaluate.tries import Attempt, Judge, Task, Tries

BUILT_IN = ("random", "greedy", "expert")

Policy = Callable[[Array, Array], Any]
"""Stacked observations and masks in. For each, an action or a score for every action out."""


class Episode(NamedTuple):
    """A level being played, with what a policy may need of it."""

    state: Any
    mask: Array
    expert: Expert


Player = Callable[[Sequence[Episode]], Sequence[Any]]
"""Gives an answer for each episode. None gives up."""


def player_for(policy: str | Policy, encoding: Encoding, seed: int) -> Player:
    random = np.random.default_rng(seed)
    match policy.strip().lower() if isinstance(policy, str) else None:
        case "random":
            return lambda games: [random.choice(np.flatnonzero(game.mask)) for game in games]
        case "greedy":
            return lambda games: [encoding.greedy(game.state) for game in games]
        case "expert":
            return lambda games: [game.expert.action(game.state) for game in games]
    function = function_of(policy)
    assert function is not None

    def play(games: Sequence[Episode]) -> Sequence[Any]:
        observations = np.stack([encoding.observe(game.state) for game in games])
        observations = observations.reshape(-1, *shown_shape(encoding))
        masks = np.stack([game.mask for game in games])
        return read_answers(function(observations, masks.copy()), masks)

    return play if not isinstance(policy, str) else _with_plain_errors(policy, play)


def function_of(policy: str | Policy) -> Policy | None:
    """The function that a policy is or names. None if it is built in."""
    if isinstance(policy, str) and policy.strip().lower() in BUILT_IN:
        return None
    function: Policy = _imported(policy) if isinstance(policy, str) else policy
    if not callable(function):
        raise SettingsError(f"the policy {quoted(policy)} cannot be called")
    return function


def name_of(policy: str | Policy) -> str:
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def _imported(name: str) -> Any:
    module, _, attributes = name.partition(":")
    if not module or not attributes:
        raise SettingsError(
            f"{quoted(name)} is not a policy; use {', '.join(BUILT_IN)} or module:callable"
        )
    # An installed command does not look in the working folder, as `python -m` does.
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        return reduce(getattr, attributes.split("."), import_module(module.removesuffix(".py")))
    except Exception as error:
        raise SettingsError(f"cannot load the policy {name}: {described(error)}") from error


def _with_plain_errors(name: str, play: Player) -> Player:
    def guarded(games: Sequence[Episode]) -> Sequence[Any]:
        try:
            return play(games)
        except GridproofError:
            raise
        except Exception as error:
            raise GridproofError(f"the policy {name} failed: {described(error)}") from error

    return guarded


def described(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    is_ours = frames[-1].filename == __file__ or frames[-1].filename.startswith("<")
    place = "" if is_ours else f" ({frames[-1].filename}, line {frames[-1].lineno})"
    return f"{type(error).__name__}: {error}{place}"


def read_answers(given: Any, masks: Array) -> Sequence[Any]:
    """Scores become the best legal action. A score that is not a number spoils only its own row."""
    try:
        answers = np.asarray(given.detach().cpu() if hasattr(given, "detach") else given)
    except (TypeError, ValueError):
        answers = np.zeros(())
    if answers.shape == masks.shape and answers.dtype.kind in "biuf":
        scores = np.where(masks, np.maximum(answers, np.finfo(float).min, dtype=float), -np.inf)
        best = scores.argmax(axis=1).tolist()
        return [
            np.nan if np.isnan(row[action]) else action
            for row, action in zip(scores, best, strict=True)
        ]
    if answers.shape == masks.shape[:1]:
        return list(given) if isinstance(given, list | tuple) else answers.tolist()
    raise SettingsError(
        f"for {len(masks)} observations a policy returns {len(masks)} actions or scores of shape "
        f"{masks.shape}, but this one returned {answers.shape if answers.ndim else quoted(given)}"
    )


class PolicyTries(Tries):
    def __init__(self, policy: str | Policy, seed: int) -> None:
        self.name, self.policy, self._seed = name_of(policy), policy, seed

    def judge(self, track: str, encoding: Encoding | None) -> Judge:
        assert encoding is not None
        return _Judge(encoding, self.policy, self._seed).attempts


class _Judge:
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
