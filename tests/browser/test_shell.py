"""What holds for every game, shown on Rockets unless another game shows it better."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from gridproof import forest
from tests.browser.exchanges import exchange
from tests.browser.pages import RECORD_SOUNDS, check_screen, check_sounds, screenshot
from tests.dungeon.web.scenes import stay
from tests.forest.web.scenes import GLADE, at, in_campaign, lose_the_glade, on_board, play_until
from tests.forest.web.screen import button, cell, dialog, expect_cell
from tests.rockets.web.scenes import CORNER, WINNING_ARROW
from tests.rockets.web.screen import expect_arrow, expect_win, press, tile
from tests.web.clients import PLAYABLES, Player, accepted

COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""


@pytest.fixture
def corner(api):
    return Player(api, "rockets", level=CORNER, fresh=True)


@pytest.mark.server_only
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


@pytest.mark.server_only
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
    expect(page.locator(".toast")).to_contain_text("connection was lost")


@pytest.mark.server_only
def test_space_after_a_click_on_reset_starts_and_back_shows_the_latest(page, corner, console):
    console.allow("404")
    corner.move(WINNING_ARROW)
    page.goto(corner.page)
    for name in ("Reset", "Undo"):
        press(page, name)
    expect_arrow(page, 1, 0, "south")
    page.keyboard.press("Space")
    expect_win(page)
    page.goto("/rokets")
    check_screen(page, "missing")
    corner.reload()
    corner.move({"kind": "clear"})
    page.go_back()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    screenshot(page, "rockets-undo")


@pytest.mark.server_only
def test_the_menu_offers_the_new_puzzle_after_midnight(page):
    def last_hour(route):
        menu = route.fetch().json()
        menu["games"][0] |= {"daily_done": True, "daily_seconds": 3600}
        route.fulfill(json=menu)

    page.clock.install()
    page.route("**/api/menu", last_hour, times=1)
    page.goto("/")
    done = page.get_by_role("region", name="Rockets").get_by_role("link", name="Daily done")
    expect(done).to_be_visible()
    page.clock.fast_forward(3_601_000)
    expect(done).to_have_count(0)


def test_forest_keeps_flag_mode_and_a_quick_chord_and_a_stale_tab_ends_nothing(page, api, console):
    console.allow("409")
    player = on_board(api, "......\n......\n.*..*.\n......\nS....*")
    player.move(at("flag", 1, 2))
    page.goto(player.page)
    cell(page, 0, 2).dblclick()
    expect(cell(page, 0, 1)).to_have_accessible_name(re.compile("^1 trap"))
    button(page, "Flag").click()
    page.reload()
    expect(button(page, "Flag")).to_have_attribute("aria-pressed", "true")

    player = lose_the_glade(on_board(api, GLADE))
    page.goto(player.page)
    expect(button(page, "End run")).to_be_visible()
    player.move({"kind": "continue"})
    button(page, "End run").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert player.reload()["status"] == "playing"


@pytest.mark.server_only
def test_a_long_wait_for_a_level_is_explained(page):
    held = []
    page.route("**/runs", lambda route: held.append(route))
    page.route("**/progress", lambda route: route.fulfill(json={"ready": False}))
    page.goto("/rockets?mode=campaign")
    expect(page.get_by_role("status")).to_contain_text("Warming up the solver")
    held[0].continue_()
    expect(page.get_by_role("heading", name="Level 1")).to_be_visible()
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


@pytest.mark.parametrize("game", PLAYABLES)
def test_each_sound_is_made_and_mute_silences_it(page, game):
    page.goto(f"/{game}")
    page.get_by_role("heading", level=1).click()
    check_sounds(page.evaluate(RECORD_SOUNDS, game))


@pytest.mark.parametrize("motion", [True, False])
def test_things_move_unless_the_player_asks_for_reduced_motion(new_page, corner, motion):
    page = new_page(motion=motion)
    page.goto(corner.page)
    press(page, "Start")
    expect(page.locator(".alarm")).to_be_visible()
    assert (page.evaluate("document.getAnimations().length") > 0) == motion


def test_a_bad_link_is_explained_in_a_players_words_and_leads_to_the_lobby(page, console):
    console.allow("404", "422")
    off_the_board = base64.b64encode(json.dumps(CORNER | {"holes": [[9, 9]]}).encode()).decode()
    for address, complaint in {
        "#level=***": "This link is damaged or cut short.",
        "?run=zzz": "No such game is among your saves; it may have been ended.",
        f"#level={off_the_board}": "This link is damaged or cut short.",
        "?mode=campaign&number=999": "The campaign has puzzles 1 to 72, but no 999.",
        "?seed=minus": "The seed should be a whole number, not 'minus'.",
        "?number=0": "The number should be greater than or equal to 1, not '0'.",
    }.items():
        page.goto(f"/rockets{address}")
        expect(page.locator(".toast")).to_have_text(complaint)
        expect(page.get_by_role("link", name="Editor")).to_be_visible()


def progress(api, game):
    return accepted(api.get(f"/api/{game}/progress"))


def test_a_link_passes_over_foreign_keys_and_its_run_is_apart_from_the_players_own(page, api):
    earlier = len(progress(api, "forest")["unfinished"])
    own = play_until(in_campaign(api, seed=2), "status", "won")
    own.move({"kind": "next"})
    page.goto("/forest?seed=7&utm_source=news&fbclid=x")
    cell(page, 4, 1).click(button="right")
    expect_cell(page, 4, 1, "Hidden, flagged")
    page.goto("/forest?level=21")
    expect(page.get_by_role("heading", name="Level 21")).to_be_visible()
    page.goto("/forest?fbclid=x")
    expect(button(page, "Continue: Level 2")).to_be_visible()
    button(page, f"Unfinished {earlier + 2}").click()
    expect(page.get_by_role("listitem").first).to_contain_text("Level 1From a link")

    page.goto("/rockets?mode=endless&seed=7&number=4&pool=1")
    for stage in (4, 5):
        expect(page.get_by_role("heading", name=f"Endless {stage}")).to_be_visible()
        for name in ("Solution", "Show solution"):
            press(page, name)
        expect(page.locator(".status")).to_contain_text("shortest solution")
        press(page, "Start")
        press(page, "Next puzzle")
    [best] = progress(api, "rockets")["bests"]
    assert (best["title"], best["text"]) == ("Endless, from a link", "Stage 5")
    page.goto("/rockets")
    expect(page.get_by_role("button", name="Endless", exact=True)).to_be_visible()


def test_every_unfinished_run_is_listed_and_can_be_resumed_or_abandoned(phone, api):
    for turns in range(1, 6):
        player = Player(api, "dungeon", mode="first-steps", fresh=True)
        for _ in range(turns):
            player.move(stay(player.view))
    phone.goto("/dungeon")
    button(phone, "Unfinished 5").tap()
    check_screen(phone, "unfinished-phone")
    for answer, left in (("Cancel", 5), ("Abandon", 4)):
        button(phone, "Abandon First steps, turn 4").tap()
        button(dialog(phone, "Abandon it?"), answer).tap()
        expect(dialog(phone, "Unfinished").get_by_role("listitem")).to_have_count(left)
    button(phone, "Close").tap()
    button(phone, "Unfinished 4").tap()
    phone.get_by_role("link", name="Resume First steps, turn 2").tap()
    expect(phone.get_by_role("region", name="Turn")).to_contain_text("Turn 2")


def test_game_over_ends_the_run_for_good_or_asks_before_starting_over(page, api):
    def lost(seed):
        player = play_until(in_campaign(api, seed, level=9), "exit_unlocked")
        traps = iter(forest.BoardBuilder(forest.Settings(level=9)).build(seed).traps)
        while player.view["status"] == "playing":
            x, y = next(traps)
            if player.view["view"][y][x] == "F":
                player.move(at("unflag", x, y))
            player.move(at("dig", x, y))
        page.goto(player.page)
        return player

    player = lost(seed=1)
    expect(button(page, "End run")).to_be_visible()
    screenshot(page, "forest-end-run")
    button(page, "End run").click()
    best = f"Adventure from level 9{player.view['score']} points"
    expect(page.get_by_role("region", name="Best scores")).to_contain_text(best)
    assert api.get(player.path).status_code == 404

    player = lost(seed=2)
    button(page, "Start over").click()
    button(page, "Cancel").click()
    assert player.reload()["status"] == "lost"
    button(page, "Start over").click()
    with exchange(page, "/end"):
        button(dialog(page, "Start over?"), "Start over").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert api.get(player.path).status_code == 404


def test_a_finished_daily_shows_its_result_and_a_replay_earns_no_medal_for_no_hint(page, api):
    first = Player(api, "forest", mode="daily", options={"builder": 2})
    first.hint()
    points = play_until(first, "status", "won").view["score"]
    [result] = [best for best in progress(api, "forest")["bests"] if "Daily" in best["title"]]
    page.goto("/forest")
    button(page, "Daily done").click()
    expect(dialog(page, "You made it!")).to_contain_text(f"{points} points in")
    button(page, "Play again").click()
    expect(page.locator(".toast")).to_contain_text("know this board already")
    again = play_until(Player(api, "forest", **first.snapshot["origin"]), "status", "won")
    assert "no_hint" not in again.view["rewards"]["medals"]
    assert result in progress(api, "forest")["bests"]
