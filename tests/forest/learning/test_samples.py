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
