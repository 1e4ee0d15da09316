"""A random policy for many games at once."""

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.core.errors import SettingsError, quoted


def random_actions(masks: Array, random: np.random.Generator) -> Array:
    """One legal action for each row of masks, each as likely as any other."""
    from gridproof.learn.choices import choose_legal

    if not hasattr(random, "random"):
        raise TypeError(f"random must be a NumPy Generator, not {quoted(random)}")
    masks = np.asarray(masks)
    if masks.ndim != 2 or masks.shape[1] == 0:
        raise SettingsError(f"expected a mask for each environment, not the shape {masks.shape}")
    marks = np.require(masks if masks.itemsize == 1 else masks != 0, requirements=["C", "W"])
    actions = np.empty(len(masks), np.int64)
    choose_legal(marks.view(np.uint8), random.random(len(masks)), actions)
    return actions
