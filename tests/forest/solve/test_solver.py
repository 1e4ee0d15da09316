import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof import LevelError, forest
from gridproof.core.random import Random
from gridproof.forest import Level, Position, Solver, analyse
from gridproof.forest.position import position_of
from gridproof.forest.solve import proof
from tests.forest import oracle
from tests.forest.play import level, position


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def random_level(seed):
    """A board with no guarantee at all, sometimes with obstacles, and a start anywhere."""
    random = Random(seed)
    width, height = random.between(2, 8), random.between(2, 8)
    tiles = "S" + "*" * random.between(0, width * height // 5) + "#" * random.below(3)
    cells = "".join(random.shuffled(tiles.ljust(width * height, ".")))
    return Level([cells[y * width : (y + 1) * width] for y in range(height)])


def scattered(seed, side, traps, shown):
    """A position whose numbers lie anywhere, which tangles them more than play does."""
    random = Random(seed)
    cells = random.shuffled((x, y) for x in range(side) for y in range(side))
    mines = set(cells[:traps])
    view = [["?"] * side for _ in range(side)]
    for x, y in cells[traps : traps + shown]:
        view[y][x] = str(len(oracle.around((x, y)) & mines))
    return Position(["".join(row) for row in view], traps)


def test_all_known_verdicts_and_tiers_match(shared_data):
    boards = lines(shared_data / "forest" / "verdicts.jsonl")
    results = [Solver().solve(forest.read(board).level) for board in boards]
    assert len(boards) == 1000
    assert [{"status": r.status, "tier": r.tier} for r in results] == [
        board["expected"] for board in boards
    ]


def test_all_known_probabilities_match(shared_data):
    positions = lines(shared_data / "forest" / "probabilities.jsonl")
    assert len(positions) == 140
    for document in positions:
        found = analyse(forest.read_position(document)).probability
        for row, expected in zip(found, document["expected"]["probability"], strict=True):
            assert list(row) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("drawing", "status", "tier"),
    [
        ("S.*", "solved", 1),
        ("..*. .... S...", "solved", 1),
        (".*. ... S..", "solved", 2),
        ("S.*.", "solved", 3),
        ("*. .. S.", "needs_guess", None),
        ("S.*E", "no_path", None),
        ("..#E S..#", "no_path", None),
        ("S.D room: *. .. S.", "needs_guess", None),
        ("S.DE room: .*. ... S..", "solved", 2),
    ],
)
def test_verdicts(drawing, status, tier):
    result = Solver().solve(level(drawing))
    assert (result.status, result.tier) == (status, tier)
    assert result.solution is None or forest.replay(level(drawing), result.solution).won


def test_the_solver_agrees_with_the_sat_oracle_and_the_plain_solver():
    verdicts = set()
    for seed in range(400):
        board = random_level(seed)
        result = Solver().solve(board)
        assert (result.status == "solved") == oracle.needs_no_guess(board.rows), board
        if result.solution is not None:
            assert proof.chain_fault(board, result.solution) is None
            assert result.tier == next((t for t in (1, 2) if proof.is_solved_by(board, t)), 3)
        verdicts.add(result.tier)
    assert verdicts == {None, 1, 2, 3}


def test_where_the_short_cut_stalls_the_exact_count_finds_nothing_either():
    stalls = 0
    for seed in range(150):
        cells = "".join(Random(seed).shuffled("*" * 60 + "." * 180))
        board = Level(
            [*(cells[y * 16 : y * 16 + 16] for y in range(15)), "." * 16, "S".ljust(16, ".")]
        )
        result = Solver().solve(board)
        assert proof.chain_fault(board, result.steps) in (None, proof.UNFINISHED)
        if result.status == "needs_guess":
            stalls += 1
            assert not analyse(position_of(forest.replay(board, result.steps).state.board)).safe
    assert stalls > 50


def test_probabilities_are_those_of_counting_every_arrangement():
    for seed in range(40):
        seen = scattered(seed, side=4, traps=4, shown=seed % 6)
        hidden, numbers = seen.find("?"), seen.find("012345678")
        fitting = [
            traps
            for traps in map(set, combinations(hidden, seen.traps))
            if all(len(oracle.around(clue) & traps) == int(seen.at(clue)) for clue in numbers)
        ]
        chances = analyse(seen).probability
        for x, y in hidden:
            share = Fraction(sum((x, y) in traps for traps in fitting), len(fitting))
            assert chances[y][x] == pytest.approx(float(share), abs=1e-12)


def test_tangled_positions_agree_with_the_sat_oracle():
    for seed in range(25):
        seen = scattered(seed, side=9, traps=20, shown=12 + seed)
        found = analyse(seen)
        assert (set(found.safe), set(found.traps)) == oracle.forced_in_view(seen.view, seen.traps)


def test_chances_on_the_largest_board_add_up_to_the_total():
    board = forest.BoardBuilder(forest.Settings(width=64, height=64, traps=900)).build(1)
    steps = Solver().solve(board).solution
    seen = position_of(forest.replay(board, steps[: len(steps) // 2]).state.board)
    chances = [chance for row in analyse(seen).probability for chance in row if chance is not None]
    assert sum(chances) == pytest.approx(900, abs=1e-6)


def test_a_position_too_tangled_is_given_up_and_never_guessed():
    lattice = ["?" * 31 if y % 2 == 0 else "?3" * 15 + "?" for y in range(31)]
    found = analyse(Position(lattice, 300))
    assert (found.status, found.safe, found.traps, found.probability) == ("gave_up", (), (), None)


def test_a_level_past_the_budget_is_given_up():
    board = next(
        board
        for board in map(random_level, range(400))
        if Solver(timeout_ms=0).solve(board).status == "gave_up"
    )
    assert Solver().solve(board).status != "gave_up"


@pytest.mark.parametrize(
    ("drawing", "traps", "message"),
    [
        ("3? ?0", 1, r"the 3 at \[0, 0\] needs 3 more traps but touches 2 hidden cells"),
        ("1* *?", 2, r"the 1 at \[0, 0\] touches 2 known traps"),
        ("??#?? 12#11", 2, r"^view: the 1 at \[0, 1\] and the 2 at \[1, 1\] contradict each other"),
        ("?1?#?1?", 1, r"the 1 at \[1, 0\] and the 1 at \[5, 0\] cannot be met with a total of 1"),
        ("?1?", 3, "total cannot be 3"),
    ],
)
def test_a_contradiction_names_its_cells(drawing, traps, message):
    with pytest.raises(LevelError, match=message):
        analyse(position(drawing, traps))


@settings(max_examples=300)
@given(st.integers(1, 5), st.text("??????F0112238*#E", min_size=5, max_size=25), st.integers(0, 8))
def test_any_view_is_judged_as_the_oracle_judges_it(width, marks, traps):
    view = [marks[at : at + width] for at in range(0, len(marks) - width + 1, width)]
    expected = oracle.forced_in_view(view, traps)
    if expected is None:
        with pytest.raises(LevelError):
            analyse(Position(view, traps))
    else:
        found = analyse(Position(view, traps))
        assert (set(found.safe), set(found.traps)) == expected
        assert forest.hint(Position(view, traps)).explanation.endswith(".")
