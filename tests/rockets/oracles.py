"""Awkward little levels, and slow sure answers. `benchmarks/rockets_sweep.py` uses them too."""

from functools import cache
from itertools import combinations, product

import numpy as np

from gridproof import rockets
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.random import Random
from gridproof.rockets import Arrow, BFSSolver, Level, Stock, constants
from gridproof.rockets.build import batch
from gridproof.rockets.level import grid
from gridproof.rockets.rules import objection
from gridproof.rockets.settings import MAX_LISTED
from gridproof.rockets.solve import fast
from gridproof.rockets.solve.kernels import run as run_kernel

PATIENT = BFSSolver(depth_cap=64, timeout_ms=10**6)
PLAIN = BFSSolver(depth_cap=64, timeout_ms=10**6, method="plain")


def run_boards(boards, sizes, arcade=False):
    """Press Start on boards with their arrows on them. Returns their outcomes and last ticks."""
    boards, sizes = batch.checked_boards(boards, np.asarray(sizes))
    rules = np.broadcast_to(np.asarray(arcade, np.bool_), len(boards)).copy()
    sprites = boards & (batch.CAT_MASK | 0xF << constants.MOUSE_BITS)
    most = np.bitwise_count(sprites).sum(axis=(1, 2)).max(initial=1)
    results = np.empty((len(boards), 2), np.int64)
    run_kernel.run_boards(boards, sizes, rules, int(most), results)
    return results[:, 0], results[:, 1]


def drawn(text):
    """The level and the arrows of a drawing."""
    puzzle = rockets.read_drawing(text)
    return puzzle.level, puzzle.solution or ()


def awkward_level(seed, side, arrows):
    """Unlike the builder's: sprites may share tiles or start on rockets, and tiles be boxed in."""
    random = Random(seed, stream=99)
    width, height = random.between(2, side), random.between(2, side)
    board = grid(width, height)
    cells = random.shuffled(board.cells)
    ends = random.between(1, min(3, len(cells) // 3))
    homes = random.between(1, min(2, ends))

    def sprites(low, high):
        count = random.between(low, high)
        places = [cells.pop() if cells[ends:] else cells[0] for _ in range(count)]
        places = [cell if random.below(12) else random.choice(board.cells) for cell in places]
        return [(cell, random.choice(DIRECTIONS)) for cell in places]

    ways = [random.choice(DIRECTIONS) for _ in range(arrows)]
    return Level(
        width,
        height,
        rockets=cells[:homes],
        holes=cells[homes:ends],
        mice=sprites(1, 1 + width * height // 7),
        cats=sprites(0, 1 + width * height // 8),
        walls=random.shuffled(board.inner)[: random.below(len(board.inner) // 2)],
        gaps=random.shuffled(sorted(board.border))[: random.choice([0, 0, 1, 3])],
        arrows=arrows if random.below(4) else Stock(*map(ways.count, DIRECTIONS)),
        rules=random.choice(["standard", "arcade"]),
    )


def awkward_arrows(seed, level, count):
    """Up to `count` legal arrows, half of them set against a cat so that they get broken."""
    random, arrows = Random(seed, stream=98), ()
    for _ in range(count):
        arrow = Arrow(random.choice(level.cells), random.choice(DIRECTIONS))
        paths = rockets.replay(level, arrows).cat_paths
        legs = [leg for path in paths for leg in path[:8] if leg.moving]
        if legs and random.below(2):
            leg = random.choice(legs)
            arrow = Arrow(level.next_cell(leg.cell, leg.heading), leg.heading.opposite)
        if objection(level, arrows, arrow) is None:
            arrows += (arrow,)
    return arrows


def brute_force(level, placed=()):
    """Every shortest completion, by playing all sets of arrows in the kernel of the rules."""
    taken = {*level.rockets, *level.holes, *(arrow.cell for arrow in placed)}
    free = [cell for cell in level.cells if cell not in taken]
    spare = np.subtract(level.stock, Stock.of(placed))
    for size in range(min(level.budget - len(placed), len(free)) + 1):
        ways = [
            one
            for one in product(DIRECTIONS, repeat=size)
            if all(one.count(way) <= spare[way] for way in DIRECTIONS)
        ]
        if wins := _wins(level, placed, list(combinations(free, size)), ways):
            return wins
    return set()


def _wins(level, placed, places, ways):
    shape, size = (len(places), len(ways)), len(places[0])
    boards = np.tile(batch.board_of(level, placed), (*shape, 1, 1))
    xs, ys = np.array(places, int).reshape(len(places), size, 2).T
    bits = 1 << constants.ARROW_BITS + np.array(ways, np.uint32).reshape(len(ways), size).T
    for x, y, bit in zip(xs, ys, bits, strict=True):
        boards[np.arange(len(places)), :, y, x] |= bit
    boards = boards.reshape(-1, level.height, level.width)
    sizes = np.tile([level.width, level.height], (len(boards), 1))
    outcomes, _ = run_boards(boards, sizes, level.rules == "arcade")
    won = np.argwhere(outcomes.reshape(shape) == constants.WON)
    return {frozenset((*placed, *map(Arrow, places[p], ways[w]))) for p, w in won}


def plain_wins(level, placed=()):
    result = PLAIN.solve_all(level, placed)
    assert result.status != "gave_up"
    assert result.solution_count <= MAX_LISTED
    return set(map(frozenset, result.solutions))


def check_fast_solver(level, placed, wins):
    """Hold the fast solver to the set of all shortest wins. Returns the run of its solution."""
    result = PATIENT.solve_all(level, placed)
    context = f"\n{rockets.draw(level, placed)}"
    assert result.status == ("solved" if wins else "unsolvable"), context
    for wanted, crowded_from in product((1, 10**9), (0, 10**9)):
        # These boards need so few arrows that the search is deep only if it is told to be.
        question = {"wanted": wanted, "deep_from": 0, "depth_cap": 64, "work_limit": 10**9}
        task, deep = fast.solve_level(
            level, placed, MAX_LISTED, crowded_from=crowded_from, **question
        )
        assert task["found"] == min(len(wins), wanted), context
        assert {frozenset((*placed, *arrows)) for arrows in deep} <= wins, context
    if not wins:
        return None
    assert frozenset(result.solution) in wins, context
    assert (result.solution_count, result.solutions_complete) == (len(wins), True), context
    listed = set(map(frozenset, result.solutions))
    assert listed <= wins, context
    assert len(listed) == min(len(wins), MAX_LISTED), context
    run = rockets.replay(level, result.solution)
    assert run.won, context
    return run


def awkward_case(seed, side, new_arrows):
    """A level and placed arrows that leave about `new_arrows` of the budget."""
    extra = seed % 4
    level = awkward_level(seed, side, new_arrows + extra)
    placed = awkward_arrows(seed, level, 4 * extra)[:extra]
    if len(placed) < extra:
        return awkward_level(seed, side, new_arrows), ()
    return level, placed


def wins_by_breaking(settings, seeds, arrows, hidden):
    """Boards of one size that random arrows win only because a cat breaks one of them.

    Each comes once for every way to take `hidden` of its arrows away.
    """
    numbers = batch.draw_numbers(settings, seeds)
    boards = batch.build_boards(seeds, numbers)
    _scatter_arrows(boards, arrows, np.random.default_rng(seeds[0]))
    for cats, wanted in ((False, False), (True, True)):
        outcomes, _ = run_boards(boards if cats else batch.without_cats(boards), numbers)
        boards, numbers = (one[(outcomes == constants.WON) == wanted] for one in (boards, numbers))
    cases = []
    for board in boards:
        for places in combinations(np.flatnonzero(board & _ARROWS), hidden):
            cases.append(board.copy())
            cases[-1].flat[list(places)] &= ~np.uint32(_ARROWS)
    return np.array(cases)


def check_in_bulk(boards, placed, new):
    """Hold the fast solver to brute force, wholly in arrays. Returns the wins of each length."""
    arcade = np.arange(len(boards)) % 3 == 0
    lengths, counts = np.zeros((2, len(boards)), int)
    for size in range(new + 1):
        overlays = _overlays(boards.shape[1:], size)
        for index in np.flatnonzero(counts == 0):
            counts[index] = _count_wins(boards[index], overlays, arcade[index])
            lengths[index] = size if counts[index] else 0
    ways = ((0, 0), (0, 10**9), (new + 1, 10**9))
    for wanted, (deep_from, crowded_from) in product((1, 10**9), ways):
        tasks = fast.new_tasks(
            len(boards),
            width=boards.shape[2],
            height=boards.shape[1],
            budget=placed + new,
            depth_cap=new,
            work_limit=10**12,
            wanted=wanted,
            deep_from=deep_from,
            crowded_from=crowded_from,
            arcade=arcade,
        )
        fast.solve_boards(boards, tasks)
        wrong = (tasks["length"] != lengths) | (tasks["found"] != np.minimum(counts, wanted))
        assert not wrong.any(), f"{wrong.sum()} differ, such as {boards[wrong][0].tolist()}"
    return np.bincount(lengths[counts > 0], minlength=new + 1)


_ARROWS = 0xF << constants.ARROW_BITS
_TAKEN = constants.ROCKET | constants.HOLE | _ARROWS


def _scatter_arrows(boards, count, random):
    tiles, rows = boards.reshape(len(boards), -1), np.arange(len(boards))
    for _ in range(count):
        places = (random.random(tiles.shape) - (tiles & _TAKEN != 0)).argmax(axis=1)
        tiles[rows, places] |= 1 << constants.ARROW_BITS + random.integers(
            4, size=len(rows), dtype=np.uint32
        )


@cache
def _overlays(shape, size):
    """Every set of `size` arrows, as boards."""
    sets = list(
        product(combinations(range(shape[0] * shape[1]), size), product(range(4), repeat=size))
    )
    overlays = np.zeros((len(sets), shape[0] * shape[1]), np.uint32)
    for overlay, (places, ways) in zip(overlays, sets, strict=True):
        overlay[list(places)] = [1 << constants.ARROW_BITS + way for way in ways]
    return overlays.reshape(-1, *shape)


def _count_wins(board, overlays, arcade):
    boards = board | overlays[~overlays[:, board & _TAKEN != 0].any(axis=1)]
    outcomes, _ = run_boards(boards, np.tile(board.shape[::-1], (len(boards), 1)), arcade)
    return np.count_nonzero(outcomes == constants.WON)


def rotated_arrows(level, arrows, quarters):
    """Arrows of `level`, as they lie on `rotated(level, quarters)`."""
    height, width = level.height, level.width
    for _ in range(quarters % 4):
        arrows = [Arrow(Cell(height - 1 - y, x), way.right) for (x, y), way in arrows]
        height, width = width, height
    return tuple(arrows)
