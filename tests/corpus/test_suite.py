import hashlib
import json
from collections import Counter

import pyarrow.parquet as pq
import pytest

import gridproof
from gridproof.corpus.manifest import read_manifest
from gridproof.corpus.read.entries import read_entries
from gridproof.corpus.suite import all_tracks
from gridproof.games import game_named
from tests.support import FIXTURES, manifest_of, run

# Version 2 is published. These digests of each track's every cell may never change.
DIGESTS = {
    "rockets-base": "b72f3648c898f6e5",
    "rockets-large": "837ed9c30ff11e0e",
    "rockets-long": "3cdd4cd3e0e0eacd",
    "rockets-cats": "29ca270a4d41d0cf",
    "rockets-gaps": "70d4892cfd5fdd1b",
    "rockets-arcade": "e17f197270dfeb33",
    "rockets-designed": "e07ed9c6391d50d0",
    "forest-tier1": "339f99516e32338f",
    "forest-tier2": "0e2f31665a85cde7",
    "forest-tier3": "02bdd3434817f98b",
    "forest-large": "df2ad828da93b98a",
    "dungeon-fair": "b510dfc041a96f26",
}
CHANGES = {
    "rockets-large": {"width", "height"},
    "rockets-long": {"arrows", "min_arrows"},
    "rockets-cats": {"cats"},
    "rockets-gaps": {"gaps"},
    "rockets-arcade": {"rules"},
    "forest-tier2": {"min_tier", "max_tier"},
    "forest-tier3": {"min_tier", "max_tier"},
    "forest-large": {"size"},
}


def rows_of(suite, name):
    return pq.read_table(suite / f"{name}.parquet").to_pylist()


def test_the_levels_never_change(suite):
    texts = {name: json.dumps(rows_of(suite, name)).encode() for name in all_tracks()}
    assert {name: hashlib.sha256(text).hexdigest()[:16] for name, text in texts.items()} == DIGESTS
    indexes = [
        json.loads(path.read_text())
        for path in (suite / "suite.json", FIXTURES / "evaluation" / "suite-2.json")
    ]
    # A file's bytes depend on the version of PyArrow.
    for track in (track for index in indexes for track in index["tracks"]):
        del track["sha256"]
    assert indexes[0] == indexes[1]


def test_levels_are_distinct_in_the_test_split_and_spread_evenly(suite):
    rows = [row for name in DIGESTS for row in rows_of(suite, name)]
    assert len({row["hash"] for row in rows}) == len(rows) == 5200
    assert {int(row["hash"], 16) % 20 for row in rows} == {19}
    for name in ("base", "large", "cats", "gaps", "arcade"):
        assert [row["length"] for row in rows_of(suite, f"rockets-{name}")] == [1, 2, 3, 4, 5] * 100
    lengths = Counter(row["length"] for row in rows_of(suite, "rockets-long"))
    assert lengths == dict.fromkeys([6, 7, 8, 9], 125)


def test_a_track_differs_from_its_base_in_one_respect(suite):
    settings = {name: manifest_of(suite / f"{name}.parquet")["settings"] for name in DIGESTS}
    changes = {
        name: {key for key, value in settings[name].items() if value != settings[track.base][key]}
        for name, (_, track) in all_tracks().items()
        if track.base
    }
    assert changes == CHANGES


@pytest.mark.parametrize("name", DIGESTS)
def test_a_track_loads_by_name_and_its_first_rows_pass_their_checks(suite, name):
    path = suite / f"{name}.parquet"
    manifest = read_manifest(path)
    game, pairs = manifest.maker(), zip(read_entries(path), gridproof.load_track(name), strict=True)
    for _, (entry, puzzle) in zip(range(2), pairs, strict=False):
        assert entry.puzzle() == puzzle
        assert game.rules.replay(puzzle.level, puzzle.solution).ok
        assert not game.rules.replay(puzzle.level, ()).ok
        assert list(game.rows.check_row(entry.row, puzzle, manifest.game_settings())) == []


def test_a_whole_track_passes_verify(suite):
    verdict = gridproof.verify(suite / "forest-tier1.parquet", workers=1)
    assert (verdict.faults, verdict.rows, verdict.unchecked) == ([], 500, [])


def test_no_exit_is_open_at_the_start():
    rules = game_named("forest").rules
    levels = (puzzle.level for puzzle in gridproof.load_track("forest-tier1"))
    assert not any(rules.start(level).forest.is_unlocked for level in levels)


def test_nothing_is_replaced_unasked_and_an_unknown_track_lists_the_others(tmp_path):
    (mine := tmp_path / "forest-large.parquet").write_text("mine")
    assert "--force" in run("suite --out", tmp_path).err
    assert "is a file" in run("suite --force --out", mine).err
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")
    with pytest.raises(gridproof.SettingsError, match="rockets-base"):
        gridproof.load_track("base")
