"""Many games in one step, behind `gymnasium.make_vec`.

Given the same seeds and actions, it returns just what a vector of single environments does.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gridproof.contracts.encoding import Array
from gridproof.core.calls import none_means_default
from gridproof.core.errors import IllegalMoveError, SettingsError, quoted
from gridproof.core.kernels.constants import CUT_OFF, MASKED, NOTHING, PLAYING, STATUS, WON
from gridproof.core.options import read_choice, read_number
from gridproof.learn.choices import draw_levels
from gridproof.learn.envs.games import RENDER_MODES, Games, Info, level_stream
from gridproof.learn.envs.state import with_rows

MAX_ENVS = 2**20
_ENDLESS = 2**59


class BatchEnv(Games, VectorEnv[Array, Array, Array]):
    """An episode that has ended starts anew on the next step, whose action is ignored."""

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": RENDER_MODES,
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
        self.num_envs = count = read_number("num_envs", num_envs, 1, MAX_ENVS)
        # As in `gymnasium.make`, -1 is no limit.
        most = _ENDLESS if max_episode_steps == -1 else max_episode_steps
        self._most_steps = read_number("max_episode_steps", most, 1, _ENDLESS)
        self._open(count, render_mode, game, levels)
        self.single_observation_space = self._space
        self.single_action_space = gymnasium.spaces.Discrete(self._encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Game i gets `seed + i`. `options["reset_mask"]` limits the reset to some of them.

        `options["index"]` or `options["level"]` names one level for all, or a level for each.
        """
        chosen, games = self._read_options(options, "reset_mask")
        count = self.num_envs
        is_due = np.array((options or {}).get("reset_mask", np.ones(count, bool)))
        if is_due.shape != (count,) or is_due.dtype != bool:
            raise SettingsError(f"reset_mask: expected {count} booleans")
        if self._rows is None and not is_due.all():
            raise gymnasium.error.ResetNeeded("reset every environment first")
        if seed is not None or self._rows is None:
            self._seed(seed, is_due)
        self._begin(is_due, chosen, games)
        return self.observe()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        is_due = (self._games[:, STATUS] != PLAYING) | (self._steps >= self._most_steps)
        actions = np.where(is_due, NOTHING, self._checked(actions))
        self._begin(is_due)
        self._steps += ~is_due
        observations, masks = self._play(actions)
        statuses = self._games[:, STATUS].astype(np.int64)
        masks[statuses != PLAYING] = 1
        has_ended = (statuses != PLAYING) & (statuses != CUT_OFF)
        is_cut_off = (statuses == CUT_OFF) | (self._steps >= self._most_steps)
        rewards = (statuses == WON).astype(np.float64)
        return observations, rewards, has_ended, is_cut_off, self._info(masks)

    def observe(self) -> tuple[Array, Info]:
        """What `reset` returns, for the games as they stand."""
        observations, masks = self._look()
        return observations, self._info(masks)

    def call(self, name: str) -> tuple[Any, ...]:
        """What that method of a single environment gives, for each game.

        Gymnasium's own vector environments have `call`, so one loop serves for any of them.
        """
        methods = "action_masks", "expert", "targets", "value"
        return tuple(self._advice(read_choice("call", name, methods)))

    def render(self) -> Any:
        return tuple(self._pictures()) if self.render_mode and self._rows is not None else None

    def _begin(
        self, is_due: Array, chosen: Array | None = None, given: Array | None = None
    ) -> None:
        if not is_due.any():
            return
        drawn = np.empty(self.num_envs, np.int64)
        draw_levels(self._streams, is_due, self.pool_size, drawn)
        if given is None:
            self._check_pool()
            indices = (drawn if chosen is None else chosen)[is_due]
            games = self._pool.games(indices)
        else:
            indices, games = np.full(is_due.sum(), NOTHING), given[is_due]
        self._rows = games if self._rows is None else with_rows(self._rows, is_due, games)
        self._indices[is_due], self._steps[is_due] = indices, 0

    def _info(self, masks: Array) -> Info:
        statuses = self._games[:, STATUS]
        info = {
            "action_mask": masks.view(np.int8),
            "index": self._indices.copy(),
            "masked": statuses == MASKED,
            "won": statuses == WON,
        }
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

    def _checked(self, given: Any) -> Array:
        actions, limit = np.asarray(given), self._encoding.actions
        is_whole = actions.dtype.kind in "iu" and actions.shape == (self.num_envs,)
        if not is_whole or actions.min() < 0 or actions.max() >= limit:
            raise IllegalMoveError(
                f"expected {self.num_envs} whole numbers from 0 to {limit - 1}, not {quoted(given)}"
            )
        return actions.astype(np.int64, copy=False)

    def _seed(self, seed: int | Sequence[int | None] | None, is_due: Array) -> None:
        count = self.num_envs
        seeds = range(seed, seed + count) if isinstance(seed, int) else seed or [None] * count
        if not isinstance(seeds, Sequence) or len(seeds) != count:
            raise SettingsError(f"seed: expected an int, or a list of {count}")
        super().reset(seed=next((one for one in seeds if one is not None), None))
        for game in np.flatnonzero(is_due).tolist():
            if seeds[game] is not None or self._rows is None:
                self._streams[game] = level_stream(seeding.np_random(seeds[game])[0])
