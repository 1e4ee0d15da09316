import re

import pytest
from playwright.sync_api import expect

from gridproof import rockets
from gridproof.campaign.read import read_campaign
from gridproof.rockets.web.playable import PLAYABLE
from tests.browser.pages import check_screen, screenshot
from tests.rockets.web.campaigns import PATTERNS, RANDOM, last_of
from tests.rockets.web.scenes import CIRCLING, CORNER, HEAD_ON
from tests.rockets.web.screen import (
    drag,
    drag_finger,
    expect_arrow,
    expect_win,
    middle,
    place_by_keys,
    press,
    status,
    tile,
    unfold,
)
from tests.web.clients import Player


@pytest.fixture
def corner(api):
    return Player(api, "rockets", level=CORNER, fresh=True)


def test_a_newcomer_goes_from_the_menu_to_a_win_and_on(page):
    page.goto("/")
    play = page.get_by_role("link", name="Play Rockets")
    expect(play).to_be_visible()
    check_screen(page, "menu")
    play.click()
    press(page, "Start the campaign")
    press(page, "How to play")
    check_screen(page, "rockets-help")
    press(page, "Got it")
    first = read_campaign(PLAYABLE.campaigning.shipped()[0])
    (((x, y), direction),) = first.stop(1).puzzle.solution
    for _ in range(direction + 1):
        tile(page, x, y).click()
    expect_arrow(page, x, y, direction)
    press(page, "Start")
    expect(expect_win(page)).to_contain_text("Star: Fewest arrows")
    check_screen(page, "rockets-won")
    press(page, "Next level")
    expect(page.get_by_role("heading", name="Level 2")).to_be_visible()
    page.get_by_role("link", name="Puzzles").click()
    expect(
        page.get_by_role("button", name=re.compile(f"{first.table.title} 1, .*3 of 3"))
    ).to_be_visible()
    check_screen(page, "rockets-lobby")
    page.get_by_role("link", name="Menu").click()
    press(page, "Rockets records")
    expect(page.get_by_role("dialog")).to_contain_text("3 stars")
    check_screen(page, "menu-records")


def test_a_loss_shows_where_and_why(page, api):
    page.goto(Player(api, "rockets", level=HEAD_ON).page)
    press(page, "Start")
    expect(status(page)).to_have_text("A cat caught a mouse at column 3, row 1.")
    expect(page.locator(".trail")).to_have_count(2)
    x, y = middle(page.locator(".alarm"))
    box = tile(page, 2, 0).bounding_box()
    assert 0 < x - box["x"] < box["width"]
    assert 0 < y - box["y"] < box["height"]
    check_screen(page, "rockets-lost")
    press(page, "Try again")
    expect(page.locator(".alarm")).to_have_count(0)

    circling = Player(api, "rockets", level=CIRCLING)
    circling.move({"kind": "place", "x": 1, "y": 3, "direction": "west"})
    page.goto(circling.page)
    press(page, "Start")
    expect(status(page)).to_have_text(
        "2 mice would never reach a rocket, such as the one from column 4, row 1."
        " Cats had broken the arrow at column 2, row 4."
    )
    expect(page.locator(".alarm")).to_have_count(2)
    screenshot(page, "rockets-circling")


def test_arrows_are_dragged_swiped_held_and_taken_back(page, corner):
    page.goto(corner.page)
    drag(page, middle(page.get_by_role("button", name="west arrow")), middle(tile(page, 2, 1)))
    expect_arrow(page, 2, 1, "west")
    x, y = middle(tile(page, 1, 0))
    drag(page, (x, y), (x, y + 40))
    expect_arrow(page, 1, 0, "south")
    tile(page, 0, 1).click()
    expect(status(page)).to_contain_text("No arrows left")
    tile(page, 2, 1).click(button="right")
    expect_arrow(page, 2, 1, None)
    page.get_by_role("button", name="east arrow").click()
    tile(page, 3, 2).click()
    expect_arrow(page, 3, 2, "east")
    press(page, "Start")
    expect(expect_win(page)).to_contain_text("No star: Can be done with 1")
    press(page, "Again")
    press(page, "Reset")
    expect_arrow(page, 1, 0, None)


def test_the_keyboard_alone_wins(page, corner):
    page.goto(corner.page)
    expect(tile(page, 0, 0)).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(tile(page, 1, 0)).to_be_focused()
    page.keyboard.press("Tab")
    for key in ("Shift+ArrowDown", "End", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_arrow(page, 3, 1, "north")
    page.keyboard.press("Delete")
    expect(page.locator("#announcer")).to_have_text("No arrow at column 4, row 2. 1 arrow left.")
    page.keyboard.press("Space")
    expect_win(page)
    expect(page.get_by_role("button", name="More puzzles")).to_be_focused()


def test_hints_and_the_solution_cost_a_star(page, corner):
    corner.move({"kind": "place", "x": 0, "y": 1, "direction": "west"})
    corner.move({"kind": "place", "x": 0, "y": 0, "direction": "north"})
    page.goto(corner.page)
    hint = page.get_by_role("button", name="Hint")
    expect(hint).to_have_accessible_description(re.compile("costs the star"))
    expect(hint.locator(".price")).to_be_visible()
    hint.click()
    expect(status(page)).to_contain_text(re.compile("Take back the one at.*cost a star"))
    expect(hint.locator(".price")).to_be_hidden()
    tile(page, 0, 0).click()
    expect_arrow(page, 0, 0, None)
    hint.click()
    expect(status(page)).to_contain_text("Point an arrow south at column 2, row 1")
    check_screen(page, "rockets-hint")
    tile(page, 1, 0).dblclick()
    expect_arrow(page, 1, 0, "south")
    hint.click()
    expect(status(page)).to_contain_text("These arrows win")
    press(page, "Solution")
    press(page, "Show solution")
    expect(status(page)).to_contain_text("shortest solution")
    press(page, "Start")
    expect(expect_win(page)).to_contain_text("No star: With some help")


def test_a_double_click_leaves_no_stray_arrow(page, api):
    page.goto("/rockets")
    unfold(page, "Pattern Puzzles")
    page.get_by_role("button", name="Pattern Puzzles 9,").first.click(trial=True)
    place = middle(page.get_by_role("button", name="Pattern Puzzles 9,").first)
    page.mouse.click(*place)
    expect(page.get_by_role("heading", name="Level 9")).to_be_visible()
    assert page.evaluate("at => document.elementFromPoint(...at).role", place) == "gridcell"
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    player = Player(api, "rockets", mode="voyage", options={"number": 9})
    (x, y), _ = PATTERNS.stop(9).puzzle.solution[0]
    place_by_keys(page, [((x, y), "west")])
    assert player.reload()["arrows"] == [[x, y, "west"]]
    tile(page, x, y).dblclick(delay=50)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert player.reload()["arrows"] == []


def test_a_phone_on_its_side_shows_the_board_and_every_control(new_page):
    page = new_page(phone=True, viewport={"width": 640, "height": 360})
    wordiest = max(PATTERNS.stops, key=lambda stop: len(stop.tip)).number
    page.goto(f"/rockets?mode=voyage&number={wordiest}")
    expect(page.locator(".controls")).to_be_in_viewport(ratio=1)
    for part in page.locator(".play > *").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert status(page).evaluate("box => box.scrollHeight <= box.clientHeight")
    screenshot(page, "rockets-sideways")
    page.get_by_role("link", name="Open in the editor").tap()
    page.get_by_role("button", name="Play it").scroll_into_view_if_needed()
    expect(page.get_by_role("grid")).to_be_in_viewport(ratio=1)
    screenshot(page, "rockets-editor-sideways")


def test_a_run_is_animated_and_can_be_paused_and_sped_up(new_page):
    page = new_page(motion=True)
    number = last_of(RANDOM, "Gaps").number
    page.goto(f"/rockets?mode=campaign&number={number}")
    place_by_keys(page, RANDOM.stop(number).puzzle.solution)
    mouse = page.locator(".runner").first
    home = mouse.get_attribute("transform")
    press(page, "Start")
    expect(mouse).not_to_have_attribute("transform", home)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    held = page.locator(".runner").evaluate_all("all => all.map(one => one.outerHTML)")
    screenshot(page, "rockets-paused")
    assert page.locator(".runner").evaluate_all("all => all.map(one => one.outerHTML)") == held
    page.keyboard.press("f")
    page.keyboard.press("f")
    expect(page.get_by_role("button", name="Speed 4")).to_be_visible()
    press(page, "Resume")
    expect_win(page)


def test_the_daily_puzzle_is_shared_by_link_and_ticked_on_the_menu(page, api):
    page.goto("/")
    page.get_by_role("region", name="Rockets").get_by_role("link", name="Daily puzzle").click()
    press(page, "Share")
    check_screen(page, "rockets-share")
    page.goto(page.get_by_label("Link").input_value())
    level = rockets.read(
        Player(api, "rockets", mode="daily", options={"pool": 2}).view["level"]
    ).level
    place_by_keys(page, rockets.BFSSolver(timeout_ms=1000).solve(level).solution)
    press(page, "Start")
    expect_win(page)
    page.goto("/")
    page.get_by_role("region", name="Rockets").get_by_role("link", name="Daily done").click()
    expect(expect_win(page)).to_contain_text("Star: No help")
    press(page, "Again")
    press(page, "Start")
    expect(expect_win(page)).to_contain_text("No star: A replay")


def test_endless_play_goes_on_to_the_next_stage(page):
    page.goto("/rockets")
    for name in ("Endless", "Solution", "Show solution"):
        press(page, name)
    expect(status(page)).to_contain_text("shortest solution")
    press(page, "Start")
    press(page, "Next puzzle")
    expect(page.get_by_role("heading", name="Endless 2")).to_be_visible()


def test_a_phone_plays_by_touch(phone):
    phone.goto("/")
    expect(phone.get_by_role("link", name="Play Rockets")).to_be_visible()
    check_screen(phone, "menu-phone")
    phone.get_by_role("link", name="Play Rockets").tap()
    number = last_of(PATTERNS, "Stocks").number
    unfold(phone, "Pattern Puzzles")
    puzzle = phone.get_by_role("button", name=f"Pattern Puzzles {number},").first
    expect(puzzle).to_be_visible()
    check_screen(phone, "rockets-lobby-phone")
    puzzle.tap()
    for (x, y), direction in PATTERNS.stop(number).puzzle.solution:
        slot = phone.get_by_role("button", name=f"{direction} arrow")
        if slot.get_attribute("aria-pressed") == "false":
            slot.tap()
        tile(phone, x, y).tap()
        expect_arrow(phone, x, y, direction)
    check_screen(phone, "rockets-phone")
    assert phone.evaluate("document.body.scrollHeight") <= phone.viewport_size["height"]
    phone.get_by_role("button", name="Start").tap()
    expect_win(phone)
    check_screen(phone, "rockets-won-phone")
    press(phone, "Again")
    press(phone, "How to play")
    check_screen(phone, "rockets-help-phone")


def test_a_finger_swipes_an_arrow_onto_a_tile_or_drags_one_from_the_tray(phone, corner):
    phone.goto(corner.page)
    x, y = middle(tile(phone, 1, 0))
    drag_finger(phone, (x, y), (x, y + 50))
    expect_arrow(phone, 1, 0, "south")
    slot = phone.get_by_role("button", name="west arrow")
    drag_finger(phone, middle(slot), middle(tile(phone, 2, 1)))
    expect_arrow(phone, 2, 1, "west")
