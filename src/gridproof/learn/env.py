"""One game behind Gymnasium's interface. It plays by the game's own readable rules."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import gymnasium
import numpy as np

from gridproof.contracts.encoding import AnyPuzzle, Array
from gridproof.contracts.expert import Expert
from gridproof.contracts.shown import read_action, shown_shape, shown_space
from gridproof.core.calls import expect
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.options import read_choice, read_number
from gridproof.core.random import Random
from gridproof.learn.pool import make_pool

Info = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    """An environment at one moment. It never changes, so it can be restored any number of times."""

    state: Any
    """The game's own state. It holds what the player cannot see."""
    puzzle: AnyPuzzle
    index: int
    draws: Random
    """Where the choice of later levels stands."""
    masked: bool = False
    steps: int = 0


class GameEnv(gymnasium.Env[Array, Any]):
    """A win pays 1 and everything else 0. A masked action ends the episode and changes nothing."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **levels: Any) -> None:
        if render_mode is not None:
            self.render_mode = read_choice(
                "render_mode", render_mode, self.metadata["render_modes"]
            )
        self._pool = make_pool(game, **levels)
        self._encoding = self._pool.encoding
        self.side, self.pool_size = self._encoding.side, self._pool.size
        self.observation_space = shown_space(self._encoding)
        self._shape = shown_shape(self._encoding)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)
        self._now: Snapshot | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Draw a level from the pool, or take the one that `options["index"]` names."""
        expect("options", options or {}, Mapping, "a dict")
        super().reset(seed=seed)
        is_new = seed is not None or self._now is None
        draws = level_stream(self.np_random) if is_new else copy(self.clone_state().draws)
        chosen = draws.below(self.pool_size)
        if options and options.get("index") is not None:
            chosen = read_number("index", options["index"], 0, self.pool_size - 1)
        puzzle = self._pool.puzzle(chosen)
        return self.restore_state(
            Snapshot(self._encoding.start(puzzle.level), puzzle, chosen, draws)
        )

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        now, number = self.clone_state(), read_action(action, self._encoding.actions)
        was_playing = self._status() == "playing"
        if was_playing and self._mask[number]:
            self._now = replace(
                now, state=self._encoding.play(now.state, number), steps=now.steps + 1
            )
        elif was_playing:
            self._now = replace(now, masked=True)
        status, (observation, info) = self._status(), self._look()
        reward = float(was_playing and status == "won")
        return observation, reward, status in ("won", "lost"), status == "truncated", info

    def expert(self) -> int | None:
        """The expert's action now. None where it knows no win, and once the episode is over."""
        return (
            self._expert.action(self.clone_state().state) if self._status() == "playing" else None
        )

    def targets(self) -> Array:
        """True for every right action now. All false where `expert` gives None."""
        marks = np.zeros(self._encoding.actions, bool)
        if self._status() == "playing":
            right = self._encoding.targets(self.clone_state().state)
            if right is None:
                right = [] if (action := self.expert()) is None else [action]
            marks[right] = True
        return marks

    def action_masks(self) -> Array:
        """The mask as booleans, under the name that maskable agents look for."""
        self.clone_state()
        return self._mask.copy()

    def clone_state(self) -> Snapshot:
        if self._now is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._now

    def restore_state(self, snapshot: Snapshot) -> tuple[Array, Info]:
        """Go to a moment of this environment, or of one made alike. Returns what `reset` does."""
        if not isinstance(snapshot, Snapshot):
            raise SettingsError(f"expected what clone_state() returned, not {quoted(snapshot)}")
        if self._now is None or snapshot.puzzle is not self._now.puzzle:
            self._expert = Expert(self._encoding, snapshot.puzzle)
        self._now = snapshot
        return self._look()

    def render(self) -> Any:
        state = self.clone_state().state
        if self.render_mode == "rgb_array":
            return self._encoding.paint(self._encoding.observe(state))
        return self._encoding.draw(state) if self.render_mode == "ansi" else None

    def _status(self) -> str:
        now = self.clone_state()
        status = "lost" if now.masked else self._encoding.status(now.state)
        is_cut_off = status == "playing" and now.steps == self._encoding.most_steps
        return "truncated" if is_cut_off else status

    def _look(self) -> tuple[Array, Info]:
        now = self.clone_state()
        # Once it is over every action is ignored alike. An empty mask would break a softmax.
        is_over = self._status() != "playing"
        self._mask: Array = self._encoding.mask(now.state) | is_over
        info = {"action_mask": self._mask.astype(np.int8), "index": now.index, "masked": now.masked}
        return self._encoding.observe(now.state).reshape(self._shape), info


def level_stream(random: np.random.Generator) -> Random:
    """The numbers that choose an environment's levels. Kernels can carry such a stream on."""
    return Random(int(random.integers(MAX_SEED + 1)))
