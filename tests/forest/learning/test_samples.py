import numpy as np
import pytest

import gridproof
from gridproof.forest import Level
from tests.learn.support import everything, make_vec


def test_a_target_is_every_provably_safe_cell_and_never_a_guess():
    # . . E    The start shows 1, and there is one trap in all. So every cell
    # * . .    that the start does not touch is safe.
    # S . .
    samples = everything([Level(["..E", "*..", "S.."]), Level(["*E", "S."])], side=3)
    targets = zip(samples.row, samples.target, samples.value, strict=True)
    found = sorted((row, target.nonzero()[0].tolist(), value) for row, target, value in targets)
    assert (0, [0, 1, 5, 8], max(samples.value)) in found
    assert (0, [2], 1) in found
    assert [sample for sample in found if sample[0] == 1] == [(1, [1], 1)]


@pytest.mark.parametrize(
    ("rows", "message"), [(["S.*"], "is over before the first move"), (["S*E"], "no path")]
)
def test_a_level_with_nothing_to_learn_is_named(rows, message):
    with pytest.raises(gridproof.LevelError, match=f"row 0: {message}"):
        everything([Level(rows)])


def test_where_the_count_gives_up_the_simple_deductions_are_still_targets(corpus_of, monkeypatch):
    def marked():
        envs = make_vec("forest", 40, corpus=corpus_of("forest"), split="all")
        envs.reset(options={"index": range(40)})
        return np.stack(envs.call("targets"))

    every = marked()
    monkeypatch.setattr("gridproof.forest.learning.native.DEFAULT_TIMEOUT_MS", 0)
    simple = marked()
    assert not (simple & ~every).any()
    assert 0 < simple.sum() < every.sum()
