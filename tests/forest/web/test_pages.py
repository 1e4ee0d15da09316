"""Forest, played through its page."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product

import pytest
from playwright.sync_api import expect

from gridproof import forest
from tests.browser.exchanges import exchange
from tests.browser.pages import PHONE, ROOT, check_screen, screenshot
from tests.forest.web.scenes import (
    CELLAR,
    GLADE,
    at,
    document,
    in_campaign,
    lose_the_glade,
    on_board,
    play_until,
)
from tests.forest.web.screen import (
    button,
    cell,
    click_to_a_win,
    dialog,
    expect_cell,
    expect_count,
    expect_lives,
    owl,
    visit,
)
from tests.web.clients import Player

# Notes what is animated and which pitches sound.
SPY = """
window.moved = [];
window.pitches = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  moved.push(this.getAttribute("class"));
  return animate.apply(this, how);
};
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, time) {
  pitches.push(value);
  return setValueAtTime.call(this, value, time);
};
"""
COIN_PITCH, GEM_PITCH = 988, 2637


@pytest.fixture(scope="module")
def arcade(tmp_path_factory):
    """Another site on loopback, to frame the game."""
    folder = tmp_path_factory.mktemp("arcade")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.fixture(scope="module")
def play_options(arcade):
    return "--allow-embed", arcade[1]


def test_a_newcomer_is_guided_through_level_1_and_finds_the_score_kept(page):
    page.goto("/forest")
    expect(button(page, "Start the adventure")).to_be_visible()
    check_screen(page, "forest-lobby")
    button(page, "Start the adventure").click()
    expect(owl(page)).to_contain_text("A number counts the traps")
    button(page, "Show me").click()
    expect(owl(page)).to_contain_text(re.compile("is safe|is a trap"))
    check_screen(page, "forest-tutorial")

    gate = cell(page, 4, 0)
    while gate.get_attribute("data-thing") == "locked":
        do_as_the_owl_says(page)
    expect_cell(page, 4, 0, "Exit, open")
    gate.click()
    expect(dialog(page, "Level 1 clear!")).to_contain_text("No trapEarnedNo hintEarned")
    check_screen(page, "forest-rewards")
    button(page, "Next level").dblclick()
    expect(owl(page)).to_contain_text("Flag the traps")
    expect_lives(page, 3)

    page.get_by_role("link", name="Forest").click()
    expect(page.get_by_role("region", name="Best scores")).to_contain_text("points, level 1")
    button(page, "Continue: Level 2").click()
    expect(page.get_by_role("heading", name="Level 2")).to_be_visible()


def do_as_the_owl_says(page):
    is_safe = page.locator(".marker.safe").count() > 0
    marked = page.locator(".cell:has(.safe)" if is_safe else ".cell:has(.danger)")
    target = cell(page, *marked.evaluate("({dataset}) => [dataset.x, dataset.y]"))
    target.click(button="left" if is_safe else "right")
    expect(target).not_to_have_accessible_name(re.compile("Hidden, column"))


def test_the_shop_sells_items_buys_gems_and_survives_a_reload(phone, api):
    player = play_until(in_campaign(api, seed=2, level=4), "status", "won")
    player.move({"kind": "next"})
    visit(phone, play_until(player, "status", "won"))
    phone.set_viewport_size({"width": 640, "height": 360})
    expect(button(phone, "Visit the shop")).to_be_focused()
    phone.keyboard.down("Enter")
    expect(dialog(phone, "Toad's shop")).to_be_visible()
    phone.keyboard.down("Enter")
    phone.keyboard.up("Enter")
    phone.keyboard.press("Enter")
    for part in (".patter", ".wares", ".actions"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    screenshot(phone, "forest-shop-sideways")
    phone.set_viewport_size(PHONE)
    check_screen(phone, "forest-shop-phone")
    button(phone, "Sell a gem").tap()
    expect_count(phone, "Coins", 100)
    button(phone, "Buy a map").dblclick()
    expect_count(phone, "Coins", 50)
    phone.reload()
    expect(button(phone, "Buy a pick")).to_be_disabled()
    expect(button(phone, "Sell a gem")).to_be_disabled()
    button(phone, "Next level").tap()
    expect(phone.get_by_role("heading", name="Level 6")).to_be_visible()
    expect(button(phone, "Map")).to_contain_text("2")


def test_a_loss_is_continued_once_after_five_seconds_at_the_campfire(page, api):
    page.clock.install()
    visit(page, on_board(api, "!*!!E\n.....\nS..**"))
    cell(page, 0, 0).click()
    expect_cell(page, 0, 0, "Sprung elite trap")
    expect_lives(page, 1)
    cell(page, 1, 0).click()
    expect(dialog(page, "Game over")).to_contain_text("0 total score")
    check_screen(page, "forest-game-over")

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    button(page, "Continue").click()
    page.clock.run_for(4900)
    expect(dialog(page, "Campfire")).to_contain_text("1 second")
    screenshot(page, "forest-campfire")
    expect_lives(page, 0)
    page.clock.run_for(100)
    expect_lives(page, 3)
    page.clock.resume()

    cell(page, 2, 0).click()
    cell(page, 3, 0).click()
    expect(dialog(page, "Game over")).to_contain_text("already continued")
    expect(button(page, "Continue")).to_have_count(0)
    page.get_by_role("link", name="Menu").click()
    expect(page.get_by_role("link", name="Play Forest")).to_be_visible()


def test_the_manuals_host_page_refuses_and_then_grants_a_continue(page, api, server, arcade):
    player = lose_the_glade(on_board(api, GLADE))
    manual = (ROOT / "docs" / "playing-forest.md").read_text(encoding="utf-8")
    example = re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1]
    example = example.replace("/forest", player.page).replace("http://localhost:8642", server.url)
    folder, address = arcade
    (folder / "index.html").write_text(example, encoding="utf-8")
    page.goto(address)
    game = page.frame_locator("iframe")
    expect(dialog(game, "Game over")).to_contain_text("Watch a short film to go on")

    button(game, "Continue").click()
    button(page, "Skip").click()
    expect(game.get_by_text("not granted")).to_be_visible()

    button(game, "Continue").click()
    expect(button(page, "Finish")).to_be_visible()
    button(game, "Cancel").click()
    expect(button(page, "Finish")).to_be_hidden()
    assert player.reload()["status"] == "lost"

    button(game, "Continue").click()
    button(page, "Finish").click()
    expect_lives(game, 3)
    expect(game.get_by_role("dialog")).to_have_count(0)


def test_the_keyboard_alone_plays_hints_items_and_the_room(page, api):
    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    visit(page, on_board(api, CELLAR))
    press("e")
    expect(owl(page)).to_contain_text("Dig a path from the fox")
    press("h")
    expect(owl(page)).to_contain_text("Look at the")
    expect(page.locator(".marker.clue").first).to_be_visible()
    expect(page.locator(".marker:is(.safe, .danger)")).to_have_count(0)
    press("h")
    expect(owl(page)).to_contain_text(re.compile(r"\(column \d, row \d\) is (safe|a trap): "))
    expect(page.locator(".marker:is(.safe, .danger)")).to_have_count(1)

    cell(page, 0, 3).focus()
    press("ArrowUp ArrowUp f")
    expect_cell(page, 0, 1, "Hidden, flagged")
    expect_count(page, "Traps left", 3)
    press("ArrowRight Enter")
    expect_cell(page, 1, 1, "2 traps near, door to a hidden room")
    press("r")
    expect(page.get_by_role("grid", name="Hidden room, 3 by 3")).to_be_visible()
    press("ArrowUp ArrowUp p Enter")
    expect_count(page, "Gems", 1)
    check_screen(page, "forest-room")
    press("r")
    expect(cell(page, 1, 1)).to_be_focused()
    press("ArrowRight ArrowRight m Space")
    expect_cell(page, 3, 0, "Disarmed trap")
    expect_cell(page, 4, 0, "Exit, open")
    press("e")
    expect(dialog(page, "You made it!")).to_contain_text("No hintMissed")


def test_a_long_press_flags_and_a_tap_digs_on_a_phone(phone, api):
    visit(phone, on_board(api, GLADE))
    box, finger = cell(phone, 0, 2).bounding_box(), phone.context.new_cdp_session(phone)
    touch = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": touch})
    expect_cell(phone, 0, 2, "Hidden, flagged")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    cell(phone, 0, 2).tap()
    cell(phone, 1, 3).tap()
    expect_cell(phone, 1, 2, "1 trap near")
    button(phone, "Flag").tap()
    cell(phone, 3, 4).tap()
    expect_cell(phone, 3, 4, "Hidden, flagged")
    expect_cell(phone, 0, 2, "Hidden, flagged")
    expect_lives(phone, 3)

    phone.goto("/forest?mode=daily&seed=20261225")
    button(phone, "Hint").tap()
    button(phone, "Explain").tap()
    check_screen(phone, "forest-daily-phone")
    assert phone.evaluate("document.body.scrollHeight") <= phone.viewport_size["height"]


@pytest.mark.parametrize("motion", [True, False])
def test_floods_ripple_and_traps_shake_unless_motion_is_reduced(new_page, api, motion):
    page = new_page(motion=motion)
    page.add_init_script(SPY)
    visit(page, on_board(api, "G...E\n.....\n..$..\n*....\nS...."))
    cell(page, 4, 1).click()
    expect_count(page, "Gems", 1)
    delay = "cell => Number.parseFloat(cell.style.getPropertyValue('--delay')) || 0"
    near, far = (cell(page, x, 1).evaluate(delay) for x in (3, 0))
    assert (0 < near < far) == motion
    expect(page.locator(".opening")).to_have_count(0)
    page.evaluate("moved.length = 0")
    cell(page, 0, 3).click()
    expect_lives(page, 2)
    assert ("play" in page.evaluate("moved")) == motion
    assert {COIN_PITCH, GEM_PITCH} <= set(page.evaluate("pitches"))


def test_free_play_is_won_and_its_link_gives_the_same_board(page, api):
    page.goto("/forest")
    for label, value in (("Width", "6"), ("Height", "4"), ("Traps", "3")):
        page.get_by_label(label).fill(value)
    page.get_by_label("Board").select_option("Classic")
    page.get_by_label("Hardest step").select_option("2")
    with exchange(page, "/runs") as heard:
        page.get_by_role("button", name="Play", exact=True).click()
    opened = heard.answer
    assert opened["title"] == "Classic 6x4, 3 traps, tier 2"
    button(page, "Share").click()
    link = page.get_by_label("Link").input_value()
    page.keyboard.press("Escape")
    click_to_a_win(page, opened["view"])
    expect(dialog(page, "You made it!")).to_contain_text("250 points in")
    page.goto(link)
    expect(page.locator(".toast")).to_contain_text("know this board already")
    again = api.get(f"/api/forest/runs/{page.url.rpartition('run=')[2]}").json()
    assert again["view"] == opened["view"] | {"hinted": True}


def test_a_board_is_imported_after_a_bad_one_is_explained(page, console):
    console.allow("422")
    page.goto("/forest")
    button(page, "Import").click()
    for text in ("..E\nS.", GLADE):
        page.get_by_label("Or paste a level").fill(text)
        dialog(page, "Import").get_by_role("button", name="Import").click()
        expect(page.locator(".toast.bad, .grid").first).to_be_visible()
    expect_cell(page, 2, 1, "Rock")


def test_a_file_in_doubt_is_imported_with_the_options_that_the_message_names(page, console):
    console.allow("422")
    page.goto("/forest")
    button(page, "Import").click()
    file = {"name": "field.txt", "mimeType": "text/plain", "buffer": b"...*\n....\n..~.\n...*"}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".toast.bad")).to_contain_text("--marks '~=hidden'")
    page.get_by_label("Options").fill("--marks '~=obstacle' --start 0, 3")
    check_screen(page, "forest-import")
    dialog(page, "Import").get_by_role("button", name="Import").click()
    expect_cell(page, 2, 2, "Rock")


def test_a_levels_name_stays_text_and_a_second_tab_catches_up(page, api, console):
    console.allow("409")
    name = "<img src=x onerror=alert(1)> & the long way round"
    player = Player(api, "forest", level=document(GLADE, name=name))
    visit(page, player)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    player.move(at("flag", 3, 4))
    cell(page, 3, 4).click()
    expect_cell(page, 3, 4, "Hidden, flagged")
    expect_lives(page, 3)


def test_every_usual_way_chords_and_a_ready_door_does_too(page, api):
    player = on_board(
        api, "......E\n.......\n*.*.*.*\n...D...\n*.*.*.*\n.......\n*.*.S.*\nroom:\nS."
    )
    numbers = [(1, 3), (5, 3), (1, 5), (3, 3)]
    for x, y in numbers:
        player.move(at("dig", x, y))
    for x, y in product((0, 2, 4, 6), (2, 4)):
        player.move(at("flag", x, y))
    for x in (0, 2):
        player.move(at("flag", x, 6))
    visit(page, player)
    cell(page, 1, 3).click(button="middle")
    expect_cell(page, 0, 3, "2 traps near")
    cell(page, 5, 3).hover()
    for act, side in product((page.mouse.down, page.mouse.up), ("right", "left")):
        act(button=side)
    expect_cell(page, 6, 3, "2 traps near")
    cell(page, 1, 5).click(delay=500)
    expect_cell(page, 0, 5, "2 traps near")
    cell(page, 3, 3).click()
    expect_cell(page, 3, 2, "2 traps near")
    cell(page, 3, 3).click()
    expect(page.get_by_role("grid", name="Hidden room")).to_be_visible()


def test_a_hint_is_followed_whatever_tool_is_chosen_and_leaves_no_letters(page, api):
    player = in_campaign(api, seed=10, level=40)
    visit(page, player)
    for tool in ("Map", "Flag", "Pick"):
        advice = forest.hint(player.reload())
        button(page, tool).click()
        button(page, "Hint").click()
        button(page, "Explain").click()
        with exchange(page, "/moves") as heard:
            cell(page, *advice.move.cell).click()
        assert heard.body["move"]["kind"] == advice.move.action
        expect(page.locator("[aria-description]")).to_have_count(0)
    assert (player.reload()["maps"], player.view["picks"]) == (1, 1)


def test_a_classic_loss_says_why_and_lets_the_board_be_seen(page, api):
    player = on_board(api, "!..*\n....\n*...\nS..*")
    for move in (at("dig", 0, 0), at("flag", 1, 3)):
        player.move(move)
    visit(page, player)
    cell(page, 0, 3).click()
    over = dialog(page, "Game over")
    expect(over).to_contain_text("A trap at column 1, row 3 took your last life. You dug around")
    expect(over).to_contain_text(re.compile(r"1 of 12 safe cells open, in 0:\d\d"))
    expect(over).not_to_contain_text(re.compile("coin|gem"))
    button(page, "Look at the board").click()
    expect(over).to_have_count(0)
    expect(owl(page)).to_contain_text("wrong flag")
    button(page, "Result").click()
    expect(button(page, "Continue")).to_be_focused()
