"""Every claim of a review is held to the plain solver."""

import json
from dataclasses import replace

import pytest

from gridproof import rockets
from gridproof.core.grid import Cell
from tests.rockets.web.scenes import CORNER, DETOUR, TOO_HARD
from tests.support import generate, run

PLAIN = rockets.BFSSolver(timeout_ms=10**6, method="plain")
SMALL = rockets.Settings(width=4, height=3, walls=3, mice=2, rockets=1, cats=1, holes=1, arrows=2)
LISTS = ("walls", "gaps", "mice", "cats", "rockets", "holes")


def shortest(level):
    """Past two arrows the plain solver takes seconds."""
    solver = PLAIN if level.budget <= 2 else rockets.BFSSolver(timeout_ms=1000)
    return {frozenset(arrows) for arrows in solver.solve_all(level).solutions}


def without(level, kind, place):
    pieces = getattr(level, kind)
    return replace(level, **{kind: pieces[:place] + pieces[place + 1 :]})


def check_suggestion(found, suggestion):
    before, after = found.level, suggestion.level
    changes = sum(len(set(getattr(before, k)) ^ set(getattr(after, k))) for k in LISTS)
    is_turn = suggestion.edit.written()["action"] == "turn"
    assert changes + (before.arrows != after.arrows) == 1 + is_turn
    solutions, fewest = shortest(after), len(suggestion.solution)
    assert frozenset(suggestion.solution) in solutions
    assert suggestion.solution_count == len(solutions)
    assert found.intended is None or rockets.replay(after, found.intended).won
    assert {
        "winnable": lambda: found.status == "unsolvable",
        "no_shortcut": lambda: fewest == len(found.intended) > found.fewest,
        "more_arrows": lambda: fewest > found.fewest,
        "no_spare": lambda: after.budget == fewest == found.fewest,
        "unique": lambda: len(solutions) == 1 and fewest == found.fewest,
        "fewer_solutions": lambda: len(solutions) < found.solution_count and fewest == found.fewest,
    }[suggestion.goal]()


def test_reviews_agree_with_the_plain_solver():
    goals, idle_seen = set(), 0
    for seed in range(16):
        level = rockets.BoardBuilder(SMALL).build(seed)
        found, solutions = rockets.critique(level), shortest(level)
        assert set(map(frozenset, found.solutions)) == solutions
        assert (found.solution_count, found.solutions_complete) == (len(solutions), True)
        assert found.rating == rockets.rate(level)
        idle = [
            (kind, piece[0] if kind == "cats" else piece)
            for kind in ("cats", "holes", "rockets")
            for place, piece in enumerate(getattr(level, kind))
            if solutions and shortest(without(level, kind, place)) == solutions
        ]
        assert [(one.removal.kind, one.removal.cell) for one in found.idle] == idle
        assert not found.undecided
        for suggestion in {one.goal: one for one in found.suggestions}.values():
            check_suggestion(found, suggestion)
        goals |= {suggestion.goal for suggestion in found.suggestions}
        idle_seen += len(idle)
    assert goals >= {"winnable", "more_arrows", "no_spare", "unique"}
    assert idle_seen


def test_a_shortcut_is_shown_and_removed_while_the_authors_solution_is_kept():
    puzzle = rockets.read_drawing(DETOUR)
    found = rockets.critique(puzzle.level, puzzle.solution)
    assert (len(found.intended), len(found.shortcut), found.spare) == (2, 1, 1)
    assert rockets.replay(puzzle.level, found.shortcut).won
    assert {one.goal for one in found.suggestions} == {"no_shortcut"}
    for suggestion in found.suggestions:
        check_suggestion(found, suggestion)


@pytest.mark.parametrize(
    ("solution", "cause"),
    [([], "A mouse fell"), ([(3, 0, "west")], "that tile is a hole"), ([(9, 9, "west")], "is off")],
)
def test_a_stored_solution_that_does_not_win_is_a_finding(solution, cause):
    found = rockets.critique(rockets.read(CORNER).level, solution)
    assert (found.fewest, found.shortcut) == (1, None)
    assert cause in found.intended_fault in str(found)


def test_a_level_that_wins_itself_is_given_something_to_solve():
    found = rockets.critique(rockets.Level(3, 2, [(0, 0, "east")], [(2, 0)], arrows=1))
    assert (found.fewest, found.rating) == (0, 0)
    assert "nothing to solve" in str(found)
    assert [len(one.solution) for one in found.suggestions] == [1, 1, 1]


def test_an_unwinnable_level_is_told_what_it_lacks():
    corner = rockets.read(CORNER).level
    short = rockets.critique(replace(corner, arrows=0))
    assert (short.status, short.rating, short.doomed) == ("unsolvable", None, ())
    assert str(short.suggestions[0].edit) == "Set the budget to 1 arrow"
    mice, walls = [*corner.mice, (3, 2, "west")], [(3, 2, "west"), (3, 2, "north")]
    shut_in = rockets.critique(replace(corner, mice=mice, walls=walls))
    assert shut_in.doomed == (Cell(3, 2),)
    assert str(shut_in.suggestions[0].edit) == "Remove the wall on the south side of [3, 1]"
    empty = rockets.critique(replace(corner, rockets=()))
    assert {one.edit.kind for one in empty.suggestions} == {"rockets"}


def test_a_level_that_is_too_hard_gets_bounds_and_no_rating(tmp_path):
    (path := tmp_path / "hard.json").write_text(json.dumps(TOO_HARD))
    result = run("critique", path, "--timeout-ms 100 --json")
    (found,) = result.objects
    assert (result.code, found["status"]) == (1, "gave_up")
    assert found["rating"] is found["fewest"] is found["solution_count"] is None
    level = replace(rockets.read(TOO_HARD).level, arrows=found["at_least"] - 1)
    assert rockets.BFSSolver(timeout_ms=1000).solve(level).status == "unsolvable"
    assert 0 < found["measures"]["order"] < 1


def test_little_work_leaves_things_open_but_never_wrong(shared_data):
    puzzle = rockets.read_shoko(
        (shared_data / "shokorocket/02-Octo Levels/Octo06.Level").read_text(encoding="utf-8-sig")
    )
    statuses = set()
    for timeout_ms in (1, 30, 300, 1000):
        found = rockets.critique(puzzle.level, puzzle.solution, timeout_ms)
        statuses.add(found.status)
        assert found.at_least <= 6
        assert found.fewest in (None, 6)
        assert (found.solution_count == 40) >= found.solutions_complete
        assert not found.idle
        assert found.shortcut is None or rockets.replay(puzzle.level, found.shortcut).won
    assert statuses == {"gave_up", "solved"}


def test_the_command_reviews_every_level_of_every_file(tmp_path):
    (drawing := tmp_path / "detour.txt").write_text(DETOUR)
    corpus = generate(tmp_path / "three.csv", 3)
    result = run("critique", drawing, corpus, "--timeout-ms 200 --json")
    assert (result.code, [found["row"] for found in result.objects]) == (0, [0, 0, 1, 2])
    edited = rockets.read(result.objects[0]["suggestions"][0]["level"])
    assert rockets.critique(edited.level, edited.solution).shortcut is None
    assert "A shortcut beats the stored solution of 2 arrows" in run("critique", drawing).out


def test_a_game_without_a_critic_says_so(tmp_path):
    (path := tmp_path / "level.json").write_text('{"format": "gridproof/1", "game": "dungeon"}')
    result = run("critique", path)
    assert result.code == 2
    assert "dungeon cannot be reviewed" in result.err
