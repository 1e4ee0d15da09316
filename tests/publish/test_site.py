"""What only a published site does. `--site` runs the tests that it shares with the server."""

import json
import re
import shutil
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gridproof import rockets
from gridproof.campaign.read import read_campaign
from tests.browser.fixtures import PATIENCE_MS, QUIET_FLAGS, find_chromium
from tests.browser.pages import check_screen, screenshot
from tests.publish.sites import SUBFOLDER, FileServer, publish
from tests.rockets.web.scenes import CORNER, TOO_HARD, WINNING_ARROW
from tests.rockets.web.screen import expect_arrow, expect_win, place_by_keys, press, status, tile
from tests.support import FIXTURES
from tests.web.clients import Player

LESSON = "/rockets?campaign=lessons&number=1"
# Playwright's own list also takes away the storage that a browser gives to a foreign frame.
AS_PLAYERS_HAVE_IT = (
    "--disable-features=DialMediaRouteProvider,MediaRouter,OptimizationHints,Translate"
)
KEEP_WORKERS = """
window.workers = [];
window.Worker = class extends Worker {
  constructor(...given) { super(...given); workers.push(this); }
};
"""
REFUSE_STORAGE = """
for (const name of ["indexedDB", "localStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""
PRESS_STOP = """async () => {
  const stop = () => document.querySelector(".waiting button");
  while (!stop()) await new Promise((resolve) => setTimeout(resolve, 10));
  stop().click();
}"""
BLOCK_WRITES = """async () => {
  const opening = indexedDB.open("gridproof-saves:");
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const { put } = IDBObjectStore.prototype;
  window.isBlocked = true;
  IDBObjectStore.prototype.put = function (...given) {
    window.isWriting = true;
    const keepOpen = () => { if (isBlocked) this.count().onsuccess = keepOpen; };
    keepOpen();
    return put.apply(this, given);
  };
}"""


@pytest.fixture
def lasting(browser, server, console, tmp_path_factory):
    """A page of a real profile. The usual ones are incognito, where storage has other rules."""
    options = {
        "executable_path": find_chromium(),
        "args": [*QUIET_FLAGS, AS_PLAYERS_HAVE_IT],
        "base_url": server.url,
    }
    folder = tmp_path_factory.mktemp("profile")
    with browser.browser_type.launch_persistent_context(folder, **options) as profile:
        profile.set_default_timeout(PATIENCE_MS)
        console.watch(profile.pages[0])
        yield profile.pages[0]


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def turn(page, direction):
    tile(page, 0, 0).click()
    expect_arrow(page, 0, 0, direction)


def wait_until_kept(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_the_first_screen_comes_before_python_and_no_link_starts_python_again(page):
    held = []
    page.context.route("**/libraries.bin", lambda route: held.append(route), times=1)
    page.add_init_script(KEEP_WORKERS)
    page.goto("/")
    expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
    check_screen(page, "site-loading")
    link(page, "Play Rockets").click()
    press(page, "Start the campaign")
    expect(page.locator(".waiting")).to_contain_text("Loading")
    screenshot(page, "site-waiting")
    held[0].continue_()
    turn(page, "north")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    for name in ("Puzzles", "Menu", "Play Forest"):
        link(page, name).click()
    expect(page).to_have_title("Forest · Gridproof")
    for _ in range(3):
        page.go_back()
    turn(page, "east")
    assert page.evaluate("workers.length") <= 2
    assert page.locator("main").count() == 1


def test_a_page_that_is_left_does_nothing_more(new_page, api):
    page = new_page(motion=True)
    player = Player(api, "rockets", level=CORNER)
    player.move(WINNING_ARROW)
    page.goto(player.page)
    press(page, "Start")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    link(page, "Puzzles").click()
    page.wait_for_timeout(4000)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_move_is_stored_before_it_is_shown_and_two_tabs_lose_none(page):
    page.goto(LESSON)
    turn(page, "north")
    page.evaluate(BLOCK_WRITES)
    tile(page, 0, 0).click()
    page.wait_for_function("() => window.isWriting")
    page.wait_for_timeout(300)
    expect_arrow(page, 0, 0, "north")
    page.evaluate("isBlocked = false")
    expect_arrow(page, 0, 0, "east")

    (other := page.context.new_page()).goto(page.url)
    turn(other, "south")
    tile(page, 0, 0).click()
    expect(page.locator(".toast")).to_contain_text("another tab")
    expect_arrow(page, 0, 0, "south")
    other.goto("/rockets?campaign=lessons&number=2")
    turn(other, "north")
    for _ in range(2):  # Each is made on a copy of the saves that the other is about to change.
        for tab in (page, other):
            tile(tab, 0, 0).click()
    expect_arrow(other, 0, 0, "south")
    expect_arrow(page, 0, 0, None)
    address = other.url
    other.close()
    page.goto(address)
    expect_arrow(page, 0, 0, "south")


def test_where_storage_is_refused_play_goes_on_and_the_saves_go_to_another_device(new_page):
    laptop = new_page()
    laptop.goto(LESSON)
    turn(laptop, "north")
    phone = new_page(phone=True)
    phone.add_init_script(REFUSE_STORAGE)
    phone.goto("/rockets?campaign=lessons&number=2")
    turn(phone, "north")
    turn(phone, "east")
    expect(phone.locator(".trouble")).to_contain_text("does not let the game save")
    check_screen(phone, "site-no-storage-phone")
    with phone.expect_download() as saving:
        press(phone, "Download")

    for name in ("Puzzles", "Menu"):
        link(laptop, name).click()
    press(laptop, "Saves")
    check_screen(laptop, "site-saves")
    picker = laptop.get_by_label("Load saves from a file")
    picker.set_input_files(FIXTURES / "campaign" / "1" / "pack.jsonl")
    expect(laptop.locator(".toast")).to_contain_text("not a file of saves")
    picker.set_input_files(saving.value.path())
    laptop.get_by_role("link", name="Continue: Lessons: Level 2").click()
    expect_arrow(laptop, 0, 0, "east")
    link(laptop, "Puzzles").click()
    expect(laptop.get_by_role("button", name="Unfinished 2")).to_be_visible()


def test_a_level_that_was_edited_on_two_devices_keeps_both_versions(new_page):
    laptop, phone = new_page(), new_page()
    for page, name in ((laptop, "Laptop's"), (phone, "Phone's")):
        page.goto("/rockets?editor=shared")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Name").press("Tab")
        page.goto("/")
    press(phone, "Saves")
    with phone.expect_download() as saving:
        press(phone, "Download saves")
    for _ in range(2):  # Loading the file again adds no third version.
        press(laptop, "Saves")
        laptop.get_by_label("Load saves from a file").set_input_files(saving.value.path())
        expect(laptop.get_by_role("dialog")).to_have_count(0)
    laptop.goto("/rockets?editor")
    press(laptop, "My levels")
    expect(laptop.get_by_role("listitem").locator("b")).to_have_text(["Phone's", "Laptop's"])


def test_full_storage_is_told_of_and_caught_up_with_once_there_is_room(lasting, server):
    page = lasting
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 1})
    page.goto(LESSON)
    turn(page, "north")
    expect(page.locator(".trouble")).to_contain_text("no room left")
    session.send("Storage.overrideQuotaForOrigin", {"origin": server.url})
    turn(page, "east")
    expect(page.locator(".trouble")).to_be_empty()
    page.reload()
    expect_arrow(page, 0, 0, "east")


def test_saves_of_a_newer_version_are_left_alone(page, side_door):
    stamp, file = side_door.sync()
    newer = file[:60] + (99).to_bytes(4) + file[64:]  # SQLite's user_version.
    side_door.sync(stamp, newer)
    page.goto(LESSON)
    turn(page, "north")
    expect(page.locator(".trouble")).to_contain_text("newer version")
    assert side_door.sync()[1] == newer


def test_a_search_is_stopped_holds_up_no_move_and_outlives_its_worker(page, api):
    player = Player(api, "rockets", level=TOO_HARD)
    page.add_init_script(KEEP_WORKERS)
    page.goto(player.page)
    press(page, "Hint")
    page.evaluate(PRESS_STOP)
    page.get_by_role("gridcell", name=re.compile("empty", re.I)).first.click()
    expect(page.locator("#announcer")).to_contain_text("Arrow north")
    player.reload()
    assert (player.snapshot["revision"], player.snapshot["hint"]) == (1, None)

    link(page, "Open in the editor").click()
    expect(status(page)).to_contain_text("Too hard")
    press(page, "Review")
    expect(page.locator(".workshop .detail")).to_contain_text("%")
    order = page.evaluate(
        """async (path) => {
          const shell = document.querySelector('link[href$="shell.css"]').href;
          const { request } = await import(new URL("api.js", shell));
          await request(path, { revision: 1, move: { kind: "clear" } });
          return document.querySelector(".workshop .spinner") ? "move first" : "review first";
        }""",
        f"{player.path}/moves",
    )
    assert order == "move first"
    page.evaluate("for (const worker of workers) worker.terminate()")
    expect(page.get_by_role("region", name="Review", exact=True)).to_be_visible()
    assert player.reload()["arrows"] == []


def test_it_plays_in_another_origins_frame_and_refuses_foreign_content(
    lasting, server, tmp_path, console
):
    page = lasting
    console.allow("Content Security Policy", "favicon", "404")
    inner = f"{server.url}{SUBFOLDER}index.html?game=rockets&campaign=lessons"
    (tmp_path / "index.html").write_text(f'<iframe width=900 height=700 src="{inner}"></iframe>')
    with FileServer(tmp_path) as arcade:
        page.goto(arcade.url.replace("127.0.0.1", "localhost") + SUBFOLDER)
        game = page.frame_locator("iframe")
        turn(game, "north")
        page.reload()
        turn(game, "east")
        reach = "url => fetch(url, { mode: 'no-cors' }).then(() => 'reached', () => 'refused')"
        assert page.frames[1].evaluate(reach, f"{arcade.url}/blank") == "refused"
        page.goto("about:blank")
    assert {path for path in server.asked if not path.startswith(SUBFOLDER)} <= {"/blank"}


def test_a_makers_game_works_offline_and_keeps_its_saves_in_a_new_version(
    new_page, server, tmp_path
):
    page = new_page(service_workers="allow")
    folder = shutil.copytree(FIXTURES / "campaign" / "1", tmp_path / "cheese")
    publish(folder, "--out", tmp_path / "1")
    server.folders[SUBFOLDER] = tmp_path / "1"
    page.goto(SUBFOLDER + "?mode=daily&editor")
    expect(page).to_have_title("Cheese Run")
    expect(page.get_by_text("by Zoë <b>&</b> 李")).to_be_visible()
    assert page.locator(".front img").evaluate("cover => cover.decode().then(() => true)")
    check_screen(page, "site-campaign")
    wait_until_kept(page)

    server.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    press(page, "Start the campaign")
    place_by_keys(page, rockets.Solver().solve(read_campaign(folder).stop(1).puzzle.level).solution)
    expect(link(page, "Open in the editor")).to_have_count(0)
    assert "gridproof" not in page.locator("body").inner_text().lower()
    press(page, "Start")
    expect_win(page)

    toml = folder / "campaign.toml"
    toml.write_text(toml.read_text().replace("Cheese Run", "Cheese Run II"))
    publish(folder, "--out", tmp_path / "2")
    [code] = (tmp_path / "2").glob("app-*/code.bin")
    code.rename(tmp_path / "late")
    server.folders[SUBFOLDER], server.is_down = tmp_path / "2", False
    page.goto(SUBFOLDER)
    expect(page.get_by_role("button", name="Continue with level 2")).to_be_visible()
    while not any(path.endswith(f"{code.parent.name}/code.bin") for path in server.asked):
        page.wait_for_timeout(100)
    page.reload()
    expect(page.get_by_role("button", name="Continue with level 2")).to_be_visible()
    expect(page).to_have_title("Cheese Run")

    (tmp_path / "late").rename(code)
    page.reload()
    expect(page.get_by_text("A new version is ready.")).to_be_visible()
    screenshot(page, "site-update")
    server.is_down = True
    press(page, "Reload")
    expect(page).to_have_title("Cheese Run II")
    expect(page.get_by_role("button", name="Continue with level 2")).to_be_visible()

    # itch.io gives each upload a new address, at an origin that other games share.
    publish(FIXTURES / "campaign" / "1", "--out", tmp_path / "other")
    server.folders |= {"/upload/": tmp_path / "2", "/other/": tmp_path / "other"}
    server.is_down = False
    for path, offer in (("/other/", "Start the campaign"), ("/upload/", "Continue with level 2")):
        page.goto(path)
        expect(page.get_by_role("progressbar")).to_have_count(0)
        expect(page.get_by_role("button", name=offer)).to_be_visible()


def test_a_site_that_is_taken_down_makes_way(new_page, server, tmp_path, console):
    console.allow("404")
    page = new_page(service_workers="allow")
    page.goto(SUBFOLDER)
    wait_until_kept(page)
    (tmp_path / "index.html").write_text("<title>Another site</title>")
    server.folders[SUBFOLDER] = tmp_path
    page.reload()
    expect(link(page, "Play Rockets")).to_be_visible()
    page.evaluate("async () => { while ((await caches.keys()).length > 0); }")
    page.reload()
    expect(page).to_have_title("Another site")


def test_the_daily_puzzle_follows_the_players_own_clock(new_page):
    page = new_page(timezone_id="Etc/GMT-14" if datetime.now(UTC).hour >= 11 else "Etc/GMT+12")
    page.goto("/rockets?mode=daily")
    press(page, "Share")
    today = page.evaluate("new Date().toLocaleDateString('sv').replaceAll('-', '')")
    assert f"seed={today}" in page.get_by_label("Link").input_value()


def test_a_download_that_fails_is_told_of(page, console):
    console.allow("404", "could not be loaded")
    page.context.route("**/libraries.bin", lambda route: route.fulfill(status=404))
    page.goto("/")
    expect(page.get_by_text("The game could not be loaded.")).to_be_visible()


def test_it_can_be_installed(lasting):
    lasting.goto(SUBFOLDER)
    session = lasting.context.new_cdp_session(lasting)
    assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Gridproof")
    assert urlsplit(manifest["manifest"]["startUrl"]).path == f"{SUBFOLDER}index.html"
