"""One program works for every game: the same names, options, warnings and errors."""

import inspect
import json
import pickle
import typing
import warnings
from dataclasses import dataclass, is_dataclass, replace
from enum import Enum
from functools import cache
from importlib import import_module

import numpy as np
import pytest

import gridproof
from gridproof import GridproofError, IllegalMoveError, LevelError, dungeon, forest, rockets
from gridproof.cli import main
from gridproof.corpus.make.workers import map_in_order
from gridproof.games import game_named
from tests.support import FIXTURES

FIRST_MANIFESTS = [
    path
    for path in sorted(FIXTURES.rglob("*.manifest.json"))
    if "gridproof-manifest/1" in path.read_text()
]
GAMES = [rockets, forest, dungeon]
SMALL = {
    rockets: {"width": 5, "height": 5, "walls": 5, "mice": 2, "cats": 0, "holes": 1, "arrows": 3},
    forest: {"level": 3},
    dungeon: {"heroes": 3, "tiles": 12},
}
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.__name__)


def name_of(game):
    return game.__name__.rpartition(".")[2]


def options_of(game):
    return import_module(f"{game.__name__}.settings")


@cache
def puzzle(game):
    builder = game.BoardBuilder(game.Settings(**SMALL[game]))
    levels = map(builder.build, range(4, 50))
    solved = ((level, game.Solver().solve(level).solution) for level in levels)
    return next((level, solution) for level, solution in solved if solution)


def steps(game):
    """Each state on the way to a win, with the events that the next move gives."""
    level, solution = puzzle(game)
    state = game.start(level)
    for move in game.replay(level, solution).moves:
        after, events = game.apply(state, move)
        yield state, events
        state = after


@every_game
def test_a_level_and_its_solution_go_through_text(game):
    level, solution = puzzle(game)
    assert {"Solver", "loads", "dumps", "read_move", "write_move"} <= set(game.__all__)
    first = next(iter(inspect.signature(game.Solver).parameters.values()))
    assert (first.name, first.default) == ("timeout_ms", 2000)
    read = game.loads("\ufeff" + game.dumps(level, solution))
    assert (read.level, read.solution) == (level, solution)
    assert game.replay(read.level, read.solution).won
    assert game.loads(game.dumps(level)).solution is None


@every_game
def test_every_legal_move_goes_through_json(game):
    moves = {move for state, _ in steps(game) for move in game.legal_moves(state)}
    assert len({(type(move), getattr(move, "action", None)) for move in moves}) >= 3
    for move in moves:
        assert game.read_move(json.loads(json.dumps(game.write_move(move)))) == move


@every_game
def test_hints_have_a_move_and_a_text_and_events_a_kind(game):
    state = game.start(puzzle(game)[0])
    hint = game.hint(state)
    assert hint.move in game.legal_moves(state)
    assert hint.text.endswith(".")
    kinds = {event.kind for _, events in steps(game) for event in events}
    assert {rockets: "saved", forest: "opened", dungeon: "tile_placed"}[game] in kinds


CHANGES = [
    (rockets, {}, {"cats": "1"}),
    (rockets, {"cats": 1, "tight": True}, {"cats": None, "width": 7}),
    (forest, {}, {"level": 5}),
    (forest, {"level": 5}, {"level": None}),
    (forest, {"width": 12, "classic": True}, {"traps": "20"}),
    (dungeon, {}, {"scenario": "first-steps"}),
    (dungeon, {"scenario": "first-steps"}, {"scenario": "expedition"}),
    (dungeon, {"heroes": ["pike", "maud"], "difficulty": "hard"}, {"tiles": 20}),
    (dungeon, {"heroes": "pike,maud"}, {"heroes": 2}),
    (dungeon, {"heroes": 3}, {"heroes": "pike", "difficulty": "easy,hard"}),
    (dungeon, {"difficulty": "hard"}, {"difficulty": None}),
]


@pytest.mark.parametrize(("game", "first", "changes"), CHANGES)
def test_replace_gives_what_the_constructor_would(game, first, changes):
    settings, wanted = game.Settings(**first), game.Settings(**first | changes)
    assert replace(settings) == settings != wanted
    assert replace(settings, **changes) == wanted
    assert replace(replace(pickle.loads(pickle.dumps(settings))), **changes) == wanted


@every_game
def test_none_means_the_default(game):
    for name in inspect.signature(game.Settings).parameters:
        assert game.Settings(**{name: None}) == game.Settings()
    options = options_of(game)
    nothing = dict.fromkeys(option.name for option in options.OPTIONS)
    assert options.from_options(nothing) == game.Settings()
    for preset in options.PRESETS.values():
        settings = options.from_options(preset.options)
        assert options.from_options(settings.describe()) == settings
        assert options.from_options(preset.options, nothing) == settings


@every_game
def test_every_flag_can_be_turned_off_over_a_preset_and_a_pack(game):
    parts = game_named(name_of(game))
    flags = [option.name for option in parts.source.options if option.metavar is None]
    for preset in parts.source.presets.values():
        for name in flags:
            off = {name: False} | ({"stock": False} if name == "tight" else {})
            settings = parts.source.settings(parts.rows.pack_options, preset.options, off)
            assert not settings.describe()[name]


@pytest.mark.parametrize("path", FIRST_MANIFESTS, ids=lambda path: path.name)
def test_stored_settings_are_made_complete_with_what_their_release_did(path):
    stored = json.loads(path.read_text())
    parts = game_named(stored["game"]).maker(stored["settings"])
    upgraded = parts.upgrades.settings(stored["settings"], stored["versions"])
    assert parts.source.describe(parts.source.settings(upgraded)) == upgraded
    assert all(
        upgraded[name] == one for name, one in stored["settings"].items() if name != "solver"
    )
    if "designer" not in upgraded:  # Its first version had ranges of its own for the new settings.
        assert not any(upgraded[name] for name in upgraded.keys() - stored["settings"].keys())


@every_game
def test_a_batch_is_solved_as_its_levels_are_one_by_one(game):
    count, varied = {
        rockets: (150, {"width": "2-16", "gaps": "0-2", "arrows": "0-4"}),
        forest: (40, {"level": "1-40"}),
        dungeon: (2, {"scenario": "first-steps"}),
    }[game]
    levels = list(map(game.BoardBuilder(game.Settings(**varied)).build, range(count)))
    if game is rockets:
        levels += [replace(one, rules="arcade", arrows={"east": 1, "north": 2}) for one in levels]
    solver = game.Solver(1)
    assert solver.solve_many(iter(levels), workers=2) == list(map(solver.solve, levels))
    assert solver.solve_many([]) == []


@every_game
def test_a_replay_gives_its_moves_and_their_events_and_refuses_an_illegal_move(game):
    level, solution = puzzle(game)
    run = game.replay(level, solution)
    assert (run.outcome, game.replay(level, run.moves)) == ("won", run)
    assert run.events == tuple(event for _, events in steps(game) for event in events)
    with pytest.raises(IllegalMoveError):
        game.replay(level, [*solution, solution[0]])


@every_game
def test_a_level_draws_itself(game):
    assert puzzle(game)[0]._repr_svg_().startswith("<svg")


@every_game
def test_generate_reads_numbers_as_text_and_none_as_the_default(game, tmp_path):
    plain, typed = tmp_path / "plain.jsonl", tmp_path / "typed.jsonl"
    options = dict.fromkeys(option.name for option in options_of(game).OPTIONS)
    options |= {name: str(number) for name, number in SMALL[game].items()}
    gridproof.generate(name_of(game), 2, plain, workers=1, **SMALL[game])
    gridproof.generate(name_of(game), "2", typed, start_seed=None, workers="1", **options)
    assert typed.read_bytes() == plain.read_bytes()


@every_game
def test_numbers_in_a_level_may_be_text(game):
    level, solution = puzzle(game)
    document = json.loads(game.dumps(level, solution), parse_int=str)
    assert game.read(document) == game.read(game.write(level, solution))


@every_game
def test_no_misspelt_key_is_dropped_in_silence(game):
    level, solution = puzzle(game)
    document = game.write(replace(level, name="Named"), solution)
    for key in document.keys() - {"format", "game"}:
        wrong = key + key[-1]
        misspelt = {wrong if name == key else name: value for name, value in document.items()}
        message = f"unknown key '{wrong}'.*did you mean \"{key}\""
        if key != "name":
            with pytest.raises(LevelError, match=message):
                game.read(misspelt)
        else:
            with pytest.warns(UserWarning, match=message):
                assert game.read(document | {wrong: 1}) == game.read(document)
    with pytest.warns(UserWarning, match="unknown key 'author' is ignored$"):
        game.read(document | {"author": "A"})
    with pytest.warns(UserWarning, match="unknown key") as caught:
        game.read(document | {f"k{number}": 0 for number in range(5000)})
    assert (len(caught), str(caught[-1].message)[-10:]) == (11, "4,990 more")


def test_a_misspelling_is_named_in_a_room_a_grid_and_xml():
    document = forest.write(forest.Level(["SD"], forest.Level(["S."])))
    document["room"]["nmae"] = "Cellar"
    with pytest.warns(UserWarning, match="room: unknown key 'nmae'.*\"name\""):
        forest.read(document)
    with pytest.warns(UserWarning, match="line 1: unknown key 'nmae'.*\"name\""):
        forest.parse("nmae: Glade\nS..*")
    xml = '<Level><Size x="2" y="2"/><Mouse x="0" y="0" d="East"/><Hoel x="1" y="1"/></Level>'
    with pytest.warns(UserWarning, match="unknown key 'hoel'.*\"hole\""):
        rockets.read_shoko(xml)


@every_game
def test_the_columns_of_a_row_give_no_warning(game):
    columns = dict.fromkeys(column.name for column in game_named(name_of(game)).rows.columns(None))
    with warnings.catch_warnings(action="error"):
        assert game.read(columns | game.write(puzzle(game)[0])).level == puzzle(game)[0]


def test_the_command_line_shows_a_warning_as_one_line(tmp_path, capsys):
    path = tmp_path / "level.json"
    path.write_text(json.dumps(forest.write(puzzle(forest)[0]) | {"nmae": ""}))
    with warnings.catch_warnings(action="default"), pytest.raises(SystemExit, match="0"):
        main(["show", str(path)])
    warning = "warning: unknown key 'nmae' is ignored; did you mean \"name\"?\n"
    assert capsys.readouterr().err == warning


def test_a_warning_in_a_worker_process_reaches_the_caller():
    document = forest.write(puzzle(forest)[0])
    documents = [*[document] * 2000, document | {"nmae": ""}]
    with pytest.warns(UserWarning, match="unknown key 'nmae'"):
        assert len(list(map_in_order(forest.read, documents, workers=2))) == 2001


@dataclass
class Stranger:
    pass


WRONG = [None, 3, 2.5, "x", b"x", [None], {"x": 1}, np.zeros(2), Stranger()]


def right_arguments(package, tmp_path):
    """A value that works, by the name of the parameter or of its annotation."""
    if package is gridproof:
        path = tmp_path / "right.jsonl"
        gridproof.generate("forest", 1, path, workers=1)
        right = {"game": "forest", "count": 1, "out": tmp_path / "out.jsonl", "path": path}
        return right | {"puzzles": path, "level": puzzle(forest)[0]}
    game = forest if package is forest.campaign else package
    level, solution = puzzle(game)
    state = game.start(level)
    right = vars(level) | {"level": level, "state": state, "seed": 4, "move": solution[0]}
    right |= {"solution": solution, "moves": solution, "levels": [level]}
    if game is forest:
        right |= {"run": forest.campaign.start_free(level), "view": ["?"], "traps": 1}
        right |= {"action": "exit", "data": b"\2\2\0\0"}
    if game is dungeon:
        right |= {"dungeon": state.dungeon, "hero": state.hero, "tile_type": level.deck[0]}
        right |= {"edge": state.dungeon.unexplored_edges[0], "player": dungeon.greedy_move}
    return right


def is_record(kind):
    """A class that only holds values. What is wrong in one is named where it is used."""
    checks_itself = hasattr(kind, "__post_init__") or (
        is_dataclass(kind) and not kind.__dataclass_params__.init
    )
    return issubclass(kind, tuple | Enum | Exception) or (is_dataclass(kind) and not checks_itself)


def public_calls(package):
    for name in package.__all__:
        member = getattr(package, name)
        if inspect.isfunction(member) or (inspect.isclass(member) and not is_record(member)):
            yield member
        if name.endswith(("Builder", "Solver", "Planner", "Scorer")):
            methods = inspect.getmembers(member(), inspect.ismethod)
            yield from (method for name, method in methods if name[0] != "_" and name != "weigh")


def fault(call, arguments, name):
    """What is amiss with the way in which a call refuses these arguments."""
    try:
        call(**arguments)
    except GridproofError:
        return None
    except Exception as error:
        is_clear = type(error) is TypeError and f"(): {name}" in str(error)
        return None if is_clear else repr(error)
    wants_an_object = name in ("level", "state", "run", "position", "hero", "dungeon", "edge")
    is_option = inspect.signature(call).parameters[name].default is not inspect.Parameter.empty
    is_wrong = (wants_an_object and not is_option) or name in ("settings", "lives")
    return "accepted" if is_wrong and isinstance(arguments[name], str | Stranger) else None


@pytest.mark.parametrize("package", [*GAMES, forest.campaign, gridproof], ids=name_of)
def test_a_value_of_the_wrong_type_gives_an_error_that_says_what_was_wanted(
    package, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    right, faults = right_arguments(package, tmp_path), []
    for call in public_calls(package):
        parameters = inspect.signature(call).parameters.values()
        named = [one for one in parameters if one.kind is not one.VAR_KEYWORD]
        usual = {one.name: right.get(one.name) for one in named if one.default is one.empty}
        for name, value in ((one.name, value) for one in named for value in WRONG):
            if package is gridproof and (name == "scheduler" or type(value) in (str, int)):
                continue  # These are right, and would start workers or reach for a cluster.
            (tmp_path / "out.jsonl").unlink(missing_ok=True)
            if found := fault(call, usual | {name: value}, name):
                faults.append(f"{call.__qualname__}({name}={value!r}): {found}")
    assert not faults, "\n".join(faults)


def test_a_wrong_type_is_named_with_its_place():
    level = puzzle(forest)[0]
    with pytest.raises(
        TypeError, match=r"start\(\): level must be rockets.Level, not forest.Level"
    ):
        rockets.start(level)
    with pytest.raises(TypeError, match=r"solution\[1\] must be forest.Move, not int"):
        forest.write(level, [forest.Move("exit"), 3])
    with pytest.raises(TypeError, match=r"state\.forest must be forest\.Board, not None"):
        forest.view(forest.State(None))


@pytest.mark.parametrize("package", [*GAMES, forest.campaign], ids=name_of)
def test_checked_functions_keep_their_signatures_and_can_be_pickled(package):
    for function in filter(inspect.isfunction, map(vars(package).get, package.__all__)):
        assert pickle.loads(pickle.dumps(function)) is function
        assert (
            typing.get_type_hints(function).keys() > inspect.signature(function).parameters.keys()
        )
        assert function.__doc__ == function.__wrapped__.__doc__
