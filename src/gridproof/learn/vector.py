"""Many games in one step of a kernel, behind `gymnasium.make_vec`.

Given the same seeds and actions, it returns just what a vector of single environments does.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gridproof.contracts.encoding import Array
from gridproof.contracts.samples import Native
from gridproof.contracts.shown import shown_shape, shown_space
from gridproof.core.calls import expect, none_means_default
from gridproof.core.errors import IllegalMoveError, SettingsError, quoted
from gridproof.core.kernels.constants import NOTHING, PLAYING, WON
from gridproof.core.options import read_choice, read_number
from gridproof.games import game_named
from gridproof.learn.choices import draw_levels
from gridproof.learn.env import Info, level_stream
from gridproof.learn.pool import make_pool

MAX_ENVS = 2**20


class NativeVectorEnv(VectorEnv[Array, Array, Array]):
    """An episode that has ended starts anew on the next step, whose action is ignored."""

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": ["rgb_array"],
        "render_fps": 4,
    }

    @none_means_default
    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int = -1,
        **levels: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise SettingsError(
                f'render_mode {quoted(render_mode)} needs vectorization_mode="sync"'
            )
        self.render_mode = render_mode
        self.num_envs = count = read_number("num_envs", num_envs, 1, MAX_ENVS)
        # As in `gymnasium.make`, -1 is no limit.
        is_endless = max_episode_steps == -1
        self._most_steps = (
            0 if is_endless else read_number("max_episode_steps", max_episode_steps, 1, 2**59)
        )
        pool = make_pool(game, **levels)
        self._encoding = encoding = pool.encoding
        self.side, self.pool_size = encoding.side, pool.size
        self.single_observation_space = shown_space(encoding)
        self._shape = (count, *shown_shape(encoding))
        self.single_action_space = gymnasium.spaces.Discrete(encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        native: type[Native] = game_named(game).native()
        every_level = (pool.puzzle(index).level for index in range(pool.size))
        self._games = native(every_level, count, encoding.side)
        self._streams = np.zeros((count, 1), np.uint64)
        self._indices = np.full(count, NOTHING)
        self._steps = np.zeros(count, np.int64)
        self._is_over, self._is_cut_off, self._masked = np.zeros((3, count), bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Game i gets `seed + i`. `options["reset_mask"]` limits the reset to some of them.

        `options["index"]` names one level for all, or a level for each.
        """
        expect("options", options or {}, Mapping, "a dict")
        count = self.num_envs
        is_due = np.asarray((options or {}).get("reset_mask", np.ones(count, bool)))
        if is_due.shape != (count,) or is_due.dtype != bool:
            raise SettingsError(f"reset_mask: expected {count} booleans")
        if (self._indices[~is_due] == NOTHING).any():
            raise gymnasium.error.ResetNeeded("reset every environment first")
        seeds, chosen = self._seeds(seed), self._chosen((options or {}).get("index"))
        for game in np.flatnonzero(is_due).tolist():
            if seeds[game] is not None or self._indices[game] == NOTHING:
                self._streams[game] = level_stream(seeding.np_random(seeds[game])[0]).state
        self._is_over &= ~is_due
        self._is_cut_off &= ~is_due
        self._masked &= ~is_due
        observations, _, info = self._advance(is_due.copy(), np.full(count, NOTHING), chosen)
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self._check_begun()
        actions, is_due = self._checked(actions), self._is_over | self._is_cut_off
        self._steps += 1
        self._masked = ~is_due & (self._masks[np.arange(self.num_envs), actions] == 0)
        self._is_over = self._masked.copy()
        played = np.where(is_due | self._masked, NOTHING, actions)
        observations, statuses, info = self._advance(is_due, played)
        self._is_cut_off = (self._steps == self._most_steps) & ~is_due
        rewards = (statuses == WON).astype(np.float64)
        return observations, rewards, self._is_over.copy(), self._is_cut_off.copy(), info

    def call(self, name: str) -> tuple[Any, ...]:
        """What `action_masks`, `expert` or `targets` of a single environment gives, for each game.

        Gymnasium's own vector environments have this method, so one loop serves for any of them.
        """
        name = read_choice("call", name, ("action_masks", "expert", "targets"))
        self._check_begun()
        if name == "action_masks":
            return tuple(self._masks.astype(bool))
        games = np.flatnonzero(~self._is_over)
        if name == "targets":
            targets = np.zeros(self._masks.shape, bool)
            targets[games] = self._games.targets(games, self._observations[games])
            return tuple(targets)
        actions = np.full(self.num_envs, NOTHING)
        actions[games] = self._games.expert(games, self._observations[games])
        return tuple(None if action == NOTHING else action for action in actions.tolist())

    def render(self) -> Any:
        if self.render_mode is None or self._indices[0] == NOTHING:
            return None
        return tuple(map(self._encoding.paint, self._observations))

    def _advance(
        self, is_due: Array, actions: Array, chosen: Array | None = None
    ) -> tuple[Array, Array, Info]:
        count, encoding = self.num_envs, self._encoding
        fresh = np.empty(count, np.int64)
        draw_levels(self._streams, is_due, self.pool_size, fresh)
        if chosen is not None:
            fresh[is_due] = chosen[is_due]
        self._steps[is_due] = 0
        self._indices = np.where(is_due, fresh, self._indices)
        self._observations = np.empty((count, *encoding.space.shape), encoding.space.dtype)
        self._masks = np.empty((count, encoding.actions), np.uint8)
        statuses = self._games.step(fresh, actions, self._observations, self._masks)
        self._is_over |= statuses != PLAYING
        self._masks[self._is_over] = 1
        # Kernels trust the masks, so the caller gets a copy.
        info = {
            "action_mask": self._masks.astype(np.int8),
            "index": self._indices.copy(),
            "masked": self._masked.copy(),
        }
        return (
            self._observations.reshape(self._shape),
            statuses,
            info | {f"_{key}": np.ones(count, bool) for key in info},
        )

    def _check_begun(self) -> None:
        if self._indices[0] == NOTHING:
            raise gymnasium.error.ResetNeeded("call reset() first")

    def _checked(self, given: Any) -> Array:
        actions, limit = np.asarray(given), self._encoding.actions
        is_whole = actions.dtype.kind in "iu" and actions.shape == (self.num_envs,)
        if not is_whole or actions.min() < 0 or actions.max() >= limit:
            raise IllegalMoveError(
                f"expected {self.num_envs} whole numbers from 0 to {limit - 1}, not {quoted(given)}"
            )
        return actions.astype(np.int64, copy=False)

    def _chosen(self, index: Any) -> Array | None:
        if index is None:
            return None
        each = list(index) if np.ndim(index) else [index] * self.num_envs
        if len(each) != self.num_envs:
            raise SettingsError(f"index: expected a number, or a list of {self.num_envs}")
        return np.array([read_number("index", one, 0, self.pool_size - 1) for one in each])

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int):
            super().reset(seed=seed)
            return range(seed, seed + self.num_envs)
        if not isinstance(seed, Sequence) or len(seed) != self.num_envs:
            raise SettingsError(f"seed: expected an int, or a list of {self.num_envs}")
        return seed
