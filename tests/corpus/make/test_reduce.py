from collections import Counter
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof.core.constants import DUPLICATE, FILTERED, GAVE_UP, KEPT, UNSOLVABLE
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.make.blocks import FinishedBlock
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.make.reduce import DISCARDS, Reducer

GAME = SimpleNamespace(rows=SimpleNamespace(reachable=lambda settings, column: "ab"))
SEED = st.tuples(
    st.sampled_from([KEPT, KEPT, KEPT, UNSOLVABLE, GAVE_UP, FILTERED]),
    st.integers(0, 25),
    st.sampled_from("ab"),
)


def one_seed_at_a_time(seeds, plan):
    """The manual's sentence, as plainly as it can be written."""
    room, kept, discards, fruitless = plan.quotas(plan.count), {}, Counter(), 0
    for seed, (outcome, digest, label) in enumerate(seeds):
        group = label if plan.balance_by else None
        if len(kept) == plan.count or fruitless == plan.patience:
            break
        if outcome == KEPT and digest not in kept and room[group]:
            kept[digest], fruitless = seed, 0
            room[group] -= 1
        else:
            discards[outcome or (DUPLICATE if digest in kept else FILTERED)] += 1
            fruitless += 1
    return list(kept.values()), {name: discards[code] for name, code in DISCARDS.items()}


def block_of(seeds, first):
    rows = [(first + n, *seed[1:]) for n, seed in enumerate(seeds) if seed[0] == KEPT]
    return FinishedBlock(
        np.array([seed[0] for seed in seeds], np.uint8),
        np.array([row[1] for row in rows], np.uint64),
        pa.table({"seed": [row[0] for row in rows], "label": [row[2] for row in rows]}),
    )


@settings(max_examples=500)
@given(
    st.lists(SEED, min_size=20, max_size=60),
    st.integers(1, 20),
    st.sampled_from([None, "label"]),
    st.integers(1, 25),
    st.integers(1, 12),
)
def test_blocks_of_any_size_give_the_rows_of_one_seed_at_a_time(seeds, count, by, size, patience):
    plan = Plan(GAME, None, count, 0, by, size, patience)
    reducer, kept = Reducer(plan, count), []
    for first in range(0, len(seeds), size):
        if not reducer.finished:
            kept += reducer.take(block_of(seeds[first : first + size], first))["seed"].to_pylist()
    assert (kept, reducer.discards) == one_seed_at_a_time(seeds, plan)
    assert reducer.seeds_tried == len(kept) + sum(reducer.discards.values())


def test_the_commonest_discard_is_that_of_the_fruitless_stretch():
    seeds = [(UNSOLVABLE, 0, "a")] * 3 + [(KEPT, 1, "a")]
    seeds += [(UNSOLVABLE, 0, "a")] * 3 + [(KEPT, 2, "a")] + [(KEPT, 1, "a")] * 9
    reducer = Reducer(Plan(GAME, None, 5, 0, None, 99, 4), 5)
    reducer.take(block_of(seeds, 0))
    assert "made 2 of 5 rows, then 4 seeds in a row" in reducer.shortfall()
    assert "duplicate (100%)" in reducer.shortfall()


@given(st.lists(st.lists(st.integers(0, 40) | st.integers(2**64 - 3, 2**64 - 1))))
def test_the_hash_set_agrees_with_a_set(batches):
    ours, plain = HashSet(), set()
    for batch in batches:
        digests = np.array(batch, np.uint64)
        assert ours.contains(digests).tolist() == [digest in plain for digest in batch]
        ours.add(digests)
        plain.update(batch)


LENGTHS = SimpleNamespace(rows=SimpleNamespace(reachable=lambda settings, column: [1, 2, 3]))
BOARD = st.tuples(SEED.map(lambda seed: seed[:2]), st.integers(1, 3), st.integers(0, 2))


def block_from(boards, first, shortest):
    """As a game would make it, which solves no board whose budget is below `shortest`."""
    seeds, ceilings = [], []
    for (outcome, digest), length, spare in boards:
        ceilings.append(
            length if outcome == KEPT and length + spare >= shortest else length + spare
        )
        seeds.append((FILTERED if ceilings[-1] < shortest else outcome, digest, length))
    block = block_of(seeds, first)
    rows = block.rows.rename_columns(["seed", "length"])
    return block._replace(rows=rows, ceilings=np.array(ceilings, np.uint8))


@given(st.lists(BOARD, min_size=30, max_size=60), st.integers(3, 9), st.integers(1, 15))
def test_skipping_lengths_that_are_full_changes_no_row_and_no_count(boards, count, size):
    def reduced(size, skips):
        reducer, kept = Reducer(Plan(LENGTHS, None, count, 0, "length", size, 99), count), []
        for first in range(0, len(boards), size):
            if not reducer.finished:
                block = block_from(boards[first : first + size], first, reducer.shortest * skips)
                kept += reducer.take(block)["seed"].to_pylist()
        return kept, reducer.discards

    assert reduced(size, skips=True) == reduced(len(boards), skips=False)
