"""One level of each game, with animation on. All else is tested in Chromium."""

from functools import partial

import pytest
from selenium.webdriver import Keys

from tests.browser.pages import RECORD_SOUNDS, check_sounds
from tests.forest.web.scenes import GLADE, next_move, on_board
from tests.rockets.web.scenes import CORNER
from tests.web.clients import PLAYABLES, Player


def expect_nothing_to_select(window):
    """A long press would select the board, and Safari knows only the prefixed property."""
    board = window.find("main svg:has([data-x]), main div[role=grid]")
    assert board.value_of_css_property("-webkit-user-select") == "none"
    assert window.driver.execute_script("return `${getSelection()}`") == ""


def has_moved_on(player, revision):
    player.reload()
    return player.snapshot["revision"] > revision


def test_rockets_is_won_by_click_key_and_swipe_and_opens_in_the_editor(window, api):
    window.visit(Player(api, "rockets", level=CORNER, fresh=True).page)
    window.click(window.cell(2, 1))
    window.cell(2, 1, "arrow north")
    expect_nothing_to_select(window)
    window.press(Keys.DELETE)
    window.cell(2, 1, "empty")
    window.swipe(window.cell(1, 0), 0, 40)
    window.cell(1, 0, "arrow south")
    window.click(window.find("button", "Start"))
    window.expect_win("It is proved that fewer cannot win", "rockets")

    window.visit(
        window.find("a", "Open in the editor").get_property("href").removeprefix(window.url)
    )
    window.press("5")
    window.click(window.cell(1, 1))
    window.cell(1, 1, "hole")
    window.visit("/rockets?editor")
    window.cell(1, 1, "hole")
    window.press("u")
    window.cell(1, 1, "empty")


def test_forest_is_won_with_long_presses_for_flags(window, api):
    player = on_board(api, GLADE)
    window.visit(player.page)
    window.long_press(window.cell(0, 2))
    window.cell(0, 2, "flagged")
    expect_nothing_to_select(window)
    while (view := player.reload())["status"] == "playing":
        move = next_move(view)
        cell = window.cell(*(view["exit"] if move["kind"] == "exit" else (move["x"], move["y"])))
        if move["kind"] == "flag":
            window.long_press(cell)
        else:
            window.click(cell)
        revision = player.snapshot["revision"]
        window.until(partial(has_moved_on, player, revision), f"{move} was not made")
    window.expect_win("You made it!", "forest")


def test_dungeon_is_won_by_click_and_by_following_hints(window, api):
    player = Player(api, "dungeon", mode="first-steps", seed=7, fresh=True)
    window.visit(player.page)
    expect_nothing_to_select(window)
    window.click(window.cell(1, 0))
    revision = 1
    while (
        window.find(f'.play[data-revision="{revision}"]').get_attribute("data-status") == "playing"
    ):
        window.press("h" if revision % 2 else Keys.ENTER)
        revision += 1
    window.expect_win("placed all 8 tiles", "dungeon")


@pytest.mark.parametrize("game", PLAYABLES)
def test_each_sound_is_made_and_mute_silences_it(window, game):
    window.visit(f"/{game}")
    window.click(window.find("h1"))
    check_sounds(window.driver.execute_script(f"return (\n{RECORD_SOUNDS})(arguments[0])", game))
