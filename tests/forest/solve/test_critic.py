import json
from itertools import product

from gridproof import forest
from gridproof.core.grid import Cell
from gridproof.core.random import Random
from gridproof.forest.solve.proof import chain_fault
from tests.forest.oracle import needs_no_guess
from tests.support import run

COIN_TOSS = ["S..*", "...."]


def moved(rows, source, target):
    grid = [list(row) for row in rows]
    grid[target.y][target.x], grid[source.y][source.x] = grid[source.y][source.x], "."
    return tuple(map("".join, grid))


def test_a_trap_is_named_just_when_moving_one_ends_all_guessing():
    outcomes = set()
    for seed in range(40):
        tiles = "S" + "".join(Random(seed).shuffled("***!" + "." * 7))
        level = forest.Level([tiles[:4], tiles[4:8], tiles[8:]])
        found = forest.critique(level)
        assert (found.guess is None) == needs_no_guess(level.rows)
        if move := found.suggestion:
            assert move.level.rows == moved(level.rows, move.source, move.target)
            assert needs_no_guess(move.level.rows)
        elif found.guess:
            moves = product(level.traps, level.find("."))
            assert not any(needs_no_guess(moved(level.rows, *move)) for move in moves)
        outcomes.add((found.status, move is not None))
    assert outcomes >= {("needs_guess", True), ("needs_guess", False)}


def test_a_guess_in_the_room_is_found_and_mended_there():
    found = forest.critique(forest.Level(["S.D", "..E"], room=forest.Level(COIN_TOSS)))
    assert (found.guess.in_room, found.guess.risk) == (True, 0.5)
    assert found.guess.cells == (Cell(3, 0), Cell(3, 1))
    assert found.suggestion.level.rows == ("S.D", "..E")
    assert found.suggestion.level.room.rows != tuple(COIN_TOSS)


def test_two_guesses_take_two_moves():
    both = forest.critique(forest.Level(["SD.*", "...."], room=forest.Level(COIN_TOSS)))
    assert both.suggestion is None
    assert forest.critique(both.first_step.level).suggestion.in_room


def test_a_trap_that_blocks_the_exit_is_moved():
    found = forest.critique(forest.Level(["S..#.", "...*E", "...##"]))
    assert (found.status, found.guess, found.suggestion.source) == ("no_path", None, Cell(3, 1))


def test_the_command_gives_the_edited_level_with_its_proof(tmp_path):
    (path := tmp_path / "toss.json").write_text(forest.dumps(forest.Level(COIN_TOSS)))
    result = run("critique", path, "--json")
    (found,) = result.objects
    assert (result.code, found["guess"]["cells"]) == (1, [[3, 0], [3, 1]])
    edited = forest.read(found["suggestion"]["level"])
    assert chain_fault(edited.level, edited.solution) is None
    assert "Move the trap at [3, 0] to" in run("critique", path).out
    path.write_text(json.dumps(found["suggestion"]["level"]))
    assert run("critique", path).code == 0
