"""A stream gives the rows of a corpus, and a balanced corpus is balanced all through."""

from itertools import islice

import pyarrow.parquet as pq
import pytest

import gridproof
from tests.support import manifest_of, run

SMALL = {"size": "5x5", "walls": 5, "mice": 2, "cats": "0-1", "holes": "0-6", "arrows": 3}


@pytest.mark.parametrize(
    ("game", "count", "settings"),
    [
        ("rockets", 1500, SMALL),
        ("rockets", 900, SMALL | {"balance_by": "length"}),
        ("forest", 60, {"level": "1-5"}),
        ("dungeon", 2, {"scenario": "first-steps"}),
    ],
)
def test_a_stream_yields_what_generate_writes(tmp_path, game, count, settings):
    gridproof.generate(
        game, count, out := tmp_path / "a.parquet", start_seed=7, workers=1, **settings
    )
    puzzles = gridproof.stream(game, start_seed=7, workers=1, **settings)
    assert list(islice(puzzles, count)) == list(gridproof.load(out))


def test_a_stream_that_runs_dry_says_so():
    tiny = {"size": "2x2", "walls": 0, "mice": 1, "rockets": 1, "cats": 0, "holes": 0}
    puzzles, found = gridproof.stream("rockets", min_arrows=0, patience=2000, **tiny), []
    with pytest.raises(gridproof.BuildError, match="2,000 seeds in a row gave no new level"):
        found.extend(puzzles)
    assert len(found) == 12


def test_the_values_take_turns_across_row_groups(tmp_path):
    gridproof.generate("rockets", 9000, out := tmp_path / "a.parquet", balance_by="length", **SMALL)
    assert pq.read_table(out)["length"].to_pylist() == [1, 2, 3] * 3000


def test_what_a_preset_turns_on_can_be_turned_off(tmp_path):
    flags = "--no-balance --no-rate --no-all-solutions --freebies"
    assert (
        run("generate rockets --preset train --count 5", flags, "--out", tmp_path / "a.csv").code
        == 0
    )
    manifest = manifest_of(tmp_path / "a.csv")
    switches = [manifest["settings"][name] for name in ("rate", "all_solutions", "no_freebies")]
    assert (manifest["balance_by"], switches) == (None, [False] * 3)


def test_datasets_loads_a_folder_of_corpora(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    for seed in (0, 1000):
        gridproof.generate(
            "rockets", 5, tmp_path / "data" / f"{seed}.parquet", start_seed=seed, **SMALL
        )
    rows = datasets.load_dataset(str(tmp_path / "data"), cache_dir=str(tmp_path / "cache"))
    assert len(rows["train"]) == 10
