import hashlib
from collections import Counter
from itertools import pairwise

import pytest

from gridproof import BuildError, SettingsError, forest
from gridproof.forest import BoardBuilder, Settings, Solver
from gridproof.forest.game import GAME
from tests.forest import oracle

CUSTOM = [
    {"width": 9, "height": 9, "traps": 16, "classic": True},
    {"width": 9, "height": 9, "traps": 34},
    {"width": 14, "height": 9, "traps": 30},
    {"width": 20, "height": 12, "traps": 2},
    {"width": 30, "height": 3, "traps": 16},
    {"width": "4-8", "height": "5-7", "traps": "3-5"},
]


def build(seed, **settings):
    return BoardBuilder(Settings(**settings)).build(seed)


def assert_guarantee(level):
    for board in level.boards():
        rows = board.rows
        assert rows[-1][0] == "S"
        assert not oracle.around(board.start) & oracle.cells_of(rows, "*!#")
        assert oracle.cells_of(rows, "$MGDE") <= oracle.on_foot(rows)
        assert oracle.needs_no_guess(rows)
        opening = forest.view(forest.start(board))
        assert (opening["status"], opening["exit_unlocked"]) == ("playing", False)
    assert level.exit in (None, (level.width - 1, 0))


@pytest.mark.parametrize("number", [1, 3, 4, 5, 6, 10, 11, 20, 21, 30, 31, 35, 50, 70, 100])
def test_the_sat_oracle_confirms_every_band(number):
    for seed in range(5):
        assert_guarantee(build(seed, level=number))


@pytest.mark.parametrize("settings", CUSTOM)
def test_the_sat_oracle_confirms_custom_boards(settings):
    for seed in range(4):
        assert_guarantee(build(seed, **settings))


@pytest.mark.parametrize(
    ("first", "last", "side", "traps", "treasures"),
    [
        (1, 5, 5, (3, 5), (2, 3)),
        (6, 10, 6, (6, 8), (3, 4)),
        (11, 20, 7, (8, 12), (4, 5)),
        (21, 30, 8, (12, 16), (5, 6)),
        (31, 70, 9, (16, 24), (6, 8)),
        (71, 100, 9, (24, 24), (8, 8)),
    ],
)
def test_counts_rise_evenly_across_each_band(first, last, side, traps, treasures):
    levels = [build(7, level=number) for number in range(first, last + 1)]
    assert {(level.width, level.height) for level in levels} == {(side, side)}
    for tiles, (low, high) in (("*!", traps), ("$M", treasures)):
        for index, level in enumerate(levels):
            assert abs(level.count(tiles) - low - (high - low) * index / (last - first)) <= 0.5


@pytest.mark.parametrize("seed", range(3))
def test_levels_one_to_a_hundred_keep_their_features_and_tiers(seed):
    levels = {number: build(seed, level=number) for number in range(1, 101)}
    for number, level in levels.items():
        features = [level.count(tile) > 0 for tile in "#MD!"]
        assert features == [number >= first for first in (6, 11, 21, 31)]
        allowed = {1} if number <= 3 else {1, 2} if number <= 10 else {2, 3}
        assert Solver().solve(level).tier in ({3} if number > 30 and number % 5 == 0 else allowed)
        assert not forest.view(forest.start(level))["finds"]
        if room := level.room:
            assert (room.width, room.height, len(room.traps), room.count("G")) == (5, 5, 4, 1)
            assert room.count("$")
    obstacles = [levels[number].count("#") for number in range(6, 101)]
    assert (obstacles[0], set(obstacles[31 - 6 :])) == (2, {5})
    assert all(0 <= later - earlier <= 1 for earlier, later in pairwise(obstacles))


def test_a_classic_board_holds_traps_only():
    for settings in ({"width": 30, "height": 16, "traps": 99}, {"level": 40}):
        assert set("".join(build(3, classic=True, **settings).rows)) == set("S.*")


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize("side", [6, 20])
def test_a_chosen_tier_is_met(tier, side):
    for seed in range(10):
        level = build(seed, width=side, height=side, min_tier=tier, max_tier=tier)
        assert Solver().solve(level).tier == tier


def test_repair_leaves_no_empty_strips():
    levels = [build(seed, width=30, height=16, traps=99, classic=True) for seed in range(400)]
    traps = [cell for level in levels for cell in level.traps]
    for axis, cells in ((0, 16), (1, 30)):
        strips = Counter(cell[axis] for cell in traps)
        shares = [strips[index] / (400 * cells * 99 / 480) for index in range(2, 14)]
        shares += [strips[max(strips)] / (400 * cells * 99 / 480)]
        assert 0.85 < min(shares) < max(shares) < 1.15


def test_no_seed_ever_changes_its_board():
    assert build(0, level=1, builder=1).rows == ("..*.E", ".....", "....*", "....$", "S.*.$")
    cases = [*({"level": number} for number in (4, 9, 15, 25, 35, 70)), *CUSTOM]
    cases += [{"width": 30, "height": 16, "traps": traps, "classic": True} for traps in (99, 170)]
    cases += [{"width": 64, "height": 64}, {"level": "1-70"}, {"min_tier": 3}, {"max_tier": 1}]
    levels = [
        build(seed, builder=1, **settings) for settings in cases for seed in (0, 1, 2, 2**32 - 1)
    ]
    text = "".join(f"{level}\n{GAME.upgrades.first_digest(level)}\n" for level in levels)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "51de73cc62dd964b"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"width": 5, "height": 5, "traps": 20}, "5x5 has no room for 20 traps"),
        ({"traps": 77, "classic": True}, "9x9 has no room for 77 traps"),
        ({"width": 65}, "between 3 and 64"),
        ({"traps": 0}, "between 1 and"),
        ({"level": 0}, "between 1 and"),
        ({"level": 3, "traps": 4}, "--level sets the size"),
        ({"level": "1-20", "min_tier": 2}, "level 3 is of tier 1"),
        ({"min_tier": 3, "max_tier": 2}, "above --max-tier"),
        ({"builder": 3}, "from 1 to 2"),
        ({"level": 3, "assorted": True}, "give it, or --assorted"),
        ({"classic": "maybe"}, "true or false"),
    ],
)
def test_impossible_settings_are_refused_at_once(settings, message):
    with pytest.raises(SettingsError, match=message):
        Settings(**settings)


def test_a_density_that_cannot_be_met_is_an_error_and_never_a_lesser_board():
    with pytest.raises(BuildError, match=r"61 traps \(75% of its cells\).*fewer traps"):
        build(0, traps=61)
    with pytest.raises(SettingsError, match="fewer traps"):
        GAME.rows.pace(Settings(traps=61))


def test_later_options_replace_earlier_ones():
    assert GAME.source.settings({"level": "1-70"}, {"size": "7x8"}) == Settings(width=7, height=8)
    assert GAME.source.settings({"size": "7x8", "traps": "9"}, {"level": "4"}) == Settings(level=4)
