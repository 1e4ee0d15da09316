"""What holds for every game, shown on Rockets."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_screen
from tests.rockets.web.scenes import CORNER, WINNING_ARROW
from tests.rockets.web.screen import expect_arrow, expect_win, press, tile
from tests.web.clients import Player

COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""


@pytest.fixture
def corner(api):
    return Player(api, "rockets", level=CORNER, fresh=True)


def test_the_page_says_when_the_server_is_gone_and_carries_on_when_it_is_back(
    page, server, corner, console
):
    console.allow("net::ERR_")
    page.goto(corner.page)
    tile(page, 1, 0).click()
    expect_arrow(page, 1, 0, "north")
    server.kill()
    tile(page, 1, 0).click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    check_screen(page, "offline")
    server.start()
    expect_arrow(page, 1, 0, "east")
    expect(page.get_by_role("alert")).to_be_empty()
    page.reload()
    tile(page, 1, 0).click()
    expect_arrow(page, 1, 0, "south")
    press(page, "Start")
    expect_win(page)


def test_a_move_whose_answer_was_lost_is_not_made_again(page, corner, console):
    console.allow("ERR_FAILED", "409")
    page.goto(corner.page)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    tile(page, 1, 0).click()
    expect_arrow(page, 1, 0, "north")
    assert corner.reload()["arrows"] == [[1, 0, "north"]]
    assert corner.snapshot["revision"] == 1


def test_a_long_wait_for_a_level_is_explained(page):
    held = []
    page.route("**/runs", lambda route: held.append(route))
    page.route("**/progress", lambda route: route.fulfill(json={"ready": False}))
    page.goto("/rockets?mode=campaign")
    expect(page.get_by_role("status")).to_contain_text("Warming up the solver")
    held[0].continue_()
    expect(page.get_by_role("heading", name="Puzzle 1")).to_be_visible()
    expect(page.locator(".waiting")).to_have_count(0)


def test_a_stale_tab_catches_up_instead_of_moving(page, corner, console):
    console.allow("409")
    page.goto(corner.page)
    expect(tile(page, 0, 1)).to_be_visible()
    corner.move(WINNING_ARROW)
    tile(page, 0, 1).click()
    expect_arrow(page, 1, 0, "south")
    expect(page.locator(".toast")).to_contain_text("another tab")
    assert corner.reload()["arrows"] == [[1, 0, "south"]]


def test_a_double_click_presses_a_button_once(page, corner):
    page.goto(corner.page)
    page.get_by_role("button", name="Hint").dblclick(delay=150)
    expect(page.locator(".beacon")).to_be_visible()
    corner.reload()
    assert corner.snapshot["revision"] == 1


def test_the_mute_switch_silences_the_game_and_is_remembered(page, corner):
    page.add_init_script(COUNT_NOTES)
    page.goto(corner.page)
    tile(page, 1, 0).click()
    expect(page.locator("#announcer")).to_contain_text("Arrow north")
    assert page.evaluate("notes") > 0
    press(page, "Mute")
    page.reload()
    tile(page, 1, 0).click()
    expect(page.locator("#announcer")).to_contain_text("Arrow east")
    assert page.evaluate("notes") == 0


@pytest.mark.parametrize("motion", [True, False])
def test_things_move_unless_the_player_asks_for_reduced_motion(new_page, corner, motion):
    page = new_page(motion=motion)
    page.goto(corner.page)
    press(page, "Start")
    expect(page.locator(".alarm")).to_be_visible()
    assert (page.evaluate("document.getAnimations().length") > 0) == motion


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("?run=0123", "No such game"),
        ("?mode=campaign&number=999", "but no 999"),
        ("?seed=minus", "Seed"),
        ("#level=***", "damaged"),
    ],
)
def test_a_bad_link_is_explained_and_leads_to_the_lobby(page, console, address, complaint):
    console.allow("404", "422")
    page.goto(f"/rockets{address}")
    expect(page.locator(".toast")).to_contain_text(complaint)
    expect(page.get_by_role("link", name="Editor")).to_be_visible()
