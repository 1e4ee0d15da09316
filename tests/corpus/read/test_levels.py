"""Several files as one corpus."""

import gymnasium
import pyarrow.parquet as pq
import pytest

import gridproof
from gridproof import learn
from tests.learn.support import joined, rows_of, write_lines
from tests.support import generate, run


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
        env = gymnasium.make("gridproof/Rockets-v0", corpus=given, split="all")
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
    with pytest.raises(gridproof.LevelError, match=r"c\.jsonl: row 0: has no stored solution"):
        joined(learn.Loader(shards, "all"))
    generate(shards / "d.csv", 1, game="forest")
    with pytest.raises(gridproof.LevelError, match=r"d\.csv: forest among rockets"):
        learn.Loader(shards)
    with pytest.raises(gridproof.LevelError, match="no corpus is there"):
        learn.Loader(f"{shards}/*.tsv")
