"""The quick way through `verify` passes what is sound, and leaves every forgery to the slow one."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import gridproof
from gridproof import rockets
from gridproof.core.constants import KEPT
from gridproof.corpus.check import rebuilt
from gridproof.corpus.manifest import read_manifest
from gridproof.corpus.read.entries import found_records
from gridproof.rockets.build.candidates import Candidates
from gridproof.rockets.solve.fast import arrow_of

ROWS = 60


@pytest.fixture(autouse=True)
def hardly_any_sample(monkeypatch):
    monkeypatch.setattr(rebuilt, "SAMPLE_ONE_IN", 2**40)
    monkeypatch.setattr(rebuilt, "LEAST_SAMPLE", 2**-40)


def made(path, **settings):
    gridproof.generate("rockets", ROWS, path, preset="small", start_seed=1, workers=1, **settings)
    return path


def passed(path):
    manifest = read_manifest(path)
    return set(rebuilt.rebuilt_rows(manifest, manifest.game_settings(), [*found_records(path)]))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("a.csv", {}),
        ("a.jsonl", {"stock": True, "rules": "arcade", "gaps": 2}),
        ("a.jsonl", {"flat": True}),
        ("a.parquet", {"all_solutions": True, "rate": True}),
    ],
)
def test_sound_rows_pass_and_only_they(tmp_path, name, settings):
    path = made(tmp_path / name, **settings)
    assert passed(path) == set(range(ROWS))
    assert gridproof.verify(path, workers=1).ok
    if path.suffix != ".parquet":
        path.write_text(path.read_text().replace("north", "south", 1))
        assert len(passed(path)) == ROWS - 1


def test_a_change_to_any_column_sends_its_row_the_slow_way(tmp_path):
    table = pq.read_table(path := made(tmp_path / "a.parquet", all_solutions=True, rate=True))
    rows = table.to_pylist()
    for row, (name, value) in zip(rows, rows[-1].items(), strict=False):
        if name != "seed":
            row[name] = not row[name] if value is True else row[name] + value
    rows[0]["seed"] = rows[1]["seed"]
    pq.write_table(pa.Table.from_pylist(rows, table.schema), path)
    unchanged = {place for place, row in enumerate(table.to_pylist()) if row == rows[place]}
    assert passed(path) == unchanged
    assert len(unchanged) <= ROWS - 20


@pytest.mark.parametrize("rules", ["standard", "arcade"])
def test_the_checker_confirms_just_the_solutions_that_win_by_the_rules(rules):
    settings = rockets.Settings((4, 6), 5, (0, 9), 2, 1, (0, 3), 1, (0, 2), 2, rules, min_arrows=2)
    kept = Candidates(settings, np.arange(3000))
    kept.solution[::2, 0] ^= 1
    kept.solution[::7, 1] = kept.solution[::7, 0]
    seeds, builder = np.flatnonzero(kept.outcomes == KEPT), rockets.BoardBuilder(settings)

    def wins(seed, codes):
        try:
            return rockets.replay(builder.deal(seed), map(arrow_of, codes)).won
        except gridproof.IllegalMoveError:
            return False

    expected = list(map(wins, seeds.tolist(), kept.solution.tolist()))
    kept.confirm()
    assert (kept.outcomes[seeds] == KEPT).tolist() == expected
    assert 100 < sum(expected) < len(expected) - 100
