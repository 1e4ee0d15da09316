import json
import subprocess
import sys

import pytest

import gridproof
from tests.support import generate, run

#  m>  .   .
#  .   R   .     Left alone, the mouse runs round the rocket for ever.
#  .   .   .
RING = {"format": "gridproof/1", "game": "rockets", "width": 3, "height": 3, "arrows": 1}
RING |= {"mice": [[0, 0, "east"]], "rockets": [[1, 1]], "solution": [[1, 0, "south"]]}


@pytest.fixture
def level_file(tmp_path):
    def write(file="ring.json", **changes):
        (tmp_path / file).write_text(json.dumps(RING | changes))
        return tmp_path / file

    return write


def test_help_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gridproof", "--help"],
        capture_output=True,
        text=True,
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "generate" in done.stdout
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "pyarrow", "pydantic", "fastapi", "gymnasium"}


def test_each_game_lists_its_settings_and_presets(game):
    text = run("generate", game.name, "--help").out
    assert all(f"--{option.name.replace('_', '-')}" in text for option in game.source.options)
    assert all(f"{preset}:" in text for preset in game.source.presets)


def test_solve_answers_in_input_order_and_ignores_stored_solutions(level_file):
    result = run("solve --json", level_file(solution="nonsense"), level_file("b.json", arrows=0))
    assert result.code == 1
    assert [found["status"] for found in result.objects] == ["solved", "unsolvable"]
    assert len(result.objects[0]["solution"]) == 1
    assert result.objects[0]["elapsed_ms"] >= 0


def test_replay_exits_with_the_verdict(level_file):
    won, lost = run("replay --json --trace", level_file()), run("replay", level_file(solution=[]))
    assert (won.code, won.objects[0]["outcome"], won.objects[0]["tick"]) == (0, "won", 20)
    assert won.objects[0]["trace"]
    assert lost.code == 1
    assert "loop" in lost.out


def test_every_command_reads_a_corpus_of_every_game(tmp_path, game):
    corpus = generate(tmp_path / "a.csv", 2, "--workers 1", game.name)
    for command in ("solve", "replay", "hint"):
        result = run(command, corpus, "--json")
        assert (result.code, [report["row"] for report in result.objects]) == (0, [0, 1])
    second = list(gridproof.load(corpus))[1]
    assert (
        run("show", corpus, "--row 1").out.strip()
        == game.rules.draw(second.level, second.solution).strip()
    )
    assert game.rules.read(run("show", corpus, "--row 1 --json").objects[0]) == second
    assert "has no row 2" in run("show", corpus, "--row 2").err


def test_what_show_prints_can_be_read_back(tmp_path, level_file):
    drawing = tmp_path / "ring.txt"
    drawing.write_text(run("show", level_file()).out)
    assert list(gridproof.load(drawing)) == list(gridproof.load(level_file()))


def test_a_picture_replaces_a_file_only_by_force(tmp_path, level_file):
    picture = tmp_path / "ring.svg"
    picture.write_text("precious")
    assert (run("show", level_file(), "--out", picture).code, picture.read_text()) == (
        2,
        "precious",
    )
    assert run("show", level_file(), "--force --out", picture).code == 0
    assert picture.read_text().startswith("<svg")


def test_a_name_cannot_command_the_terminal(level_file):
    result = run("show", level_file(name="\x1b[2Jgone"))
    assert "gone" in result.out + result.err
    assert "\x1b" not in result.out + result.err


def test_bad_input_is_one_line_that_names_the_file_and_the_field(level_file):
    result = run("solve", level_file(mice=[[0, 0, "sideways"]]))
    assert result.code == 2
    assert result.err.count("\n") == 1
    assert "ring.json: mice[0]" in result.err


@pytest.mark.parametrize("command", ["solve", "replay", "hint", "show", "verify"])
def test_a_missing_file_or_a_folder_is_bad_input(tmp_path, command):
    for path in (tmp_path / "absent.json", tmp_path):
        result = run(command, path)
        assert result.code == 2
        assert result.err.startswith(f"error: {path}: ")


def test_an_mbf_board_starts_where_the_user_says(tmp_path):
    board = tmp_path / "board.mbf"
    board.write_bytes(bytes([3, 2, 0, 1, 0, 1]))
    assert run("show", board, "--json").objects[0]["rows"] == ["...", "*.S"]
    assert "holds a mine" in run("show", board, "--start 0,1").err
    assert run("show", board, "--start 2,0 --json").objects[0]["rows"] == ["..S", "*.."]
