"""Our vector environments for Stable-Baselines3, which is imported only when this is used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gymnasium.vector import VectorEnv

from gridproof.core.calls import expect
from gridproof.core.extras import import_extra

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv


def to_sb3(envs: VectorEnv[Any, Any, Any]) -> VecEnv:
    """What `gymnasium.make_vec` returned, as a `VecEnv` that has masks and records episodes."""
    expect("envs", envs, VectorEnv, "what gymnasium.make_vec returns")
    library = import_extra("stable_baselines3.common.vec_env", "sb3")
    from gridproof.learn.sb3_adapter import Adapter

    monitored: VecEnv = library.VecMonitor(Adapter(envs))
    return monitored
