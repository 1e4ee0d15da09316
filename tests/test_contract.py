"""What the layers above may assume of every game."""

import json
import pickle
import subprocess
import sys
from functools import cache
from importlib import import_module
from xml.etree import ElementTree

import pytest

from gridproof import IllegalMoveError, LevelError
from gridproof.contracts.columns import COMMON_COLUMNS, embedded_document
from gridproof.core.hashing import hash_text, split_of
from gridproof.core.random import Random
from gridproof.corpus.make import blocks
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.read.records import ParquetRecord
from gridproof.games import GAMES, game_named
from tests.support import QUICK

SEEDS = 6
SHARED_NAMES = (
    *("Level", "Settings", "BoardBuilder", "State", "Replay", "read", "write", "draw"),
    *("start", "legal_moves", "apply", "view", "hint", "replay"),
)


built_in = pytest.mark.parametrize("game", list(GAMES), indirect=True)


@pytest.fixture(params=[*GAMES, "lights_out"])
def game(request, monkeypatch):
    """The games of the package, and the example of a fourth."""
    monkeypatch.setitem(GAMES, "lights_out", "lights_out")
    return game_named(request.param)


def quick_settings(game):
    words = QUICK[game.name].split()
    return game.source.settings(
        {k.lstrip("-"): v for k, v in zip(words[::2], words[1::2], strict=True)}
    )


def block(game, first, count):
    plan = Plan(game, quick_settings(game), count, first, None, count, 1)
    return blocks.decode(blocks.compute(plan, 0))


@cache
def entries(name):
    rows = block(game_named(name), 0, SEEDS).rows.to_pylist()
    assert rows
    return [ParquetRecord("row", row).entry() for row in rows]


def puzzles(game):
    return [entry.puzzle() for entry in entries(game.name)]


@built_in
def test_loading_a_game_loads_no_heavy_library(game):
    heavy = "{'numba', 'numpy', 'pyarrow', 'pydantic'} & set(sys.modules)"
    code = f"import sys, gridproof.{game.name}.game; print(sorted({heavy}))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@built_in
def test_the_public_names_exist(game):
    package = import_module(f"gridproof.{game.name}")
    assert set(SHARED_NAMES) <= set(package.__all__)
    assert all(hasattr(package, name) for name in package.__all__)


def test_settings_survive_a_manifest_and_a_pickle(game):
    layers = [
        {},
        game.rows.pack_options,
        *(preset.options for preset in game.source.presets.values()),
    ]
    for settings in map(game.source.settings, layers):
        described = json.loads(json.dumps(game.source.describe(settings)))
        assert set(described) <= {option.name for option in game.source.options}
        assert game.source.describe(game.source.settings(described)) == described
        assert pickle.loads(pickle.dumps(settings)) == settings


def test_every_preset_can_be_packed(game):
    for preset in game.source.presets.values():
        assert (
            game.rows.pace(game.source.settings(game.rows.pack_options, preset.options)).block_size
            > 0
        )


def test_columns_are_declared(game):
    columns = game.columns(game.source.settings({}))
    assert set(COMMON_COLUMNS) <= set(columns) <= set(game.columns(None))
    named = {
        game.rows.label_column,
        *game.rows.csv_columns,
        *game.rows.difficulty_columns,
        *game.rows.variety_columns,
    }
    assert named <= {column.name for column in columns}


def test_no_column_hides_a_key_of_the_level(game):
    keys = {key for puzzle in puzzles(game) for key in game.rules.write(puzzle.level)}
    assert not keys & {column.name for column in game.rows.columns(None)}


def test_a_seed_gives_the_same_in_any_block(game):
    whole, first, rest = block(game, 0, SEEDS), block(game, 0, 2), block(game, 2, SEEDS - 2)
    assert whole.outcomes.tolist() == first.outcomes.tolist() + rest.outcomes.tolist()
    assert whole.rows.to_pylist() == first.rows.to_pylist() + rest.rows.to_pylist()


def test_rows_agree_with_their_levels(game):
    settings = quick_settings(game)
    for entry in entries(game.name):
        row, puzzle = entry.row, entry.puzzle()
        digest = game.source.digest(puzzle.level)
        assert (row["hash"], row["split"]) == (hash_text(digest), split_of(digest))
        assert row["length"] == len(puzzle.solution)
        assert row[game.rows.label_column] in game.rows.reachable(settings, game.rows.label_column)
        assert list(game.rows.check_row(row, puzzle, settings)) == []
        assert not any(isinstance(one, str) for one in game.rows.reprove(row, puzzle, settings))


def test_a_wrong_label_or_seed_is_a_fault(game):
    entry = entries(game.name)[0]
    other = next(
        label for label in game.source.labels if label != entry.row[game.rows.label_column]
    )
    for change in ({game.rows.label_column: other}, {"seed": entry.row["seed"] + 1}):
        assert list(game.rows.check_row(entry.row | change, entry.puzzle(), quick_settings(game)))


def test_the_csv_columns_alone_give_the_level(game):
    for entry in entries(game.name):
        row = {name: entry.row[name] for name in game.rows.csv_columns}
        assert game.rules.read(game.rows.row_document(row)) == game.rules.read(
            embedded_document(entry.row)
        )


def test_levels_round_trip_through_json(game):
    for puzzle in puzzles(game):
        assert (
            game.rules.read(json.loads(json.dumps(game.rules.write(puzzle.level, puzzle.solution))))
            == puzzle
        )


def test_an_unknown_format_is_refused(game):
    with pytest.raises(LevelError, match="format"):
        game.rules.read(game.rules.write(puzzles(game)[0].level) | {"format": "gridproof/99"})


def test_what_the_solver_finds_wins(game):
    for puzzle in puzzles(game):
        found = game.source.solve(puzzle.level, 10_000)
        assert (found.ok, found.fields["status"]) == (True, "solved")
        solved = game.rules.read(
            game.rules.write(puzzle.level) | {"solution": found.fields["solution"]}
        )
        played = game.rules.replay(solved.level, solved.solution, trace=True)
        assert (played.ok, played.fields["outcome"]) == (True, "won")
        assert json.dumps(played.fields["trace"]) != "[]"


def test_the_solution_and_then_the_hints_win_move_by_move(game):
    for puzzle in puzzles(game):
        state = game.rules.start(puzzle.level)
        for move in puzzle.solution:
            state, _ = game.rules.apply(state, move)
        if game.rules.legal_moves(state):
            state, _ = game.rules.apply(
                state, import_module(f"gridproof.{game.name}").hint(state).move
            )
        assert game.rules.view(state)["status"] == "won"
        assert not game.rules.legal_moves(state)
        with pytest.raises(IllegalMoveError):
            game.rules.apply(state, game.rules.legal_moves(game.rules.start(puzzle.level))[0])


def test_legal_moves_apply_and_leave_the_old_state_alone(game):
    random = Random(1)
    for puzzle in puzzles(game):
        state = game.rules.start(puzzle.level)
        for _ in range(15):
            if moves := game.rules.legal_moves(state):
                before = json.dumps(game.rules.view(state))
                after, _ = game.rules.apply(state, random.choice(moves))
                assert json.dumps(game.rules.view(state)) == before
                state = after


@built_in
def test_pictures_are_svg_in_which_a_name_stays_text(game):
    puzzle = puzzles(game)[0]
    named = game.rules.read(game.rules.write(puzzle.level) | {"name": "<script>&"}).level
    root = ElementTree.fromstring(game.rules.picture(named, puzzle.solution).svg())
    assert root.tag.endswith("svg")
    assert not [node for node in root.iter() if node.tag.endswith("script") or "id" in node.attrib]
    assert game.source.digest(named) == game.source.digest(puzzle.level)
    assert named._repr_svg_().startswith("<svg")
