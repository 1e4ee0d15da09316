"""A maker's game holds less code than the whole app, so each game is played in what is left."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.exchanges import exchange
from tests.browser.pages import check_screen
from tests.dungeon.web.screen import Table
from tests.forest.web.screen import button, click_to_a_win, dialog
from tests.publish.sites import SUBFOLDER, publish
from tests.rockets.web.screen import expect_win, place_by_keys, press
from tests.support import run

HEBREW = "לאן הולכים?"


def choose(page, name):
    """A quick second click in one place would count as half of a double click."""
    button(page, name).dispatch_event("click")


@pytest.fixture
def first_level(page, server, tmp_path):
    def begin(game):
        """The run, once the maker's hints have led on to the solver's."""
        assert run("new", tmp_path / "own", "--game", game).code == 0
        toml = tmp_path / "own" / "campaign.toml"
        toml.write_text(re.sub('tip = ".*"', f'tip = "{HEBREW}"', toml.read_text()))
        publish(tmp_path / "own", "--out", tmp_path / "site")
        server.folders[SUBFOLDER] = tmp_path / "site"
        page.goto(SUBFOLDER)
        expect(page).to_have_title("Own")
        check_screen(page, f"site-makers-{game}")
        with exchange(page, "/runs") as begun:
            press(page, "Start the campaign")
        expect(page.locator("main").get_by_text(HEBREW)).to_have_css("direction", "rtl")
        press(page, "Hint")
        for _ in range(begun.answer["place"]["hints_left"] - 1):
            choose(page, "Another hint")
        expect(button(page, "Show me a move")).to_be_visible()
        with exchange(page, "/hint") as hinted:
            choose(page, "Show me a move")
        check_screen(page, f"site-makers-{game}-hint")
        assert "gridproof" not in page.locator("body").inner_text().lower()
        return hinted.answer

    return begin


def test_rockets_is_won_by_its_hint(page, first_level):
    *cell, direction = first_level("rockets")["hint"]["place"]
    place_by_keys(page, [(cell, direction)])
    press(page, "Start")
    expect_win(page)


def test_a_level_that_a_new_version_lacks_leads_back_to_the_title(page, first_level, tmp_path):
    first_level("rockets")
    toml = tmp_path / "own" / "campaign.toml"
    head, _, *others = toml.read_text().split("[[chapter.level]]")
    toml.write_text("[[chapter.level]]".join([head, *others]))
    publish(toml, "--force --out", tmp_path / "site")
    page.reload()
    expect(page.locator(".toast")).to_have_text("That level is not in this version of the game.")
    expect(button(page, "Start the campaign")).to_be_visible()


def test_forest_is_won(page, first_level):
    click_to_a_win(page, first_level("forest")["view"])
    expect(dialog(page, "Level 1 clear!")).to_be_visible()


def test_dungeon_is_won_by_its_hints(page, first_level):
    first_level("dungeon")
    (table := Table(page)).press("Enter")
    while table.is_playing:
        table.press("h")
        table.press("Enter")
    expect(table.result).to_contain_text("Home safe!")
