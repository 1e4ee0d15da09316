"""A maker's commands: new, design, verify and show."""

from xml.etree import ElementTree

import pytest

import gridproof
from gridproof import forest
from gridproof.campaign.read import read_campaign
from gridproof.games import GAMES
from tests.campaign.files import edit, written
from tests.support import run

SKETCH = "S....##\n.....##\n..$....\n##.....\n##....E\n"


def test_the_sample_of_version_1_reads_whole_however_it_was_saved(campaign):
    def facts():
        return [(one.name, one.tip, one.id) for one in read_campaign(campaign).stops]

    clean = facts()
    assert [fact[:2] for fact in clean] == [
        ("Side door", "Mice turn right at a wall."),
        ("", "One arrow will do."),
        ("</text><script>チーズ", ""),
    ]
    text = campaign.read_text(encoding="utf-8").replace("\n", "\r\n")
    campaign.write_bytes(text.replace("levels/", r"levels\\").encode("utf-16"))
    assert facts() == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hints =", "hint =", "chapter 1, level 1: unknown key 'hint'; did you mean \"hints\"?"),
        ('title = "Cheese', 'titel = "Cheese', 'did you mean "title"?'),
        ("[colours]", "[colors]", 'did you mean "colours"?'),
        ('"Side door"', "Side door", "line 20, column 8: invalid value"),
        ("row = 2", "row =\xa02", "that is a no-break space"),
        ("row = 2", 'row = "two"', "chapter 2, level 1, row: expected a whole number"),
        ("row = 2", "row = 3", "pack.jsonl has no row 3; it holds 3 levels"),
        ("row = 2", "", "pack.jsonl holds several levels"),
        ("door.txt", "dor.txt", 'did you mean "door.txt"?'),
        ('"wall"', '"walls"', 'did you mean "wall"?'),
        ("#14324a", "#ffffff", "colours, background: #ffffff is too light"),
        ("#ffb454", "red;x", "expected a colour"),
        ("cover.svg", "pack.jsonl", "cover: a picture's name ends in"),
        ("campaign/1", "campaign/2", "needs a newer Gridproof"),
        ("author =", 'game = "rocket"\nauthor =', 'did you mean "rockets"?'),
        ("author =", 'game = "forest"\nauthor =', "a rockets level among forest levels"),
        ("row = 2", "row = 2\nadventure = { shop = true }", "unknown key 'shop'"),
    ],
)
def test_a_mistake_gets_its_place_and_the_nearest_word(campaign, old, new, cause):
    edit(campaign, old, new)
    result = run("verify", campaign)
    assert (result.code, cause in result.err) == (2, True), result.err


@pytest.mark.parametrize("command", ["solve", "critique", "hint"])
def test_a_command_for_one_level_says_what_to_name_in_a_campaigns_place(campaign, command):
    result = run(command, campaign)
    assert (result.code, "name the file of one of its levels" in result.err) == (2, True)


@pytest.mark.parametrize("way", ["../outside.txt", "link.txt", "{}/outside.txt"])
@pytest.mark.parametrize("key", ["file", "design", "sketch", "cover"])
def test_no_file_outside_the_folder_is_read_or_written(tmp_path, way, key):
    (folder := tmp_path / "inside").mkdir()
    if key != "design":
        (tmp_path / "outside.txt").write_text(SKETCH)
    (folder / "link.txt").symlink_to(tmp_path / "outside.txt")
    (folder / "a.txt").write_text("S.*\n..E")
    name = f'"{way.format(tmp_path)}"'
    level = {
        "file": f"file = {name}",
        "design": f"file = {name}\ndesign = {{}}",
        "sketch": f'file = "b.txt"\ndesign = {{ sketch = {name} }}',
    }.get(key, 'file = "a.txt"')
    path = written(folder, level, head='game = "forest"\n' + f"cover = {name}" * (key == "cover"))
    command = "design" if key in ("design", "sketch") else "verify"
    assert "not a path inside the campaign's folder" in run(command, path).err
    assert (tmp_path / "outside.txt").exists() == (key != "design")


@pytest.mark.parametrize("game", GAMES)
def test_a_new_campaign_works_and_is_never_written_over(tmp_path, game):
    assert run("new", tmp_path, "--game", game).code == 0
    path = tmp_path / "campaign.toml"
    result = run("verify", path)
    assert (result.code, "note:" in result.out) == (0, False), result.out
    edit(path, "Your name", "Mine")
    assert "exists; name a new folder" in run("new", tmp_path, "--game", game).err
    assert read_campaign(path).table.author == "Mine"


def test_a_campaign_from_a_pack_has_its_levels_in_order(tmp_path, campaign):
    pack = campaign.with_name("pack.jsonl")
    assert run("new", tmp_path / 'a "b"', "--from", pack).code == 0
    made = read_campaign(tmp_path / 'a "b"')
    assert made.table.title == 'A "b"'
    assert [stop.puzzle for stop in made.stops] == list(gridproof.load(pack))


def test_design_makes_what_is_missing_and_keeps_a_sketchs_shape(tmp_path):
    (tmp_path / "sketch.txt").write_text(SKETCH)
    (tmp_path / "mine.txt").write_text("S..*\n...E")
    sketched = 'design = { sketch = "sketch.txt", traps = 5, min_tier = 2 }'
    tables = (f'file = "{name}"\n{sketched}' for name in ("mine.txt", "a/1.txt", "a/2.json"))
    path = written(tmp_path, *tables)
    assert "a/1.txt is not made yet" in run("verify", path).err
    assert "made 2 levels" in run("design", path).out
    assert (tmp_path / "mine.txt").read_text() == "S..*\n...E"
    levels = [stop.puzzle.level for stop in read_campaign(path).stops[1:]]
    assert levels[0] != levels[1]
    for level in levels:
        assert (str(level).replace("*", ".") + "\n", len(level.traps)) == (SKETCH, 5)
        assert forest.Solver().solve(level).tier >= 2
    assert "made 0 levels" in run("design", path).out


@pytest.mark.parametrize(
    ("game", "table", "cause"),
    [
        ("forest", "trap = 3", "unknown key 'trap'; did you mean \"traps\"?"),
        ("forest", "min_tier = 7", "min_tier takes a whole number from 1 to 3"),
        ("rockets", 'idea = "breakk"', "not 'breakk'; did you mean \"break\"?"),
    ],
)
def test_a_mistaken_design_is_refused_before_any_level_is_made(tmp_path, game, table, cause):
    tables = 'file = "1.txt"\ndesign = {}', f'file = "2.txt"\ndesign = {{ {table} }}'
    message = run("design", written(tmp_path, *tables, head=f'game = "{game}"')).err
    assert "chapter 1, level 2, design: " in message
    assert cause in message
    assert not (tmp_path / "1.txt").exists()


def test_verify_fails_on_a_level_that_cannot_be_won(campaign):
    edit(campaign.parent / "levels" / "door.txt", "arrows: 1", "arrows: 0")
    result = run("verify", campaign)
    assert result.code == 1
    assert "Level 1, Side door (levels/door.txt): FAILED: unsolvable" in result.out


def test_verify_points_out_names_copies_and_jumps(tmp_path):
    hard = forest.BoardBuilder(forest.Settings(width=12, height=12, min_tier=2)).build(1)
    grids = {"a": "S..*\n...E", "b": "*..S\nE...", "c": str(hard)}
    for name, grid in grids.items():
        (tmp_path / f"{name}.txt").write_text(grid)
    names = {"a": "Glade", "b": "Wood", "c": "glade"}
    result = run(
        "verify", written(tmp_path, *(f'file = "{f}.txt"\nname = "{n}"' for f, n in names.items()))
    )
    assert result.code == 0
    assert [line.split(":")[1] for line in result.out.splitlines() if line.startswith("note")] == [
        " level 3 has the name of level 1, 'glade'",
        " level 2 is a near copy of level 1",
        " level 3 is a steep jump",
    ]


def test_the_contact_sheet_keeps_a_makers_text_as_text(campaign):
    sheet = campaign.with_name("sheet.svg")
    assert run("show", campaign, "--out", sheet).code == 0
    texts = [one.text for one in ElementTree.parse(sheet).findall("{*}text")]
    assert {"Cheese Run, by Zoë <b>&</b> 李", "الفصل الثاني", "3. </text><script>チーズ"} < set(
        texts
    )
    assert "is an input" in run("show", campaign, "--force --out", sheet.with_stem("cover")).err
