import signal
import threading
from dataclasses import replace

import pytest

from gridproof import IllegalMoveError, SettingsError, rockets
from gridproof.core.grid import Cell
from gridproof.rockets import BFSSolver, BoardBuilder, Level, Remove, Settings, Start, State
from gridproof.rockets.solve import fast
from tests.rockets.oracles import awkward_arrows, drawn

BOTH = pytest.mark.parametrize("method", ["fast", "plain"])
TWO_TURNS, _ = drawn("""
    arrows: 2
    +---+---+---+---+
    |M>   .   O   . |
    +   +   +   +   +
    | O   .   .   R |
    +   +   +   +   +
    | .   O   .   . |
    +---+---+---+---+
""")
HARD = BoardBuilder(Settings(20, 20, 100, 30, 1, 4, 20, arrows=30)).build(0)


@BOTH
def test_the_first_win_is_a_shortest_one(method):
    result = BFSSolver(timeout_ms=1000, method=method).solve(replace(TWO_TURNS, arrows=5))
    assert [str(arrow) for arrow in result.solution] == ["[1, 0] south", "[1, 1] east"]
    assert result.solution_actions == [2 * 196 + 1, 196 + 14 + 1]


@BOTH
def test_too_small_a_budget_is_a_proof_but_too_small_a_depth_cap_is_not(method):
    assert BFSSolver(method=method).solve(replace(TWO_TURNS, arrows=1)).status == "unsolvable"
    assert BFSSolver(depth_cap=1, method=method).solve(TWO_TURNS).status == "gave_up"


@BOTH
def test_running_out_of_work_gives_up_at_the_same_point_every_time(method):
    first, second = (BFSSolver(timeout_ms=2, method=method).solve(HARD) for _ in range(2))
    assert (first.status, first.solution, first.solution_actions) == ("gave_up", None, None)
    assert first.work == second.work > 2_000_000


def test_a_result_does_not_depend_on_what_was_solved_before():
    levels = [BoardBuilder().build(seed) for seed in range(200)]
    forward = [BFSSolver().solve(level) for level in levels]
    assert [BFSSolver().solve(level) for level in reversed(levels)] == forward[::-1]


def test_a_mouse_with_no_way_home_is_unsolvable_whatever_the_depth_cap():
    level, _ = drawn("""
        arrows: 64
        +---+---+---+
        |M>   O   R |
        +   +   +   +
        | .   . | . |
        +---+---+---+
    """)
    assert BFSSolver(depth_cap=5).solve(level).status == "unsolvable"


@BOTH
def test_placed_arrows_are_kept_and_completed(method):
    solver = BFSSolver(timeout_ms=1000, method=method)
    result = solver.solve(TWO_TURNS, placed=[(1, 1, "east")])
    assert [str(arrow) for arrow in result.solution] == ["[1, 1] east", "[1, 0] south"]
    assert solver.solve(TWO_TURNS, placed=[(3, 2, "east")]).status == "unsolvable"
    with pytest.raises(IllegalMoveError, match="is a rocket"):
        solver.solve(TWO_TURNS, placed=[(3, 1, "east")])


def test_the_branch_hint_changes_the_order_but_no_verdict():
    levels = [BoardBuilder(Settings(7, 7)).build(seed) for seed in range(200)]
    near, reading = (
        [BFSSolver(branch_hint=hint).solve(level).solution for level in levels]
        for hint in ("nearest-mouse first", "reading order")
    )
    assert near != reading
    assert [one and len(one) for one in near] == [one and len(one) for one in reading]


def test_a_count_that_runs_out_of_work_says_so():
    level = BoardBuilder(Settings(14, 10, 10, 10, 3, 0, 8, arrows=9)).build(0)
    result = BFSSolver(timeout_ms=5).solve_all(level)
    assert (result.solved, result.solutions_complete) == (True, False)
    assert result.solution_count > len(result.solutions) == 256


def test_actions_widen_with_a_board_longer_than_fourteen():
    level = Level(20, 3, [(17, 0, "east")], [(17, 1)], holes=[(18, 0)])
    assert BFSSolver().solve(level).solution_actions == [(2 * 20 + 0) * 20 + 17]


def test_the_largest_and_most_crowded_boards_stay_within_their_work():
    everyone = [(x, y, "east") for x in range(32) for y in range(32)]
    crowded = Level(32, 32, everyone, [(5, 5)], cats=everyone)
    apart = [(x, 15, "south") for x in range(32)]
    mice, cats = ([one for one in everyone if (one[1] > 15) == low] for low in (False, True))
    for level in (crowded, Level(32, 32, mice, [(5, 5)], cats=cats, walls=apart)):
        assert BFSSolver(timeout_ms=20).solve(level).work < 30_000_000


def test_a_hint_extends_the_players_arrows_or_names_one_to_remove():
    solver = BFSSolver()
    assert str(solver.hint(TWO_TURNS, [(1, 1, "east")]).move) == "[1, 0] south"
    assert solver.hint(TWO_TURNS, [(1, 0, "south"), (1, 1, "east")]).move == Start()
    assert solver.hint(TWO_TURNS, [(3, 2, "east"), (1, 1, "east")]).move == Remove(Cell(3, 2))
    assert solver.hint(replace(TWO_TURNS, arrows=1)).move is None
    assert "gave up" in BFSSolver(timeout_ms=1).hint(HARD).text


def test_following_hints_wins_from_any_arrows():
    builder = BoardBuilder(Settings(6, 6, 8, 3, 1, (0, 2), 2, arrows=4))
    solvable = [one for one in map(builder.build, range(60)) if BFSSolver().solve(one).solved]
    assert len(solvable) > 30
    for seed, level in enumerate(solvable):
        state = State(level, awkward_arrows(seed, level, 4))
        for _ in range(2 * level.budget + 1):
            if state.status == "playing":
                state, _ = rockets.apply(state, rockets.hint(state).move)
        assert state.status == "won"


@pytest.mark.parametrize(
    "arguments", [{"method": "quick"}, {"timeout_ms": 0}, {"depth_cap": -1}, {"branch_hint": "x"}]
)
def test_a_solver_refuses_arguments_that_it_cannot_use(arguments):
    with pytest.raises(SettingsError):
        BFSSolver(**arguments)


@pytest.fixture(scope="module")
def shoko_puzzles(shared_data):
    paths = sorted((shared_data / "shokorocket").glob("*/*.Level"))
    assert len(paths) == 138
    return {
        f"{path.parent.name}/{path.stem}": rockets.read_shoko(path.read_text()) for path in paths
    }


def test_the_shokorocket_solutions_all_win_but_two_grazes(shoko_puzzles):
    runs = {name: rockets.replay(one.level, one.solution) for name, one in shoko_puzzles.items()}
    assert {name: (run.ending, run.tick) for name, run in runs.items() if not run.won} == {
        "01-Original Easy/Level 04": ("eaten", 161),
        "01-Original Easy/Level 15": ("eaten", 71),
    }


def test_all_shokorocket_levels_are_solved_and_all_but_one_in_100_ms_of_work(shoko_puzzles):
    levels = [puzzle.level for puzzle in shoko_puzzles.values()]
    results = [BFSSolver(timeout_ms=1000).solve(level) for level in levels]
    assert [result.status for result in results] == ["solved"] * 138
    assert sum(result.work <= 100_000_000 for result in results) >= 137
    for level, result in zip(levels, results, strict=True):
        assert rockets.replay(level, result.solution).won


def test_a_search_that_moves_to_a_thread_gives_the_same_result(monkeypatch):
    inline = BFSSolver(timeout_ms=1000).solve_all(TWO_TURNS)
    monkeypatch.setattr(fast, "_GLANCE", 1)
    assert BFSSolver(timeout_ms=10_000).solve_all(TWO_TURNS) == inline


def test_ctrl_c_stops_a_long_search():
    BFSSolver().solve(TWO_TURNS)
    before = set(threading.enumerate())
    threading.Timer(
        0.5, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]
    ).start()
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            BFSSolver(timeout_ms=10**6).solve(HARD)
    finally:
        signal.signal(signal.SIGINT, usual)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()
