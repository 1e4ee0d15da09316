import json
import shutil
from collections import Counter
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

import gridproof
from gridproof import rockets
from gridproof.rockets.designer.compose import search
from gridproof.rockets.designer.compose.briefs import brief_of
from gridproof.rockets.designer.compose.sketch import Sketch
from gridproof.rockets.designer.compose.slots import name_of
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.review.marks import marks_of
from gridproof.rockets.designer.settings import DesignSettings
from tests.support import FIXTURES, forge, manifest_of, parts_of, rows_of, run

SMALL = "design rockets --size 6x5 --arrows 1-2 --seed 3"
SKETCH = """name: =Keep
+---+---+---+---+---+---+
| .   .   .   .   .   O |
+   +---+---+   +   +   +
| . | R   .   .   .   . |
+   +---+---+   +   +   +
| .   .   .   .   .   . |
+   +   +   +   +   +   +
| .   .   .   .   .   . |
+---+---+---+---+---+---+
"""


@pytest.fixture
def hasty(monkeypatch):
    """Searches in this process keep their first sound level, and give up early."""
    monkeypatch.setattr(search, "_POLISH", 0)
    monkeypatch.setattr(search, "_MOST_EFFORT", 300)
    monkeypatch.setattr(search, "_SETTLE", 100)


@pytest.fixture
def sample(tmp_path):
    for path in (FIXTURES / "rockets").glob("designed-1.jsonl*"):
        shutil.copy(path, tmp_path)
    return tmp_path / "designed-1.jsonl"


def test_any_number_of_workers_and_python_give_the_same_pack(tmp_path):
    out = tmp_path / "pack.jsonl"
    assert run(SMALL, "--count 2 --workers 2 --out", out).code == 0
    levels = rockets.design(2, size="6x5", arrows="1-2", seed=3, workers=1)
    assert [(one.level, one.solution) for one in levels] == [
        (one.level, one.solution) for one in gridproof.load(out)
    ]
    assert all(one.level.name in unescape(Path(f"{out}.svg").read_text()) for one in levels)


@pytest.mark.parametrize(
    ("suffix", "more"),
    [("jsonl", ""), ("csv", "--rules arcade --cats 1"), ("parquet", "--stock"), ("json", "")],
)
def test_a_pack_keeps_its_promises_by_the_plain_solver(tmp_path, hasty, suffix, more):
    out = tmp_path / f"pack.{suffix}"
    assert run(SMALL, more, "--count 2 --workers 1 --out", out).code == 0
    verdict = gridproof.verify(out, minimal="all")
    assert (verdict.faults, verdict.unsettled, verdict.proved_minimal) == ([], [], 2)
    level = min((one.level for one in gridproof.load(out)), key=lambda level: level.budget)
    plain = rockets.BFSSolver(timeout_ms=10**6, method="plain")
    solutions = set(plain.solve_all(level).solutions)
    assert 1 <= len(solutions) <= 3
    assert {len(one) for one in solutions} == {level.budget}
    for cat in level.cats:
        without = replace(level, cats=set(level.cats) - {cat})
        assert set(plain.solve_all(without).solutions) != solutions


def test_an_interrupted_pack_resumes_to_the_same_bytes(tmp_path, hasty, monkeypatch):
    whole, resumed = tmp_path / "whole.jsonl", tmp_path / "resumed.jsonl"
    run(SMALL, "--count 3 --workers 1 --out", whole)
    searches, finish = [], search.Search.run

    def interrupted(self):
        searches.append(self)
        if len(searches) == 2:
            raise KeyboardInterrupt
        return finish(self)

    monkeypatch.setattr(search.Search, "run", interrupted)
    assert "--resume" in run(SMALL, "--count 3 --workers 1 --out", resumed).err
    assert run(SMALL, "--count 3 --workers 1 --resume --out", resumed).code == 0
    assert resumed.read_bytes() == whole.read_bytes()
    assert len(searches) == manifest_of(whole)["seeds_tried"] + 1
    assert not parts_of(resumed).exists()


def test_completions_differ_and_keep_all_of_the_sketch(tmp_path, hasty):
    sketch, out = tmp_path / "sketch.txt", tmp_path / "pack.csv"
    sketch.write_text(SKETCH.replace("\n", "\r\n"), encoding="utf-16")
    result = run("design rockets --arrows 2 --count 3 --workers 1 --from", sketch, "--out", out)
    assert result.code == 0, result.err
    layouts = {marks_of(one.level) for one in gridproof.load(out)}
    assert len(layouts) == 3
    assert all(Sketch.of(SKETCH).marks < layout for layout in layouts)
    assert gridproof.verify(out).faults == []
    assert ",=" not in out.read_text()


def test_a_search_that_runs_out_says_why_and_keeps_its_levels(tmp_path, hasty, monkeypatch):
    monkeypatch.setattr("gridproof.rockets.designer.packs._DIAGNOSIS_EFFORT", 50)
    monkeypatch.setattr(search, "_MOST_EFFORT", 30)
    sketch, out = tmp_path / "sketch.txt", tmp_path / "pack.jsonl"
    sketch.write_text("""
        +---+---+---+---+
        |M>   .   O   . |
        +   +   +   +   +
        | .   R   .   . |
        +---+---+---+---+
    """)
    command = "design rockets --arrows 1-2 --count 50 --patience 2 --workers 1 --from"
    result = run(command, sketch, "--out", out)
    assert result.code == 1
    assert f"made {len(rows_of(out))} of 50 levels" in result.err
    assert rows_of(out)
    assert gridproof.verify(out).ok
    with pytest.raises(gridproof.BuildError, match=r"with (fewer than )?8 arrows") as caught:
        rockets.design(sketch=Sketch.of(sketch).document() | {"width": 16}, arrows=8, cats=0)
    assert caught.value.levels == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": "3x3"}, "--size must lie between 4 and 20"),
        ({"size": "4x4", "arrows": 6}, "4x4 has 16 tiles, but the designer needs 24"),
        ({"idea": "break", "cats": 0}, "--idea break needs --cats of 1 or more, not 0"),
        ({"idea": "launch", "rules": "arcade"}, "needs standard rules"),
        ({"idea": "fly"}, "--idea takes break or"),
        ({"size": "4x4", "gaps": 9}, "room for 8 gaps"),
        ({"like": SKETCH}, "--like takes a level with a mouse"),
        ({"like": SKETCH, "sketch": SKETCH}, "leave --from and --theme out"),
        ({"sketch": SKETCH, "holes": 0}, "the sketch has 1 hole"),
        ({"arrows": 0}, "--arrows must lie between 1 and 8"),
        ({"theme": "moon"}, "--theme takes lanes or"),
        ({"sketch": SKETCH, "size": "12x9"}, "the sketch is 6x4"),
        ({"sketch": SKETCH.replace(" O |", "M>O|")}, r"mouse at \[5, 0\] starts in a hole"),
        ({"sketch": SKETCH.replace(" R   .", " R  C>"), "cats": 0}, "the sketch has 1 cat"),
        ({"sketch": SKETCH.replace(" R   .   .", "M>   O   R")}, "is shut in"),
        ({"sketch": 7}, "a sketch is a level"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_cause(options, cause):
    with pytest.raises(gridproof.GridproofError, match=cause):
        rockets.design(**options)


def test_names_never_repeat_in_a_pack_and_seldom_across_seeds():
    ours, theirs = (
        {name_of(DesignSettings.of({"seed": seed}), slot, "lanes") for slot in range(count)}
        for seed, count in ((0, 1500), (1, 60))
    )
    assert len(ours) == 1500
    assert len(theirs & {name_of(DesignSettings.of({}), slot, "lanes") for slot in range(60)}) < 4


@pytest.mark.parametrize("seed", range(3))
def test_a_default_pack_sets_out_to_be_varied(seed):
    briefs = [brief_of(DesignSettings.of({"seed": seed}), slot) for slot in range(60)]
    ideas = Counter(brief.idea for brief in briefs)
    assert (len(ideas) >= 20, max(ideas.values()) <= 4) == (True, True)
    assert sum(brief.counts["mice"].high == 1 for brief in briefs) >= 6
    assert sum(brief.counts["mice"].low >= 20 for brief in briefs) >= 6
    assert sum(brief.counts["cats"].low >= 6 for brief in briefs) >= 6
    assert {brief.size for brief in briefs} > {(12, 9)}


def test_a_level_has_the_idea_and_counts_that_were_asked_for(tmp_path, hasty):
    out, wish = tmp_path / "pack.jsonl", "--idea wrap --mice 2 --holes 1-4 --unique"
    assert run(SMALL, wish, "--count 1 --workers 1 --out", out).code == 0
    (row,) = rows_of(out)
    assert (len(row["mice"]), bool(row["gaps"]), row["solution_count"]) == (2, True, 1)
    assert 1 <= len(row["holes"]) <= 4
    assert not rockets.replay(replace(rockets.read(row).level, gaps=()), row["solution"]).won
    assert gridproof.verify(out).ok
    forge(out, [row], idea="break", mice="3")
    assert "--mice" in (faults := " ".join(gridproof.verify(out).faults))
    assert "--idea" in faults


def test_variations_move_things_and_have_solutions_of_their_own(tmp_path, hasty):
    original, out = FIXTURES / "rockets" / "side-door.txt", tmp_path / "pack.jsonl"
    assert run("design rockets --count 3 --workers 1 --like", original, "--out", out).code == 0
    level, variations = next(iter(gridproof.load(original))).level, list(gridproof.load(out))
    assert len({one.solution for one in variations}) == 3
    assert any(marks_of(level) - marks_of(one.level) for one in variations)
    assert gridproof.verify(out).ok


def test_the_list_needs_no_other_option():
    listed = run("design rockets --list").out
    assert all(f"  {name} " in listed for name in (*IDEAS, *THEMES))


def test_a_stored_pack_verifies_with_or_without_its_manifest(sample):
    assert gridproof.verify(sample).ok
    Path(f"{sample}.manifest.json").unlink()
    verdict = gridproof.verify(sample)
    assert (verdict.faults, verdict.unsettled) == ([], [])


def faults_with(sample, rows):
    forge(sample, rows)
    return " ".join(gridproof.verify(sample).faults)


def test_a_false_idea_order_or_request_is_found_out(sample):
    rows = rows_of(sample)
    assert "easier than the row before it" in faults_with(sample, rows[::-1])
    catless = next(row for row in rows if not row["cats"])
    assert "its idea" in faults_with(sample, [catless | {"idea": IDEAS["break"].sentence}])
    assert "1 arrow to spare" in faults_with(sample, [catless | {"arrows": catless["length"] + 1}])
    forge(sample, rows, arrows="5-6")
    assert "the manifest's --arrows" in faults_with(sample, rows)


def test_an_idle_cat_a_missing_catch_and_a_crowd_of_solutions_are_found_out(tmp_path):
    def faults(drawing, designer=1):
        puzzle = rockets.read_drawing(drawing)
        claims = {"designer": designer, "theme": "lanes", "idea": IDEAS["home"].sentence}
        document = rockets.write(puzzle.level, puzzle.solution) | claims
        path = tmp_path / "one.json"
        path.write_text(json.dumps(document | {"rating": rockets.rate(puzzle.level)}))
        return [fault.split(": ", 1)[1] for fault in gridproof.verify(path).faults]

    caged = """
        arrows: 1
        +---+---+---+---+
        |M>   v   . |C^ |
        +---+   +---+   +
        | .   R   . | . |
        +---+---+---+---+
    """
    assert faults(caged) == ["the cat at [3, 0] changes nothing"]
    assert "it has no catch: the short way wins" in faults(caged, designer=2)
    assert faults("""
        arrows: 1
        +---+---+---+
        |M>   v   . |
        +   +   +   +
        | .   R   . |
        +   +   +   +
        | .   .   . |
        +---+---+---+
    """) == ["it has more than 3 shortest solutions"]


def test_a_pack_holds_no_near_copy_and_enough_cats(sample):
    judge = gridproof.games.game_named("rockets").designer().rows.judge
    catless = next(one.level for one in gridproof.load(sample) if not one.level.cats)
    admit = judge(DesignSettings.of({}), 3)
    assert admit(catless) is None
    assert admit(rockets.rotated(catless, 2)) == f"a near copy of {catless.name}"
    assert "near copy" in admit(replace(catless, walls=(), holes=()))
    assert "have cats" in admit(rockets.Level(5, 4, mice=[(0, 0, "east")], rockets=[(2, 2)]))
