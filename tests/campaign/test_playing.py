"""A campaign as the server plays it."""

import pytest

from gridproof import dungeon, forest
from gridproof.campaign.read import read_campaign
from gridproof.dungeon.web.playable import request_for
from tests.campaign.files import edit, written
from tests.support import run
from tests.web.clients import Player, accepted, client_for, refused


class Opened:
    def __init__(self, path, game="rockets"):
        self.path, self.game = path, game
        self.client = client_for(path.parent.parent / "saves", campaign=path)

    def listing(self):
        (only,) = accepted(self.client.get(f"/api/{self.game}/campaigns"))["campaigns"]
        return only

    def stars(self):
        return [level["stars"] for one in self.listing()["chapters"] for level in one["levels"]]

    def level(self, number, **more):
        return Player(self.client, self.game, campaign=self.listing()["key"], number=number, **more)


def win(player):
    player.move({"kind": "solution"})
    assert player.move({"kind": "start"})[0]["outcome"] == "won"


def test_it_opens_as_a_game_of_its_own(campaign):
    opened = Opened(campaign)
    assert opened.client.get("/").url.path == "/rockets"
    assert (
        opened.client.get("/api/rockets/cover").text == campaign.with_name("cover.svg").read_text()
    )
    view = opened.level(1).view
    assert (view["caption"], view["tip"]) == ("Side door", "Mice turn right at a wall.")
    asked = {"campaign": opened.listing()["key"], "number": 4}
    assert "levels 1 to 3" in refused(opened.client.post("/api/rockets/runs", json=asked), 422)


def test_stars_and_runs_follow_a_level_that_is_moved_or_renamed(campaign):
    opened = Opened(campaign)
    win(player := opened.level(2))
    assert opened.stars() == [0, 2, 0]
    edit(campaign, "row = 2", "row  = 0")
    edit(campaign, "row = 0", "row = 2")
    assert opened.stars() == [0, 0, 2]
    moved = Opened(campaign.parent.rename(campaign.parent.with_name("other")) / campaign.name)
    assert moved.stars() == [0, 0, 2]
    assert moved.level(3, revisit=True).id == player.id


def test_a_campaign_with_an_id_keeps_its_links_when_its_folder_is_renamed(campaign):
    edit(campaign, "author =", 'id = "cheddar"\nauthor =')
    key = Opened(campaign).listing()["key"]
    moved = Opened(campaign.parent.rename(campaign.parent.with_name("other")) / campaign.name)
    assert moved.listing()["key"] == key == "my-cheddar"


def test_an_edited_file_shows_on_reload_and_a_broken_one_names_its_fault(campaign):
    opened = Opened(campaign)
    player = opened.level(1)
    edit(campaign, "Mice turn right", "They turn right")
    assert player.reload()["tip"] == "They turn right at a wall."
    edit(campaign.parent / "levels" / "door.txt", "arrows: 1", "arrows:  2")
    player.reload()
    assert player.snapshot["place"]["is_edited"]
    assert opened.level(1).view["left"] == 2
    edit(campaign, "ending", "endin")
    assert 'did you mean "ending"' in refused(opened.client.get("/api/rockets/campaigns"), 422)
    edit(campaign, "endin", "ending")
    assert opened.stars() == [0, 0, 0]


def test_a_makers_hints_come_one_by_one_before_the_solvers_and_cost_the_star(campaign):
    player = Opened(campaign).level(1)
    assert "Where does" not in str(player.snapshot) + str(Opened(campaign).listing())
    assert player.hint() is None
    assert player.snapshot["place"]["hints"] == ["Where does the mouse go with no arrow?"]
    assert not player.view["unaided"]
    player = Opened(campaign).level(1)
    assert (player.hint(), player.snapshot["place"]["hints_left"]) == (None, 0)
    assert player.hint()["place"] == [2, 0, "south"]


def test_a_plain_pack_is_one_chapter_and_a_row_is_not_saved_over_its_file(campaign):
    opened = Opened(campaign.with_name("pack.jsonl"))
    assert (opened.listing()["title"], opened.stars()) == ("Pack", [0, 0, 0])
    assert opened.level(3).snapshot["place"]["file"] == "pack-row-2.json"


def test_a_forest_adventure_carries_its_purse_on_the_makers_terms(tmp_path):
    (folder := tmp_path / "wood").mkdir()
    grids = ["S.$.*\n.....\n..*.E", "S...*\n.....\n.*..E", "S....\n....*\n*...E"]
    for number, grid in enumerate(grids):
        (folder / f"{number}.txt").write_text(grid)
    head = "[adventure]\ntreasure = 40\nmaps = 0\ngift_percent = 0\nprices = { map = 7, gem = 1 }"
    tables = [f'file = "{number}.txt"' for number in range(3)]
    tables[0] += "\nadventure = { shop = true, prices = { pick = 9 } }"
    path = written(folder, *tables, head=head)

    def cross(player):
        while "exit" not in player.view["actions"]:
            move = forest.hint(player.view).move
            player.move({"kind": move.action.value, "x": move.cell.x, "y": move.cell.y})
        player.move({"kind": "exit"})

    opened = Opened(path, "forest")
    assert opened.level(2).view["coins"] == 0
    cross(first := opened.level(1))
    first.client = Opened(path, "forest").client
    first.move({"kind": "next"})
    assert first.view["prices"] == {"map": 7, "pick": 9, "gem": 1}
    first.move({"kind": "buy_map"})
    refused(first.attempt({"kind": "next"}), 422)
    second = opened.level(2)
    assert [second.view[key] for key in ("coins", "maps", "levels_cleared")] == [33, 1, 1]
    second.hint()
    cross(second)
    assert "next" not in second.view["actions"]
    assert opened.stars() == [3, 2, 0]


def test_a_dungeon_campaign_earns_stars(tmp_path):
    run("new", tmp_path / "deep", "--game dungeon")
    opened = Opened(tmp_path / "deep" / "campaign.toml", "dungeon")
    player, (stop, _) = opened.level(1), read_campaign(opened.path).stops
    assert (player.view["title"], player.view["tip"]) == ("1. The cellar", stop.tip)
    for move in dungeon.Planner().solve(stop.puzzle.level).solution:
        player.move(request_for(move))
    assert opened.stars() == [3, 0]


@pytest.mark.parametrize("key", ["", "../patterns", "my-cheese"])
def test_only_campaigns_on_the_shelf_are_played(tmp_path, key):
    answer = client_for(tmp_path).post("/api/rockets/runs", json={"campaign": key})
    assert "there is no campaign" in refused(answer, 422)
