"""Builder 2, whose exit takes a step of the level's tier, and the preset that uses it."""

import hashlib
import json

import pytest

from gridproof import LevelError, forest
from gridproof.core.puzzle import Puzzle
from gridproof.forest import BoardBuilder, Settings, Solver, campaign
from gridproof.forest.game import GAME
from gridproof.forest.solve.proof import closure, is_won_by
from tests.forest import oracle
from tests.forest.build.test_builder import assert_guarantee
from tests.forest.play import level, play
from tests.support import FIXTURES, manifest_of, run

VARIED = {"width": "5-14", "height": "5-10", "assorted": True}
CASES = [
    *({"level": number} for number in (1, 4, 9, 15, 25, 35, 70)),
    {"width": 16, "height": 12, "min_tier": 3},
    {"width": 20, "height": 12, "traps": 20, "min_tier": 2, "max_tier": 2},
    VARIED,
]


def build(seed, builder=2, **settings):
    return BoardBuilder(Settings(builder=builder, **settings)).build(seed)


def opened_by_sat(rows, tier):
    """What one number, or two, can open. The SAT oracle judges each of them on its own."""
    traps, ground = oracle.cells_of(rows, "*!"), oracle.cells_of(rows, "S.$MGD")
    opened, hidden = oracle.cells_of(rows, "S"), (ground | traps) - oracle.cells_of(rows, "S")
    while True:
        areas = {cell: area for cell in opened if (area := oracle.around(cell) & hidden)}
        groups = {frozenset((a, b)) for a in areas for b in areas if areas[a] & areas[b]}
        decided = set()
        for group in (group for group in groups if len(group) <= tier):
            area = set().union(*(areas[cell] for cell in group))
            numbers = {cell: len(areas[cell] & traps) for cell in group}
            decided = decided.union(*oracle.forced(area, numbers, None))
        if not decided:
            return opened
        opened, hidden = opened | (decided - traps), hidden - decided


@pytest.mark.parametrize("tier", [1, 2])
def test_the_closure_is_all_that_the_sat_oracle_finds(tier):
    for seed in range(2):
        board = build(seed, builder=1, level=15)
        assert closure(board, tier).opened == opened_by_sat(board.rows, tier)


def test_a_hard_corner_does_not_guard_an_exit_beside_the_opening():
    board = level(".*.## ...## S...E")
    assert Solver().solve(board).tier == 2
    assert is_won_by(board, 0)
    classic = level(".*. ... S..")
    assert [is_won_by(classic, tier) for tier in (0, 1, 2)] == [False, False, True]


@pytest.mark.parametrize("settings", CASES)
def test_the_exit_takes_a_step_of_the_tier_and_the_old_guarantees_hold(settings):
    for seed in range(12):
        board, recipe = build(seed, **settings), Settings(**settings).recipe(seed)
        tier = Solver().solve(board).tier
        assert recipe.min_tier <= tier <= recipe.max_tier
        assert len(board.traps) == recipe.traps
        assert not is_won_by(board, tier - 1)
        if seed == 0 and board.width * board.height <= 100:  # The oracle is slow on more.
            assert_guarantee(board)


def test_a_classic_board_is_won_by_clearing_it_so_both_builders_agree():
    settings = {"classic": True, "min_tier": 3}
    assert all(build(seed, **settings) == build(seed, 1, **settings) for seed in range(10))


def test_no_seed_ever_changes_its_board():
    boards = [build(seed, **settings) for settings in CASES for seed in (0, 1, 2, 2**32 - 1)]
    text = "\n".join(map(str, boards))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "df3af7a549f5ab50"


def test_verify_finds_an_unguarded_exit_only_where_builder_2_is_claimed():
    boards = (build(seed, builder=1, level=35) for seed in range(20))
    board = next(board for board in boards if is_won_by(board, 2))
    puzzle = Puzzle(board, Solver().solve(board).solution)
    assert list(GAME.rows.check_row({}, puzzle, Settings(level=35, builder=1))) == []
    assert list(GAME.rows.check_row({}, puzzle, None)) == []
    assert list(GAME.rows.check_row({}, puzzle, Settings(level=35))) == [
        "it can be won with no step of tier 3, which builder 2 rules out"
    ]


def test_a_stored_corpus_of_builder_2_still_verifies():
    corpus = FIXTURES / "forest" / "corpus-builder-2.csv"
    assert manifest_of(corpus)["versions"]["builder"] == 2
    assert run("verify", corpus).code == 0


def test_a_saved_campaign_goes_on_with_its_builder():
    saved = json.loads((FIXTURES / "forest" / "run-2.json").read_text())
    loaded = forest.load_run(saved)
    assert forest.save_run(loaded) == saved
    while loaded.status == "playing":
        loaded, _ = campaign.apply(loaded, forest.hint(campaign.view(loaded)).move)
    after, _ = play(loaded, "next")
    assert after.state.level == build(loaded.seed, level=35) != build(loaded.seed, 1, level=35)
    assert campaign.start(loaded.seed, 35, builder=1).state.level == build(loaded.seed, 1, level=35)
    with pytest.raises(LevelError, match="builder: missing"):
        forest.load_run({key: saved[key] for key in saved if key != "builder"})


def test_a_varied_pack_rises_with_its_labels_and_differs_in_size_and_features(tmp_path):
    pack = tmp_path / "pack.jsonl"
    assert run("pack forest --preset varied --count 12 --out", pack).code == 0
    rows = [json.loads(line) for line in pack.read_text().splitlines()]
    assert [row["label"] for row in rows] == ["easy"] * 4 + ["medium"] * 4 + ["hard"] * 4
    assert len({(row["width"], row["height"]) for row in rows}) >= 9
    for tile in "#!MGD":
        assert 0 < sum(tile in "".join(row["rows"]) for row in rows) < len(rows)
    assert run("verify --workers 1", pack).code == 0
