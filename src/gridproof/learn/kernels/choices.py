"""Random choices for many environments at once."""

from gridproof.core.kernels.jit import Array, kernel
from gridproof.core.kernels.random import below
from gridproof.learn.constants import NOTHING


@kernel
def draw_levels(streams: Array, is_due: Array, pool_size: int, fresh: Array) -> None:
    for game in range(len(fresh)):
        fresh[game] = below(streams[game], pool_size) if is_due[game] else NOTHING


@kernel
def choose_legal(masks: Array, shares: Array, actions: Array) -> None:
    """Take the action `shares[i]` of the way through the legal ones, or 0 if there is none."""
    for game in range(len(masks)):
        mask, legal = masks[game], 0
        for action in range(len(mask)):
            legal += mask[action] != 0
        skip, action = int(shares[game] * legal), 0
        while legal and skip >= 0:
            skip -= mask[action] != 0
            action += 1
        actions[game] = max(action - 1, 0)
