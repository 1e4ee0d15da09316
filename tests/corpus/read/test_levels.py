"""The one reader: several files, levels in memory, and fair samples."""

from collections import Counter
from itertools import islice

import gymnasium
import pyarrow.parquet as pq
import pytest

import gridproof
from gridproof import learn
from gridproof.corpus.read.levels import Levels
from tests.learn.support import joined, rows_of, write_lines
from tests.support import generate, run
from tests.support import rows_of as lines_of


@pytest.fixture
def shards(corpus, tmp_path):
    """Two overlapping halves of the corpus, the second without its lists of solutions."""
    table = pq.read_table(corpus)
    pq.write_table(table[:200], tmp_path / "a.parquet", row_group_size=64)
    pq.write_table(table[150:].drop_columns(["solutions"]), tmp_path / "b.parquet")
    (tmp_path / "a.parquet.manifest.json").write_text("{}")
    (tmp_path / "a.parquet.parts").mkdir()
    return tmp_path


def test_a_list_a_pattern_and_a_folder_give_each_level_once(corpus, shards):
    (shards / "a.parquet.manifest.json").unlink()
    whole = [result.hash for result in learn.evaluate(corpus, "greedy", split="all").results]
    for given in ([shards / "a.parquet", shards / "b.parquet"], f"{shards}/*", shards):
        loader = learn.Loader(given, "all")
        assert set(joined(loader).row) == {*range(200), *range(250, 350)}
        assert [one.hash for one in learn.evaluate(given, "greedy", split="all").results] == whole
        env = gymnasium.make("gridproof/Rockets-v1", corpus=given, split="all")
        assert env.unwrapped.pool_size == loader.rows == len(whole)


def test_the_command_takes_several_files_and_names_each(corpus, shards):
    (shards / "a.parquet.manifest.json").unlink()
    files = shards / "a.parquet", shards / "b.parquet"
    (report,) = run("evaluate", *files, "--policy greedy --split all --json").objects
    assert report["files"] == list(map(str, files))
    assert report["overall"]["rows"] + report["zero_arrow"]["rows"] == len(rows_of(corpus))


def test_an_error_names_the_file_and_its_own_row(shards):
    level = {"format": "gridproof/1", "game": "rockets", "width": 2, "height": 2, "rockets": []}
    write_lines(shards / "c.jsonl", level | {"mice": [[0, 0, "east"]]})
    with pytest.raises(gridproof.LevelError, match=r"c\.jsonl: row 0: "):
        joined(learn.Loader(shards, "all"))
    generate(shards / "d.csv", 1, game="forest")
    with pytest.raises(gridproof.LevelError, match=r"d\.csv: forest among rockets"):
        learn.Loader(shards)
    with pytest.raises(gridproof.LevelError, match="no corpus is there"):
        learn.Loader(f"{shards}/*.tsv")


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("dungeon", {"heroes": 3, "difficulty": "hard", "fair": False}),
        ("rockets", {"rules": "arcade"}),
    ],
)
def test_one_layout_under_other_rules_is_another_level(tmp_path, name, other):
    first = {"dungeon": {"heroes": 1, "difficulty": "easy", "fair": False}}.get(name, {})
    for place, settings in enumerate((first, other)):
        gridproof.generate(name, 5, tmp_path / f"{place}.jsonl", workers=1, **settings)
    rows = list(Levels(tmp_path, "all").rows(["hash"]))
    assert len({row["hash"] for row in rows}) < len(rows) == 10


def test_every_source_gives_the_same_typed_columns(game, corpus_of, tmp_path):
    path = corpus_of(game.name)
    puzzles, names = list(gridproof.load(path)), ["id", "hash", "level", "solution"]
    saved = [tmp_path / f"a.{suffix}" for suffix in ("csv", "json", "jsonl", "parquet")]
    assert {gridproof.save(puzzles, one) for one in saved} == {len(puzzles)}
    expected = list(Levels(path, "all").rows(names))
    assert isinstance(expected[0]["level"], dict)
    for given in (puzzles, iter(puzzles), *saved):
        levels = Levels(given, "all")
        rows = list(levels.rows(names))
        assert [[row[name] for name in names] for row in rows] == [
            [row[name] for name in names] for row in expected
        ]
    assert list(map(levels.puzzle, rows)) == puzzles
    for row, puzzle in zip(expected, puzzles, strict=True):
        assert gridproof.identify(puzzle.level) == (row["id"], row["hash"], row["split"])
    assert gridproof.verify(puzzles[:3]).ok
    assert gridproof.save([puzzles[0].level], saved[0], force=True) == 1
    assert list(gridproof.load(saved[0])) == [type(puzzles[0])(puzzles[0].level)]


def test_a_limit_is_a_fair_sample_that_its_seed_repeats(tmp_path):
    rows = lines_of(generate(tmp_path / "a.jsonl", 300, "--balance-by length"))
    in_order = write_lines(tmp_path / "b.jsonl", *sorted(rows, key=lambda row: row["length"]))

    def sample(path, limit, seed=0):
        return {
            row["id"]: row["length"]
            for row in Levels(path, "all", None, None, limit, seed).rows(["id"])
        }

    assert Counter(sample(in_order, 30).values()) == {1: 10, 2: 10, 3: 10}
    assert sample(in_order, 30) == sample(tmp_path / "a.jsonl", 30) != sample(in_order, 30, seed=1)
    assert sample(in_order, 30).keys() < sample(in_order, 31).keys()


def test_a_stream_is_read_only_up_to_a_limit():
    with pytest.raises(gridproof.SettingsError, match="a stream has no end"):
        Levels(gridproof.stream("forest"), "train")
    levels = Levels(gridproof.stream("forest"), "test", limit=3)
    first = list(islice(gridproof.stream("forest", "test"), 3))
    assert list(map(levels.puzzle, levels.rows(["level", "solution"]))) == first


def test_what_duckdb_made_of_json_lines_reads(shared_data):
    folder = shared_data / "reports"
    puzzles = list(gridproof.load(folder / "four-duck.parquet"))
    assert (len(puzzles), puzzles) == (4, list(gridproof.load(folder / "four.jsonl")))
