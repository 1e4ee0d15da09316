"""`show` as a PNG, and without what a player must not see."""

import json
import sys

import pytest
from PIL import Image

from gridproof import dungeon
from gridproof.core.drawing.picture import text_picture
from gridproof.core.drawing.png import png
from tests.support import FIXTURES, run

LEVELS = {
    "rockets": FIXTURES / "rockets" / "side-door.json",
    "forest": FIXTURES / "forest" / "level-1.json",
    "dungeon": FIXTURES / "dungeon" / "expedition-v1.json",
}


def outputs(folder, document, flags):
    path = folder / "level.json"
    path.write_text(json.dumps(document))
    results = [run("show", path, flags), run("show", path, flags, "--json")]
    pictures = [folder / "a.svg", folder / "a.png"]
    results += [run("show", path, flags, "--force --out", out) for out in pictures]
    assert [result.code for result in results] == [0] * 4
    return [results[0].out, results[1].out, *(out.read_bytes() for out in pictures)]


def alike_to_a_player(name):
    """Two levels that differ in their solutions and in all that is hidden, and in nothing else."""
    first = json.loads(LEVELS[name].read_text())
    if name == "rockets":
        return first, first | {"solution": [[0, 1, "south"]]}
    if name == "forest":
        header = {"format": "gridproof/1", "game": name}
        return (
            header | {"rows": ["$*.DE", "**...", "..*#*", "S.*.."], "room": {"rows": ["S.*"]}},
            header | {"rows": ["..G.E", "**.!.", "..*#.", "S.*M!"], "solution": [[0, 0]]},
        )
    top, *rest = first["deck"]
    relics = [1 + place % 3 + place // 4 * 4 for place in first["relics"]]
    second = dungeon.Level("expedition", first["heroes"], [top, *rest[::-1]], relics, first["oil"])
    return first, dungeon.write(second) | {"name": first["name"]}


@pytest.mark.parametrize("name", LEVELS)
def test_without_the_solution_nothing_hidden_shows_in_any_form(tmp_path, name):
    first, second = alike_to_a_player(name)
    whole = zip(outputs(tmp_path, first, ""), outputs(tmp_path, second, ""), strict=True)
    assert all(one != other for one, other in whole)
    assert outputs(tmp_path, first, "--no-solution") == outputs(tmp_path, second, "--no-solution")


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_forest_without_its_solution_is_a_position_for_hint(tmp_path, form):
    position = tmp_path / "position"
    position.write_text(run("show", LEVELS["forest"], "--no-solution", form).out)
    assert "012#????" in position.read_text()
    assert run("hint", position).out.split(":", 1)[1] in run("hint", LEVELS["forest"]).out


def test_a_png_has_its_numbers_although_it_uses_no_font(tmp_path):
    assert run("show", LEVELS["forest"], "--no-solution --out", tmp_path / "a.PNG").code == 0
    with Image.open(tmp_path / "a.PNG") as image:
        assert (image.format, image.size) == ("PNG", (536, 576))
        colours = {colour for _, colour in image.convert("RGB").getcolors(2**16)}
    assert {(0x1F, 0x5F, 0xB0), (0x1F, 0x6B, 0x2C)} <= colours  # Those of a 1 and of a 2.


def test_letters_differ():
    letters = "0123456789OoQSPM?#.é "
    assert len({png(text_picture(letter)) for letter in letters}) == len(letters)


def test_without_the_extra_a_png_is_refused_with_the_cure(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    result = run("show", LEVELS["rockets"], "--out", tmp_path / "a.png")
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert 'pip install ".[png]"' in result.err
    assert run("show", LEVELS["rockets"], "--out", tmp_path / "a.svg").code == 0
    assert ".svg or .png" in run("show", LEVELS["rockets"], "--out", tmp_path / "a.jpg").err
