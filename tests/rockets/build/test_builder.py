import hashlib
from dataclasses import replace

import numpy as np
import pytest

from gridproof import LevelError, SettingsError, rockets
from gridproof.core.documents import dump_json
from gridproof.core.grid import DIRECTIONS
from gridproof.rockets import BoardBuilder, Settings
from gridproof.rockets.build import batch
from gridproof.rockets.build.dealing import build_level
from gridproof.rockets.settings import most_walls
from gridproof.rockets.symmetry import digest

SETTINGS = {
    "default": Settings(),
    "cramped": Settings((2, 5), (2, 5), (3, 50), (2, 9), (1, 9), (1, 9), (0, 9), (0, 9)),
    "large": Settings((20, 32), (2, 32), (0, 1500), (1, 50), (1, 9), (0, 30), (0, 30), (0, 64)),
}


@pytest.mark.parametrize(
    ("name", "checksum"),
    [
        ("default", "b45ce2dcc20a96ff"),
        ("cramped", "9b0af301f4104e9c"),
        ("large", "c57bed0b40bee92e"),
    ],
)
def test_no_seeds_board_or_hash_ever_changes(name, checksum):
    levels = map(BoardBuilder(SETTINGS[name]).build, [*range(30), 2**32 - 1])
    text = dump_json([[rockets.write(level), digest(level)] for level in levels])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == checksum


@pytest.mark.parametrize(("name", "count"), [("default", 600), ("cramped", 600), ("large", 25)])
def test_the_kernels_build_and_hash_the_same_boards(name, count):
    builder, seeds = BoardBuilder(SETTINGS[name]), [*range(count), 2**32 - 1]
    numbers = batch.draw_numbers(builder.settings, seeds)
    boards = batch.build_boards(seeds, numbers)
    digests = batch.digest_boards(boards, numbers)
    for seed, row, board, hashed in zip(seeds, numbers, boards, digests, strict=True):
        level = builder.build(seed)
        assert tuple(row) == builder.numbers(seed)
        assert (board[: level.height, : level.width] == batch.board_of(level)).all()
        assert hashed == digest(level)


@pytest.mark.parametrize("size", [(2, 2), (3, 2), (2, 5), (3, 3), (5, 5), (6, 7), (7, 4)])
def test_every_count_of_walls_up_to_the_limit_is_exact_and_boxes_nobody_in(size):
    for walls in range(most_walls(*size) + 1):
        level = BoardBuilder(Settings(*size, walls)).build(walls)
        assert len(level.walls) == walls
        assert not any(all(level.has_wall(cell, way) for way in DIRECTIONS) for cell in level.cells)


def test_every_piece_has_its_own_tile_and_every_number_its_range():
    builder = BoardBuilder(SETTINGS["cramped"])
    lows, highs = builder.settings.lows, builder.settings.highs
    for seed in range(300):
        level, numbers = builder.build(seed), builder.numbers(seed)
        cells = {*level.rockets, *level.holes, *(cell for cell, _ in level.mice + level.cats)}
        assert (len(cells), len(level.gaps)) == (numbers.pieces, numbers.gaps)
        assert all(low <= one <= high for low, one, high in zip(lows, numbers, highs, strict=True))


def test_the_default_ranges_are_drawn_evenly():
    numbers = batch.draw_numbers(Settings(), np.arange(20_000))
    assert numbers.min(axis=0).tolist() == [5, 5, 0, 1, 1, 0, 0, 0, 1]
    assert numbers.max(axis=0).tolist() == [14, 10, 50, 10, 5, 2, 8, 0, 5]
    assert np.bincount(numbers[:, 0])[5:].min() > 1850


def test_a_layout_depends_on_neither_the_budget_nor_the_gaps():
    numbers = BoardBuilder().numbers(7)
    other = build_level(7, numbers._replace(arrows=60, gaps=3))
    assert replace(other, arrows=numbers.arrows, gaps=()) == build_level(7, numbers)


def test_the_hash_ignores_rotation_and_budget_but_not_a_mirror():
    level = BoardBuilder(Settings(gaps=2)).build(3)
    same = [rockets.rotated(level, turns) for turns in range(4)]
    assert {digest(one) for one in [*same, replace(level, arrows=9, rules="arcade")]} == {
        digest(level)
    }
    left, right = (rockets.Level(3, 3, [(1, 1, "north")], [(x, 0)]) for x in (0, 2))
    assert digest(left) != digest(right)


@pytest.mark.parametrize("column", range(9))
@pytest.mark.parametrize("value", [-1, 5000, 2**62])
def test_numbers_out_of_range_never_reach_a_kernel(column, value):
    numbers = batch.draw_numbers(Settings(), [0, 1])
    numbers[1, column] = value
    with pytest.raises(SettingsError):
        batch.build_boards([0, 1], numbers)


def test_sizes_and_seeds_out_of_range_never_reach_a_kernel():
    for sizes in ([[5, 4]], [[1, 4]], [[4, 4]] * 2, [4, 4]):
        with pytest.raises(LevelError):
            batch.digest_boards(np.zeros((1, 4, 4), np.uint32), np.array(sizes))
    for seed in (-1, 2**32):
        with pytest.raises(SettingsError):
            batch.draw_numbers(Settings(), [seed])
