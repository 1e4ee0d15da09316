import gc
import pickle
import subprocess
import sys
import tempfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridproof
from gridproof import learn
from gridproof.rockets.learning.samples import RocketsSamples
from tests.learn.support import (
    PLAIN,
    RING,
    everything,
    joined,
    make,
    rows_of,
    write_lines,
    write_parquet,
)


def assert_same(one, other):
    for mine, theirs in zip(one, other, strict=True):
        np.testing.assert_array_equal(mine, theirs)


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("forest", {}),
        ("forest", {"size": "7x4", "traps": 4, "classic": True}),
        ("dungeon", {}),
        ("dungeon", {"scenario": "first-steps"}),
    ],
)
def test_samples_are_the_experts_game_with_the_environments_targets(corpus_of, name, more):
    corpus, expected = corpus_of(name, **more), Counter()
    env = make(name, corpus=corpus, split="all").unwrapped
    for row in range(env.pool_size):
        seen, _ = env.reset(options={"index": row})
        line = []
        while (target := env.targets()).any():
            line.append((row, seen.tobytes(), env.action_masks().tobytes(), target.tobytes()))
            seen, reward, *_ = env.step(target.argmax() if name == "dungeon" else env.expert())
        assert reward == 1
        expected.update((*sample, len(line) - step) for step, sample in enumerate(line))
    found = Counter(
        (row, seen.tobytes(), mask.tobytes(), target.tobytes(), value)
        for seen, mask, target, row, value in zip(*everything(corpus), strict=True)
    )
    assert found == expected


def test_levels_in_memory_with_no_solutions_give_the_samples_of_their_corpus(game, corpus_of):
    corpus = corpus_of(game.name)
    levels = [puzzle.level for puzzle in gridproof.load(corpus)][
        : 1 + 19 * (game.name != "dungeon")
    ]
    bare, stored = everything(levels, side=learn.Loader(corpus).side), everything(corpus)
    for row in range(len(levels)):
        firsts = (np.where(one.row == row, one.value, 0).argmax() for one in (bare, stored))
        assert_same(
            *([part[at] for part in one] for one, at in zip((bare, stored), firsts, strict=True))
        )


def test_the_loader_evaluate_and_the_environment_show_the_same_observations(game, corpus_of):
    corpus, shown = corpus_of(game.name), []
    env, samples = make(game.name, corpus=corpus, split="all"), everything(corpus)
    learn.evaluate(
        corpus, lambda seen, masks: shown.extend(seen) or [None] * len(masks), split="all"
    )
    for row in range(3):
        seen, _ = env.reset(options={"index": row})
        np.testing.assert_array_equal(shown[row], seen)
        assert (samples.observation[samples.row == row] == seen).all(axis=1).any()


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_every_format_gives_the_same_batches(corpus_of, suffix):
    loaders = (learn.Loader(corpus_of("rockets", end, **PLAIN)) for end in (suffix, ".parquet"))
    assert_same(*map(joined, loaders))


def test_the_seed_and_the_epoch_decide_the_order(corpus):
    loader = learn.Loader(corpus, batch_size=50, seed=3)
    copy = pickle.loads(pickle.dumps(loader))
    for epoch in range(2):
        assert_same(joined(loader), joined(loader.epoch(epoch)))
    assert_same(joined(copy), joined(loader.epoch(0)))
    orders = [joined(source).row for source in (loader, loader, learn.Loader(corpus, seed=4))]
    assert len({order.tobytes() for order in orders}) == 3
    assert len({np.sort(order).tobytes() for order in orders}) == 1
    assert {len(batch.row) for batch in list(loader)[:-1]} == {50}


def test_rows_are_chosen_by_split_and_label(corpus_of):
    corpus = corpus_of("rockets", **PLAIN)
    chosen = set(joined(learn.Loader(corpus, "Train", ["easy", "Hard"])).row)
    assert chosen == {
        number
        for number, row in enumerate(rows_of(corpus))
        if row["split"] == "train" and row["difficulty_label"] != "Medium"
    }


@pytest.mark.parametrize("row_group_size", [7, 4096])
@pytest.mark.filterwarnings("ignore:.*(fork|worker processes)")
def test_ranks_and_pytorch_workers_share_the_rows_without_repeats(corpus, tmp_path, row_group_size):
    from torch.utils.data import DataLoader, IterableDataset

    class Batches(IterableDataset):
        def __init__(self, loader):
            self.loader = loader

        def __iter__(self):
            return iter(self.loader)

    path = write_parquet(tmp_path / "c.parquet", rows_of(corpus), row_group_size=row_group_size)
    whole, rows = everything(path), []
    for rank in range(2):
        loader = learn.Loader(path, "all", rank=rank, world_size=2)
        batches = DataLoader(Batches(loader), None, num_workers=2, multiprocessing_context="fork")
        first, second = ([row for one in batches for row in one.row.tolist()] for _ in range(2))
        assert first != second
        assert Counter(first) == Counter(second)
        rows += first
    assert Counter(rows) == Counter(whole.row)


def test_samples_carry_over_from_one_window_to_the_next(corpus, monkeypatch):
    whole = everything(corpus)
    monkeypatch.setattr(RocketsSamples, "window", lambda encoding: 17)
    assert Counter(everything(corpus, batch_size=64).row) == Counter(whole.row)


@pytest.mark.parametrize("limit", ["_LARGEST_GROUP", "_FULL"])
def test_an_epoch_is_the_same_whether_or_not_its_parsed_rows_were_kept(corpus, monkeypatch, limit):
    loader = learn.Loader(corpus)
    joined(loader)
    monkeypatch.setattr(f"gridproof.learn.notes.{limit}", 0)
    assert_same(joined(loader), joined(learn.Loader(corpus).epoch(1)))


def test_the_library_does_not_import_pytorch():
    code = "import sys, gridproof.learn; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("name", ["rockets", "forest", "dungeon"])
@settings(max_examples=30)
@given(data=st.data())
def test_no_edit_of_a_row_crashes_the_loader_or_makes_an_illegal_target(corpus_of, name, data):
    good, row = (data.draw(st.sampled_from(rows_of(corpus_of(name))[:20])) for _ in range(2))
    column = data.draw(st.sampled_from(sorted({"level", "solution", "solutions"} & set(row))))
    places = [place for place, char in enumerate(row[column]) if char in "0123456789[].*"]
    place, text = data.draw(st.sampled_from(places)), row[column]
    new = data.draw(st.sampled_from([*"0123456789*.E[]é", "", "31", "99", "-1", "[]", "null"]))
    row = row | {column: text[:place] + new + text[place + 1 :]}
    with tempfile.NamedTemporaryFile(suffix=".parquet") as file:
        try:
            batches = list(
                learn.Loader(write_parquet(file.name, [good, row]), "all", rotate=name == "rockets")
            )
        except gridproof.GridproofError as error:
            problem = str(error)
        else:
            problem = None
    if problem is None:
        assert all((b.target <= b.mask).all() and b.target.any(axis=1).all() for b in batches)
    else:
        assert "row 1" in problem


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "dev"}, "train or valid or test or all"),
        ({"label": "Tough"}, "easy or medium"),
        ({"label": "Brutal"}, "no row in the split `train` with the label Brutal"),
        ({"side": 5}, "these boards need 6"),
        ({"batch_size": 0}, "from 1 to"),
        ({"rank": 2, "world_size": 2}, "from 0 to 1"),
    ],
)
def test_bad_options_are_refused_at_once(corpus, options, message):
    with pytest.raises(gridproof.SettingsError, match=message):
        learn.Loader(corpus, **options)


def test_a_level_that_cannot_be_won_is_named(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", RING, RING | {"solution": None, "arrows": 0})
    with pytest.raises(
        gridproof.LevelError, match="row 1: has no stored solution, and the expert finds none"
    ):
        everything(path)


def test_a_converted_corpus_leaves_no_file_behind(tmp_path, monkeypatch):
    path = write_lines(tmp_path / "a.jsonl", RING)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    loader = learn.Loader(path, "all")
    assert len(list(tmp_path.glob("*.parquet"))) == 1
    del loader
    gc.collect()
    assert list(tmp_path.iterdir()) == [path]


def test_an_epoch_travels_to_a_spawned_worker_and_carries_on_where_it_was(corpus):
    loader = learn.Loader(corpus, batch_size=64)
    sent = pickle.loads(pickle.dumps(epoch := loader.epoch(3)))
    assert_same(joined(sent), joined(loader.epoch(3)))
    next(epoch)
    assert_same(joined(pickle.loads(pickle.dumps(epoch))), joined(epoch))


@pytest.mark.parametrize("change", ["nothing", "types", "no hash"])
def test_columns_added_in_polars_can_order_a_curriculum(corpus, tmp_path, change):
    import polars as pl

    frame = pl.read_parquet(corpus).with_columns(mine=pl.col("seed") % 2)
    if change == "types":
        frame = frame.cast({"length": pl.Int32, "split": pl.Categorical})
    frame.drop(["hash"] * (change == "no hash")).write_parquet(tmp_path / "polars.parquet")
    loader = learn.Loader(tmp_path / "polars.parquet", "all")
    (batch,) = learn.Curriculum(loader, 1, by="mine", stages=[{1: 1}])
    assert set(frame["mine"].to_numpy()[batch.row]) == {1}
    assert_same(joined(loader.epoch(0)), joined(learn.Loader(corpus, "all")))
