"""A maker's campaign in the browser, and its levels in Phaser."""

import shutil

import pytest
from playwright.sync_api import expect

from gridproof.campaign.read import read_campaign
from tests.browser.pages import PHONE, ROOT, check_screen
from tests.rockets.web.screen import expect_win, place_by_keys, press, status
from tests.support import FIXTURES, run
from tests.web.servers import Server

pytestmark = pytest.mark.server_only

LOAD_IN_PHASER = """() => new Promise((resolve) => new Phaser.Game({
  type: Phaser.CANVAS, audio: { noAudio: true }, banner: false,
  scene: {
    preload() {
      this.load.tilemapTiledJSON("level", "campaign-000.tmj");
      this.load.spritesheet("rockets", "rockets.png", { frameWidth: 48, frameHeight: 48 });
    },
    create() {
      const map = this.make.tilemap({ key: "level" });
      const tiles = map.addTilesetImage("rockets");
      const pieces = map.createLayer("pieces", tiles).filterTiles((tile) => tile.index > 0);
      const mice = map.createFromObjects("sprites", { type: "mouse_east" });
      resolve({
        name: map.properties.find(({ name }) => name === "name").value,
        pieces: pieces.map(({ x, y, index }) => [x, y, tiles.getTileData(index).type]),
        mice: mice.map(({ x, y, frame }) => [x, y, tiles.getTileData(frame.name + 1).type]),
      });
    },
  },
}))"""


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign") / "cheese"
    return shutil.copytree(FIXTURES / "campaign" / "1", folder) / "campaign.toml"


@pytest.fixture(scope="module")
def server(campaign):
    with Server(campaign.parents[1], campaign) as running:
        yield running


def test_a_campaign_is_edited_and_played_to_its_ending(page, campaign):
    page.goto("/")
    expect(page.get_by_text("by Zoë <b>&</b> 李")).to_be_visible()
    expect(page).to_have_title("Cheese Run")
    check_screen(page, "campaign")
    press(page, "Start the campaign")
    page.get_by_role("link", name="Open in the editor").click()
    with page.expect_download() as saving:
        press(page, "Export")
    assert saving.value.suggested_filename == "door.txt"
    page.go_back()
    expect(page.get_by_text("Side door")).to_be_visible()
    drawing = saving.value.path().read_text().replace("arrows: 1", "arrows: 2")
    (campaign.parent / "levels" / "door.txt").write_text(drawing)
    with page.expect_response("**/runs") as begun:
        page.reload()
    assert begun.value.json()["view"]["left"] == 2
    press(page, "Hint")
    press(page, "Another hint")
    expect(page.get_by_role("dialog")).to_contain_text("<i>Look</i> up.")
    page.get_by_role("button", name="Show me a move").press("Enter")
    expect(status(page)).to_contain_text("Point an arrow south")
    page.set_viewport_size(PHONE | {"height": 560})
    for stop in read_campaign(campaign).stops:
        expect(page.get_by_role("heading", name=f"Level {stop.number}")).to_be_visible()
        place_by_keys(page, stop.puzzle.solution)
        press(page, "Start")
        expect_win(page).get_by_role(
            "button", name="Finish" if stop.number == 3 else "Next"
        ).click()
    expect(page.locator(".ending")).to_contain_text("All the cheese is yours.")
    expect(page.locator(".ending")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".ending")).to_contain_text("8 of 9 stars")
    check_screen(page, "campaign-ending-phone")


def test_phaser_loads_an_exported_map(page, tmp_path):
    sample = FIXTURES / "campaign" / "1" / "campaign.toml"
    assert run("export", sample, "--to tiled-json --out", tmp_path).code == 0
    shutil.copy(ROOT / "node_modules" / "phaser" / "dist" / "phaser.min.js", tmp_path)
    (tmp_path / "index.html").write_text('<script src="phaser.min.js"></script>')
    page.route("**/maps/*", lambda one: one.fulfill(path=tmp_path / one.request.url.split("/")[-1]))
    page.goto("/maps/index.html")
    assert page.evaluate(LOAD_IN_PHASER) == {
        "name": "Side door",
        "pieces": [[2, 2, "rocket"]],
        "mice": [[24, 24, "mouse_east"]],
    }
