import gc
import json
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
from gridproof import learn, rockets
from gridproof.learn import constants as planes
from gridproof.learn.corpus import Corpus
from gridproof.learn.rockets.encoding import RocketsEncoding
from gridproof.rockets.play import action_of, move_of
from gridproof.rockets.symmetry import rotated_arrows
from tests.learn.support import PLAIN, RING, joined, rows_of, write_lines, write_parquet

pytestmark = pytest.mark.filterwarnings("ignore:.*--all-solutions")


def everything(corpus, **options):
    return joined(learn.Loader(corpus, "all", **options))


def assert_same(one, other):
    for mine, theirs in zip(one, other, strict=True):
        np.testing.assert_array_equal(mine, theirs)


def placed_in(observation):
    actions = np.flatnonzero(observation[planes.ARROW : planes.ARROW + 4])
    return tuple(move_of(action, observation.shape[-1]) for action in actions)


@pytest.mark.parametrize(
    "more", [{}, PLAIN | {"stock": True, "rules": "arcade", "all_solutions": True}]
)
def test_every_sample_is_what_the_rules_say_in_some_rotation(corpus_of, more):
    corpus = corpus_of("rockets", **more)
    rows, puzzles = rows_of(corpus), list(gridproof.load(corpus))
    encoding, turns_seen = RocketsEncoding(7), Counter()
    for seen, mask, target, row in zip(*everything(corpus, side=7, rotate=True), strict=True):
        level, placed = puzzles[row].level, placed_in(seen)
        states = [rockets.State(rockets.rotated(level, turns), placed) for turns in range(4)]
        turns = [np.array_equal(encoding.observe(state), seen) for state in states].index(True)
        turns_seen[turns] += 1
        listed = (level.read_arrows("", one) for one in json.loads(rows[row]["solutions"]))
        solutions = (set(rotated_arrows(level, arrows, turns)) for arrows in listed)
        rests = [solution - set(placed) for solution in solutions if solution >= set(placed)]
        right = {move for rest in rests for move in rest or [rockets.Start()]}
        assert set(np.flatnonzero(target)) == {action_of(move, 7) for move in right} != set()
        legal = [m for m in rockets.legal_moves(states[turns]) if not isinstance(m, rockets.Remove)]
        assert set(np.flatnonzero(mask)) == {action_of(move, 7) for move in legal}
    assert min(turns_seen[turns] for turns in range(4)) > 50


def test_a_row_gives_a_sample_for_each_arrow_and_then_start(corpus):
    samples = everything(corpus)
    steps = samples.observation[:, planes.ARROW : planes.ARROW + 4].sum(axis=(1, 2, 3))
    expected = [
        (n, step) for n, row in enumerate(rows_of(corpus)) for step in range(row["length"] + 1)
    ]
    assert sorted(zip(samples.row, steps, strict=True)) == expected


def test_actions_are_numbered_as_solution_actions_are(corpus):
    samples, rows = everything(corpus), rows_of(corpus)
    is_first = ~samples.observation[:, planes.ARROW : planes.ARROW + 4].any(axis=(1, 2, 3))
    for target, row in zip(samples.target[is_first], samples.row[is_first], strict=True):
        assert target[rows[row]["solution_actions"] or [784]].all()


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("forest", {}),
        ("forest", {"size": "7x4", "traps": 4, "classic": True}),
        ("dungeon", {}),
        ("dungeon", {"scenario": "first-steps"}),
        ("dungeon", {"heroes": "4-5", "tiles": "24-40"}),
    ],
)
def test_samples_are_the_steps_of_the_stored_solution(corpus_of, name, more):
    corpus = corpus_of(name, **more)
    encoding, expected = Corpus(corpus, "all").survey(None)[1], Counter()
    for row, puzzle in enumerate(gridproof.load(corpus)):
        state = encoding.start(puzzle.level)
        for action in encoding.demonstration(puzzle):
            expected[
                row, encoding.observe(state).tobytes(), encoding.mask(state).tobytes(), action
            ] += 1
            state = encoding.play(state, action)
        assert encoding.status(state) == "won"
    found = Counter(
        (row, seen.tobytes(), mask.tobytes(), *np.flatnonzero(target))
        for seen, mask, target, row in zip(*everything(corpus), strict=True)
    )
    assert found == expected


def test_a_chord_in_a_hand_made_solution_becomes_its_digs(tmp_path):
    level = {"format": "gridproof/1", "game": "forest", "rows": [".*.", "S..", "..."]}
    solution = [[1, 0, "flag"], [0, 1, "chord"], [2, 0]]
    samples = everything(write_lines(tmp_path / "a.jsonl", level | {"solution": solution}), side=3)
    assert sorted(samples.target.argmax(axis=1)) == [0, 2, 4, 6]
    flooded = write_lines(tmp_path / "b.jsonl", level | {"rows": ["S.*"], "solution": []})
    with pytest.raises(gridproof.LevelError, match="row 0: is over before the first move"):
        everything(flooded)
    losing = write_lines(tmp_path / "c.jsonl", level | {"solution": [[1, 0]]})
    with pytest.raises(gridproof.LevelError, match="row 0: solution: does not win"):
        everything(losing)


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_every_format_gives_the_same_batches(corpus_of, suffix):
    loaders = (learn.Loader(corpus_of("rockets", end, **PLAIN)) for end in (suffix, ".parquet"))
    assert_same(*map(joined, loaders))


def test_the_seed_and_the_epoch_decide_the_order(corpus):
    loader = learn.Loader(corpus, batch_size=50, seed=3)
    assert_same(joined(loader), joined(pickle.loads(pickle.dumps(loader))))
    orders = [
        joined(source).row for source in (loader, loader.epoch(1), learn.Loader(corpus, seed=4))
    ]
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
        rows += [row for batch in batches for row in batch.row.tolist()]
    assert Counter(rows) == Counter(whole.row)


def test_samples_carry_over_from_one_window_to_the_next(corpus, monkeypatch):
    whole = everything(corpus)
    monkeypatch.setattr(RocketsEncoding, "window", 17)
    assert Counter(everything(corpus, batch_size=64).row) == Counter(whole.row)


def test_the_library_does_not_import_pytorch():
    code = "import sys, gridproof.learn; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_it_warns_only_when_a_corpus_lacks_all_solutions(corpus_of, recwarn):
    learn.Loader(corpus_of("rockets"))
    assert not recwarn.list
    with pytest.warns(UserWarning, match="--all-solutions"):
        learn.Loader(corpus_of("rockets", ".csv", **PLAIN))


def test_an_edited_row_loads_as_it_is_and_not_as_its_seed_says(corpus, tmp_path):
    walls = {"walls": [[1, 2, "West"], [0, 0, "up"]], "cats": [[2, 2, "n"]] * 2, "name": "Mine"}
    level = {key: value for key, value in RING.items() if key != "solution"} | walls
    edit = {"level": json.dumps(level), "solution": '[[1, 0, "S"]]', "solutions": None}
    rows = rows_of(corpus)
    samples = everything(write_parquet(tmp_path / "c.parquet", [rows[0] | edit, *rows[1:20]]))
    (first,) = np.flatnonzero((samples.row == 0) & ~samples.target[:, -1])
    state = rockets.State(rockets.read(level).level)
    np.testing.assert_array_equal(samples.observation[first], RocketsEncoding(14).observe(state))
    assert samples.observation[first, planes.CAT, 2, 2] == 2
    assert np.flatnonzero(samples.target[first]) == [(2 * 14 + 0) * 14 + 1]


@pytest.mark.parametrize(
    ("column", "old", "new", "message"),
    [
        ("level", "[[0,0,", "[[9,0,", r"mice\[0\]: .* is off the 3x3 board"),
        ("level", '"width":3', '"width":33', "width: must lie between 2 and 32"),
        ("level", '"holes":[]', '"holes":[[1,1]]', "both a rocket and a hole"),
        ("level", '"gaps":[]', '"gaps":[[1,1,"north"]]', "not on the border"),
        ("level", '"arrows":2', '"arrows":0', "the budget is 0 arrows"),
        ("level", "rockets", "forest", "game"),
        ("solution", "1,0", "1,1", "that tile is a rocket"),
        ("solution", "1,0", "1,3", "off the 3x3 board"),
        ("solution", "]]", '],[1,0,"east"]]', "already has an arrow"),
    ],
)
def test_a_broken_row_is_named(corpus, tmp_path, column, old, new, message):
    level = json.dumps(rockets.write(rockets.read(RING).level), separators=(",", ":"))
    good = rows_of(corpus)[0] | {"level": level, "solution": '[[1,0,"south"]]', "solutions": "[]"}
    path = write_parquet(
        tmp_path / "c.parquet", [good, good | {column: good[column].replace(old, new, 1)}]
    )
    with pytest.raises(gridproof.GridproofError, match=rf"c\.parquet: row 1: .*{message}"):
        everything(path)


@pytest.mark.parametrize("name", ["rockets", "forest", "dungeon"])
@settings(max_examples=80)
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


def test_a_level_without_a_solution_cannot_be_learnt_from(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", RING, RING | {"solution": None})
    with pytest.raises(gridproof.LevelError, match="row 1: has no stored solution"):
        everything(path)


def test_a_converted_corpus_leaves_no_file_behind(tmp_path, monkeypatch):
    path = write_lines(tmp_path / "a.jsonl", RING)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    loader = learn.Loader(path, "all")
    assert len(list(tmp_path.glob("*.parquet"))) == 1
    del loader
    gc.collect()
    assert list(tmp_path.glob("*.parquet")) == []
