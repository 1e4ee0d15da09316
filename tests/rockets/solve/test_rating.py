import json
from collections import Counter
from dataclasses import replace
from math import log2

import gridproof
from gridproof import learn, rockets
from tests.support import generate, run

SIDE_DOOR = rockets.read_drawing("""
    +---+---+---+---+
    |M>   .   O   . |
    +   +   +   +   +
      .   . | R   .
    +---+---+---+---+
    |C>   .   .   . |
    +---+---+---+---+
""").level


def test_the_rating_is_the_manuals_formula():
    every = rockets.BFSSolver(method="plain").solve_all(SIDE_DOOR)
    assert (every.length, every.solutions_complete) == (1, True)
    # The mouse could walk south, west through the gap, and west again.
    assert rockets.rate(SIDE_DOOR) == round(1 + log2(1 + 3) / 2 - log2(every.solution_count) / 4, 2)


def test_cats_that_cost_an_arrow_add_one_and_a_turned_board_is_rated_the_same(tmp_path):
    gridproof.generate("rockets", 20, tmp_path / "a.jsonl", preset="cats", rate=True)
    for line in (tmp_path / "a.jsonl").read_text().splitlines():
        row, level = json.loads(line), rockets.loads(line).level
        assert row["rating"] == rockets.rate(level) == rockets.rate(rockets.rotated(level))
        assert row["rating"] >= row["length"] + 1 + log2(35 / 16) - 1


def test_a_level_with_no_win_has_no_rating_and_a_free_one_is_rated_nought():
    assert rockets.rate(replace(SIDE_DOOR, arrows=0)) is None
    assert rockets.rate(replace(SIDE_DOOR, holes=(), rockets=[(2, 0)])) == 0


def test_a_corpus_is_balanced_and_taught_by_rating(tmp_path):
    corpus = generate(tmp_path / "a.jsonl", 60, "--rate --balance-by rating")
    shares = Counter(int(json.loads(line)["rating"]) for line in corpus.read_text().splitlines())
    assert len(shares) > 2
    assert max(shares.values()) - min(shares.values()) <= 1
    loader = learn.Loader(corpus, "all")
    assert len(learn.Curriculum(loader, 4, by="rating").tiers) > 2


def test_a_false_rating_is_a_fault(tmp_path):
    corpus = generate(tmp_path / "a.jsonl", 1, "--rate")
    assert gridproof.verify(corpus).ok
    (tmp_path / "b.jsonl").write_text(json.dumps(json.loads(corpus.read_text()) | {"rating": 9.5}))
    assert "rating is 9.5 but should be" in run("verify", tmp_path / "b.jsonl").out
