"""One game behind Gymnasium's interface."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.contracts.shown import read_action
from gridproof.core.kernels.constants import CUT_OFF, MASKED, NOTHING, PLAYING, STATUS, WON
from gridproof.learn.choices import draw_levels
from gridproof.learn.envs.games import RENDER_MODES, Games, Info, level_stream
from gridproof.learn.envs.state import States

_DUE = np.ones(1, bool)


class SingleEnv(Games, gymnasium.Env[Array, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **levels: Any) -> None:
        self._open(1, render_mode, game, levels)
        self.observation_space = self._space
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Draw a level from the pool, or take `options["index"]` of it, or `options["level"]`."""
        chosen, games = self._read_options(options)
        super().reset(seed=seed)
        if seed is not None or self._rows is None:
            self._streams[0] = level_stream(self.np_random)
        draw_levels(self._streams, _DUE, self.pool_size, self._indices)
        if games is None:
            self._indices = self._indices if chosen is None else chosen
            games = self._pool.games(self._indices)
        else:
            self._indices[0] = NOTHING
        self._rows, self._steps[0] = games, 0
        return self._act(NOTHING)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        games = self._games
        was_playing = games[0, STATUS] == PLAYING
        observation, info = self._act(read_action(action, self._encoding.actions))
        self._steps[0] += 1
        status = int(games[0, STATUS])
        reward = float(was_playing and status == WON)
        return observation, reward, status not in (PLAYING, CUT_OFF), status == CUT_OFF, info

    def action_masks(self) -> Array:
        """The mask as booleans, under the name that maskable agents look for."""
        return np.asarray(self._advice("action_masks")[0])

    def expert(self) -> int | None:
        """The expert's action now. None where it has no advice, and once the episode is over."""
        action: int | None = self._advice("expert")[0]
        return action

    def targets(self) -> Array:
        """True for every right action now. All false where `expert` gives None."""
        return np.asarray(self._advice("targets")[0])

    def value(self) -> int | None:
        """How many more actions the expert takes to win. None if it does not."""
        actions: int | None = self._advice("value")[0]
        return actions

    def clone_state(self) -> States:
        return self.get_state()

    def restore_state(self, state: States, *, exact: bool = False) -> tuple[Array, Info]:
        """`set_state`, which then returns what `reset` does."""
        self.set_state(state, exact=exact)
        return self._act(NOTHING)

    def render(self) -> Any:
        return self._pictures()[0] if self.render_mode else None

    def _act(self, action: int) -> tuple[Array, Info]:
        observations, masks = self._play(np.array([action]))
        status = int(self._games[0, STATUS])
        if status != PLAYING:
            masks.fill(1)
        return observations[0], {
            "action_mask": masks[0].view(np.int8),
            "index": int(self._indices[0]),
            "masked": status == MASKED,
            "won": status == WON,
        }
