from collections import Counter

import pytest

import gridproof
from gridproof.learn.envs.pool import build_level, make_pool


def test_the_shipped_pool_is_what_its_settings_build_and_holds_only_training_levels(game):
    pool = make_pool(game.name)
    for index in (0, pool.size - 1):
        assert pool.level(index) == build_level(*pool.recipe, index)
    assert {gridproof.identify(pool.level(index)).split for index in range(pool.size)} == {"train"}


def test_levels_from_settings_keep_to_their_split(game):
    quick = {"dungeon": {"scenario": "first-steps"}}.get(game.name, {})
    assert (
        gridproof.identify(make_pool(game.name, split="valid", **quick).level(0)).split == "valid"
    )


@pytest.mark.parametrize("options", [{"split": "valid"}, {"traps": 10}, {"builder": 1}])
def test_other_settings_do_not_get_the_shipped_pool(options):
    usual, other = make_pool("forest"), make_pool("forest", **options)
    assert other.level(0) == build_level(*other.recipe, 0)
    assert any(other.level(index) != usual.level(index) for index in range(20))


def test_a_pool_may_be_larger_than_the_shipped_one():
    pool = make_pool("forest", pool_size=1025)
    assert pool.level(1024) == build_level(*pool.recipe, 1024)


def test_a_smaller_pool_is_a_seeded_fair_sample_of_its_corpus(corpus):
    puzzles = sorted(gridproof.load(corpus), key=lambda puzzle: len(puzzle.solution))
    lengths = {puzzle.level: len(puzzle.solution) for puzzle in puzzles}
    pools = [make_pool("rockets", puzzles, "all", pool_size=30, pool_seed=seed) for seed in (0, 1)]
    one, other = ([pool.level(index) for index in range(30)] for pool in pools)
    assert one != other
    drawn = Counter(map(lengths.get, one))
    for length, count in Counter(lengths.values()).items():
        assert drawn[length] == pytest.approx(count / 10, abs=1.5)
