import numpy as np
import pytest

from gridproof.core.errors import SettingsError
from gridproof.core.kernels import random as fast
from gridproof.core.kernels.jit import kernel
from gridproof.core.random import Random


def test_the_generator_is_splitmix64():
    random = Random(0)
    random.state = 1234567
    assert [random.bits() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_seeded_streams_never_change():
    assert Random(42, stream=1).shuffled(range(8)) == [7, 3, 4, 1, 0, 5, 2, 6]


@kernel
def draws(seed, stream):
    random, numbers = np.zeros(1, np.uint64), np.zeros(12, np.int64)
    fast.start(random, seed, stream)
    for power in range(12):
        numbers[power] = fast.between(random, 3, 3 + 7**power)
    return numbers


@pytest.mark.parametrize(("seed", "stream"), [(0, 0), (42, 1), (2**32 - 1, 9)])
def test_kernels_draw_the_same_numbers(seed, stream):
    random = Random(seed, stream)
    assert list(draws(seed, stream)) == [random.between(3, 3 + 7**power) for power in range(12)]


def test_neighbouring_seeds_and_streams_share_no_numbers():
    streams = [Random(seed, stream) for seed in range(20) for stream in range(3)]
    assert len({random.bits() for random in streams for _ in range(50)}) == 60 * 50


@pytest.mark.parametrize("seed", [-1, 2**32, 1.5, "7", True])
def test_a_seed_outside_the_range_is_refused(seed):
    with pytest.raises(SettingsError, match="seed"):
        Random(seed)
