import pytest

import gridproof
from tests.learn.support import everything, write_lines

pytestmark = pytest.mark.filterwarnings("ignore:.*--all-solutions")


def test_a_chord_in_a_solution_becomes_its_digs(tmp_path):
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


def test_version_1s_target_is_every_provably_safe_cell_or_else_the_stored_guess(tmp_path):
    # . . E    The start shows 1, and there is one trap in all. So every cell
    # * . .    that the start does not touch is safe.
    # S . .
    level = {"format": "gridproof/1", "game": "forest", "rows": ["..E", "*..", "S.."]}
    proved = level | {"solution": [[2, 2], ["exit"]]}
    guessed = level | {"rows": ["*E", "S."], "solution": [[1, 1], ["exit"]]}
    samples = everything(write_lines(tmp_path / "a.jsonl", proved, guessed), side=3, env_version=1)
    targets = zip(samples.row, samples.target, strict=True)
    found = sorted((row, target.nonzero()[0].tolist()) for row, target in targets)
    assert found == [(0, [0, 1, 5, 8]), (0, [2]), (1, [1]), (1, [4])]


def test_where_the_count_gives_up_the_simple_deductions_are_still_targets(corpus_of, monkeypatch):
    def marked():
        return everything(corpus_of("forest"), env_version=1).target

    every, stored = marked(), everything(corpus_of("forest")).target
    monkeypatch.setattr("gridproof.forest.learning.targets.DEFAULT_TIMEOUT_MS", 0)
    simple = marked()
    assert not (simple & ~every).any()
    assert stored.sum() < simple.sum() < every.sum()
