"""Fair levels, which the hints win, and the preset that uses them."""

import hashlib
import json

import pytest

from gridproof import BuildError, SettingsError, dungeon
from gridproof.core.puzzle import Puzzle
from gridproof.dungeon import BoardBuilder, Settings
from gridproof.dungeon.game import GAME
from gridproof.dungeon.solve.hints import hinted_line
from tests.support import FIXTURES, manifest_of, run

CORPUS = FIXTURES / "dungeon" / "corpus-fair-1.jsonl"


def rows_of(corpus):
    return [json.loads(line) for line in corpus.read_text().splitlines()]


@pytest.mark.parametrize(
    ("heroes", "tiles", "seed", "digest"),
    [
        ("quinn", 12, 0, "18e33ed1ce49c2f6"),
        ("maud", 13, 1, "853e2b40f659fdf5"),
        ("sable,orrin", 16, 2, "78d5f3eba85870e0"),
        ("pike,quinn,maud", 20, 3, "d74029d4698fee60"),
        ("orrin,pike,maud,quinn,sable", 40, 1, "690f3f9177b47e01"),
    ],
)
def test_the_moves_of_version_1_of_the_hints_never_change(heroes, tiles, seed, digest):
    level = BoardBuilder(Settings(heroes=heroes, tiles=tiles, difficulty="easy")).deal(seed)
    moves = [dungeon.write_move(move) for move, _ in hinted_line(dungeon.start(level))]
    assert hashlib.sha256(json.dumps(moves).encode()).hexdigest()[:16] == digest


def test_the_seeds_that_are_fair_never_change():
    block = GAME.rows.build_block(Settings(difficulty="hard", fair=True), 0, 16)
    assert [seed for seed, outcome in enumerate(block.outcomes) if outcome] == [8, 13]


def test_a_long_deck_is_played_only_if_the_quick_player_comes_near_a_win():
    class PlayedError(Exception):
        pass

    def stop(state):
        raise PlayedError

    builder = BoardBuilder(Settings(heroes=5, tiles=40, difficulty="hard", fair=True))
    for seed in range(12):
        with pytest.raises(BuildError if seed in (0, 5, 7, 8, 9, 11) else PlayedError):
            builder.prove(seed, watch=stop)


def test_a_seed_that_only_the_planner_wins_is_not_fair():
    options = {"heroes": 3, "tiles": 20, "difficulty": "hard"}
    level = BoardBuilder(Settings(**options, fair=False)).build(0)
    plan = dungeon.Solver().solve(level)
    assert (dungeon.replay(level, plan.solution).won, plan.fair) == (True, False)
    with pytest.raises(BuildError, match="the hints found no win for seed 0"):
        BoardBuilder(Settings(**options)).build(0)


@pytest.mark.parametrize("scenario", ["expedition", "first-steps"])
def test_by_default_no_solution_has_seen_the_deck(scenario):
    proved = BoardBuilder(Settings(scenario=scenario)).prove(0)
    hinted = tuple(move for move, _ in hinted_line(dungeon.start(proved.level)))
    assert proved.plan.solution == dungeon.Solver().solve(proved.level).solution == hinted
    found = GAME.source.solve(proved.level, 1000).fields
    assert (found["solution"], found["fair"]) == (list(map(dungeon.write_move, hinted)), True)


def test_a_fair_corpus_is_made_again_as_it_was_stored(tmp_path):
    corpus = tmp_path / "fair.jsonl"
    assert run("generate dungeon --count 2 --workers 1 --out", corpus).code == 0
    for row, stored in zip(rows_of(corpus), rows_of(CORPUS), strict=True):
        assert stored.items() <= row.items()
    assert manifest_of(corpus)["settings"]["fair"] == rows_of(corpus)[0]["fair"] == 1
    assert run("verify --workers 1", CORPUS).code == 0


def test_a_false_claim_is_found_in_a_row_alone_and_in_the_settings_alone(tmp_path):
    proved = BoardBuilder(Settings(fair=False)).prove(0)
    document = dungeon.write(proved.level, proved.plan.solution)
    corpus = tmp_path / "claimed.jsonl"
    for claim, fault in [(1, "it is claimed fair, but"), (2, "only version 1"), (0, None)]:
        corpus.write_text(json.dumps(document | {"fair": claim}))
        result = run("verify --workers 1", corpus)
        assert result.code == (fault is not None)
        assert fault is None or fault in result.out + result.err
    puzzle = Puzzle(proved.level, proved.plan.solution)
    [found] = GAME.rows.check_row({}, puzzle, Settings(fair=True))
    assert found.startswith("it is claimed fair, but solution[")


def test_a_fairness_that_does_not_exist_is_refused():
    with pytest.raises(SettingsError, match="--fair is true or false, not 2"):
        Settings(fair=2)


def test_an_assorted_party_is_drawn_from_all_five_unless_it_is_named():
    builder = BoardBuilder(Settings(heroes=2, assorted=True))
    assert builder.deal(0).heroes == ("sable", "pike")
    assert len({builder.deal(seed).heroes for seed in range(200)}) == 5 * 4
    assert BoardBuilder(Settings(heroes="maud", assorted=True)).deal(0).heroes == ("maud",)


def test_a_varied_pack_is_fair_and_rises_with_its_labels(tmp_path):
    pack = tmp_path / "pack.jsonl"
    words = "pack dungeon --preset varied --count 4 --candidates 5 --workers 1 --out"
    assert run(words, pack).code == 0
    rows = rows_of(pack)
    grades = [GAME.source.labels.index(row["label"]) for row in rows]
    assert grades == sorted(grades) != grades[::-1]
    assert {row["fair"] for row in rows} == {1}
    assert len({tuple(row["heroes"]) for row in rows}) == 4
    assert len({row["deck_size"] for row in rows}) > 1
