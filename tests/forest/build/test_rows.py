import json
from collections import defaultdict
from dataclasses import replace

import pytest

from gridproof import forest
from gridproof.core.documents import dump_json
from gridproof.core.puzzle import Puzzle
from gridproof.forest import BoardBuilder, Level, Move, Settings, Solver
from gridproof.forest.game import GAME
from tests.forest.play import level
from tests.support import FIXTURES, run

PAIR = level(".*. ... S..")


def faults(board, chain, **row):
    return list(GAME.rows.check_row(row, Puzzle(board, tuple(chain)), None))


@pytest.mark.parametrize(
    "settings",
    [Settings(level="1-70"), Settings(width="3-14", height="3-12", traps=2, classic=True)],
)
def test_kernels_write_what_python_would(settings):
    block = GAME.rows.build_block(settings, 10, 40)
    texts = zip(
        block.columns["level"].to_pylist(), block.columns["solution"].to_pylist(), strict=True
    )
    assert not block.outcomes.any()
    for index, (board_text, chain_text) in enumerate(texts):
        board = BoardBuilder(settings).build(10 + index)
        chain = forest.read(json.loads(board_text) | {"solution": json.loads(chain_text)}).solution
        assert board_text == dump_json(forest.write(board))
        assert chain_text == dump_json(forest.write(board, chain)["solution"])
        assert block.digests[index] == GAME.source.digest(board)
        assert block.columns["length"][index] == len(chain)
        assert faults(board, chain, tier=block.columns["tier"][index]) == []


def test_a_seed_without_a_board_leaves_no_trace_in_its_block():
    settings = Settings(width="3-4", height=3, traps=1)
    block = GAME.rows.build_block(settings, 0, 4)
    kept = [seed for seed in range(4) if block.outcomes[seed] == 0]
    assert 0 < len(kept) < 4
    assert [json.loads(text) for text in block.columns["level"].to_pylist()] == [
        forest.write(BoardBuilder(settings).build(seed)) for seed in kept
    ]


def test_the_digest_covers_the_size_and_the_places_of_the_traps_and_nothing_else():
    rows = ("..*E", "#$..", "S...")
    images = [
        rows,
        rows[::-1],
        [row[::-1] for row in rows],
        list(map("".join, zip(*rows, strict=True))),
    ]
    alike = [
        "..!E #$.. S...",
        "S.*. .... ....",
        "G.*E .#.. S..D room: S.*",
        "M.*. D..E ...S room: S*",
    ]
    assert len({GAME.source.digest(one) for one in (*map(Level, images), *map(level, alike))}) == 1
    others = ["..*E #$.. S...", ".**E #$.. S...", "...E #$*. S...", "..*E #$.. S... ...."]
    assert len({GAME.source.digest(level(drawing)) for drawing in others}) == len(others)
    assert GAME.source.digest(Level(rows)) == 753704672150857953


def test_no_layout_of_traps_lies_in_two_splits():
    block = GAME.rows.build_block(Settings(level="1-5"), 0, 3000)
    digests = defaultdict(list)
    for text, digest in zip(block.columns["level"].to_pylist(), block.digests, strict=True):
        digests[forest.loads(text).level.traps].append(digest)
    assert len(digests) < 2500
    assert all(len(set(found)) == 1 for found in digests.values())


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (Move("dig", (0, 0)), "is not a deduction"),
        (Move("dig", (0, 0), 1, ((0, 1),)), "does not follow from its clues"),
        (Move("dig", (0, 0), 2, ((0, 1), (1, 1))), "does not follow from its clues"),
        (Move("flag", (0, 0), 2, ((2, 1), (1, 1))), "does not follow from its clues"),
        (Move("dig", (0, 0), 1, ((2, 1), (1, 1))), "must name one open number"),
        (Move("dig", (0, 0), 2, ((2, 0), (1, 1))), "must name two open numbers"),
        (Move("dig", (0, 2), 1, ((0, 1),)), "not hidden"),
    ],
)
def test_a_step_that_does_not_follow_is_a_fault_even_if_it_is_lucky(step, fault):
    assert fault in faults(PAIR, [step])[0]


def test_a_lucky_guess_cannot_pass_as_tier_three():
    found = faults(level("*. .. S."), [Move("dig", (1, 0), 3)])
    assert found == ["solution[0]: dig [1, 0] is a guess", "the level is not proved: needs_guess"]


def test_an_overstated_tier_is_a_fault():
    chain = [replace(step, tier=3, clues=()) for step in Solver().solve(PAIR).solution]
    assert "the level is of tier 2" in faults(PAIR, chain)[0]
    assert faults(PAIR, chain, label="hard")[1] == "label is 'hard' but should be 'medium'"
    assert "easier" in next(GAME.rows.reprove({}, Puzzle(PAIR, tuple(chain)), None))


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_a_corpus_of_every_band_verifies_and_replays(tmp_path, suffix):
    corpus = tmp_path / f"forest.{suffix}"
    assert run("generate forest --level 1-70 --count 20 --out", corpus).code == 0
    assert run("verify", corpus).code == 0
    assert [found["outcome"] for found in run("replay --json", corpus).objects] == ["won"] * 20


def test_a_corpus_from_the_first_release_still_verifies():
    assert run("verify", FIXTURES / "forest" / "corpus-1.csv").code == 0


def test_a_game_id_is_solved_straight_from_the_command_line():
    result = run("solve --json 3x3:0,2,u400")
    assert (result.code, result.objects[0]["status"], result.objects[0]["tier"]) == (0, "solved", 2)


def test_a_level_that_needs_a_guess_shows_where(tmp_path):
    (tmp_path / "coin.txt").write_text("*.\n..\nS.")
    result = run("solve --json", tmp_path / "coin.txt")
    assert (result.code, result.objects[0]["stalled_at"]) == (1, ["??", "11", "00"])


def test_hint_answers_with_cells_chances_and_a_reason(tmp_path):
    (tmp_path / "seen.txt").write_text("traps: 2\n????\n11#E")
    (answer,) = run("hint --json", tmp_path / "seen.txt").objects
    assert (answer["safe"], answer["traps"]) == ([[2, 0]], [[3, 0]])
    assert answer["probability"] == [[0.5, 0.5, 0, 1], [None] * 4]
    assert answer["explanation"].startswith("[2, 0] is safe")


def test_a_drawing_shows_numbers_and_the_tier_of_each_step():
    assert GAME.rules.draw(PAIR, Solver().solve(PAIR).solution).splitlines()[:4] == [
        "3x3 classic, 1 trap",
        "1 * 1    1 1 2",
        "1 1 1    . . .",
        "S . .    . . .",
    ]
