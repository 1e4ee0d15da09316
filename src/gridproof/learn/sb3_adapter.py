"""A Gymnasium vector environment as a `VecEnv`. Importing this loads Stable-Baselines3.

Gymnasium starts a finished game anew on the next step, and Stable-Baselines3 within the same one.
So each step here is followed by a reset of the games that it ended.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv, VectorObservationWrapper, VectorWrapper
from gymnasium.wrappers.vector import NormalizeObservation
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from gridproof.contracts.encoding import Array
from gridproof.core.errors import SettingsError

_METHODS = ("action_masks", "expert", "targets", "value")


class Adapter(VecEnv):
    def __init__(self, envs: VectorEnv[Any, Any, Any]) -> None:
        if envs.metadata.get("autoreset_mode") is AutoresetMode.SAME_STEP:
            raise SettingsError("to_sb3 resets games itself; leave autoreset_mode at its default")
        self._envs = envs
        self._games: Any = envs.unwrapped
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Array:
        if any(options != self._options[0] for options in self._options):
            raise SettingsError("set_options takes one dict for all of these environments")
        seeds: Any = self._seeds
        observations: Array = self._envs.reset(seed=seeds, options=self._options[0] or None)[0]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        ended = terminated | truncated
        facts = zip(info["index"].tolist(), info["masked"].tolist(), strict=True)
        infos = [{"index": index, "masked": masked} for index, masked in facts]
        for game in np.flatnonzero(ended).tolist():
            infos[game] |= {
                "terminal_observation": observations[game].copy(),
                "TimeLimit.truncated": not terminated[game],
                "is_success": bool(info["won"][game]),
            }
        if ended.any():
            observations = self._restart(ended)
        return observations, rewards.astype(np.float32), ended, infos

    def _restart(self, ended: Array) -> Array:
        """NormalizeObservation refuses to reset only some games, so the reset starts beneath it."""
        layers = [self._envs]
        while isinstance(layers[-1], VectorWrapper):
            layers.append(layers[-1].env)
        depths = [n + 1 for n, one in enumerate(layers) if isinstance(one, NormalizeObservation)]
        depth = max(depths, default=0)
        observations: Array = layers[depth].reset(options={"reset_mask": ended})[0]
        for layer in reversed(layers[:depth]):
            if isinstance(layer, VectorObservationWrapper):
                observations = layer.observations(observations)
        return observations

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **named: Any
    ) -> list[Any]:
        answers = self._games.call(method_name, *args, **named)
        return [answers[game] for game in self._get_indices(indices)]

    def has_attr(self, attr_name: str) -> bool:
        return attr_name in _METHODS or super().has_attr(attr_name)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self._games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise SettingsError(f"give {attr_name} to make_vec: these environments cannot be changed")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[Array | None]:
        return self._games.render() or [None] * self.num_envs

    def close(self) -> None:
        self._envs.close()
