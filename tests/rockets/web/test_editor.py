import json
import re

import pytest
from playwright.sync_api import expect

from gridproof import rockets
from gridproof.corpus.read.entries import read_entries
from tests.browser.exchanges import exchange, held
from tests.browser.pages import check_screen, screenshot
from tests.rockets.web.scenes import CORNER, CORNER_DRAWING, DETOUR
from tests.rockets.web.screen import expect_win, middle, place_by_keys, press, status, tile
from tests.support import FIXTURES
from tests.web.clients import Player

# A row that takes more work than the server's solver is given.
HARD_ROW = FIXTURES / "rockets" / "hard-row.json"
HOSTILE_NAME = "<img src=x onerror=alert(1)> & Müller"
FILL_STORAGE = """() => {
  for (const key of Object.keys(localStorage)) if (key.includes(".undo.")) delete localStorage[key];
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage.setItem(`other ${size}`, "x".repeat(size)); } catch {}
  }
}"""


@pytest.fixture(scope="module")
def play_options():
    return "--corpus", HARD_ROW


@pytest.fixture
def editor(page):
    page.goto("/rockets?editor")
    expect(status(page)).to_have_text("Solvable with 1 arrow, and no fewer.")
    return page


def enter(page, label, value):
    field = page.get_by_label(label, exact=True)
    field.fill(value)
    field.press("Tab")


def test_the_verdict_follows_every_stroke(editor):
    enter(editor, "Arrows", "0")
    expect(status(editor)).to_have_text("Not solvable with these arrows. It takes 1 arrow.")
    box = tile(editor, 4, 0).bounding_box()
    editor.mouse.click(box["x"] + box["width"], box["y"] + box["height"] / 2)
    expect(status(editor)).to_have_text("Solvable with no arrow at all.")
    press(editor, "Undo")
    expect(status(editor)).to_contain_text("It takes 1 arrow")
    tile(editor, 4, 3).focus()
    for key in "wasd":
        editor.keyboard.press(key)
    expect(status(editor)).to_have_text("Not solvable, however many arrows there are.")
    press(editor, "Clear")
    expect(status(editor)).to_have_text("A level needs at least one mouse.")
    press(editor, "Play it")
    expect(editor.locator(".toast")).to_have_text("A level needs at least one mouse.")


def test_a_drawn_level_survives_a_reload_and_is_shared_with_its_name_as_text(editor, new_page):
    for tool, x, y in (("Cat", 1, 4), ("Hole", 6, 0), ("Mouse", 2, 2), ("Mouse", 2, 2)):
        press(editor, tool)
        tile(editor, x, y).click()
    press(editor, "Wall")
    tile(editor, 0, 1).focus()
    editor.keyboard.press("a")
    enter(editor, "Name", HOSTILE_NAME)
    editor.reload()
    expect(tile(editor, 2, 2)).to_have_accessible_name("mouse heading east; column 3, row 3")
    expect(tile(editor, 6, 1)).to_have_accessible_name("gap to the east; column 7, row 2")
    press(editor, "Solution")
    expect(editor.locator(".arrow").first).to_be_visible()
    check_screen(editor, "rockets-editor")
    press(editor, "Share")
    friend = new_page()
    friend.goto(editor.get_by_label("Link").input_value())
    expect(friend.locator(".title p")).to_have_text(HOSTILE_NAME)
    expect(friend.locator("main img")).to_have_count(0)
    expect(tile(friend, 6, 0)).to_have_accessible_name("hole; column 7, row 1")


def test_an_imported_level_is_exported_with_its_proof_and_played(editor, tmp_path, console):
    console.allow("422")
    press(editor, "Import")
    editor.get_by_label("Or paste a level").fill('{"game": "rockets"')
    editor.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(editor.locator(".toast")).to_contain_text("not valid JSON")
    check_screen(editor, "rockets-import")
    saved_on_windows = CORNER_DRAWING.replace("\n", "\r\n").encode("utf-16")
    file = {"name": "corner.txt", "mimeType": "text/plain", "buffer": saved_on_windows}
    editor.get_by_label("Choose a file").set_input_files(file)
    expect(editor.get_by_label("Name")).to_have_value("Corner")
    for kind in ("JSON", "Text drawing"):
        press(editor, "Export")
        with editor.expect_download() as download:
            press(editor, kind)
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        puzzle = next(read_entries(path)).puzzle()
        assert puzzle.level == rockets.read_drawing(CORNER_DRAWING).level
        assert rockets.replay(puzzle.level, puzzle.solution).won
    press(editor, "Play it")
    expect(editor.get_by_role("heading", name="Custom level")).to_be_visible()
    place_by_keys(editor, puzzle.solution)
    press(editor, "Start")
    expect_win(editor)


def expect_values(page, **values):
    for label, value in values.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(str(value))


def test_on_a_phone_no_field_loses_what_was_entered(phone):
    phone.goto("/rockets?editor")
    for refused in ("", "1"):
        enter(phone, "Width", refused)
        expect_values(phone, Width=7)
    enter(phone, "Width", "4")
    expect(status(phone)).to_have_text("Not solvable without a rocket.")
    phone.get_by_role("button", name="Rocket", exact=True).tap()
    for label, text, y in (("Name", "Tapped", 2), ("Arrows", "6", 3)):
        phone.get_by_label(label, exact=True).fill(text)
        tile(phone, 2, y).tap()
        expect(tile(phone, 2, y)).to_have_accessible_name(re.compile("^rocket"))
    expect_values(phone, Name="Tapped", Arrows=6)

    budget = phone.get_by_label("Budget")
    budget.select_option("By direction")
    expect(status(phone)).to_contain_text("Solvable with 1 arrow")
    expect_values(phone, North=2, East=2, South=1, West=1)
    enter(phone, "West", "9")
    budget.select_option("Any direction")
    expect_values(phone, Arrows=14)
    budget.select_option("By direction")
    expect_values(phone, North=2, East=2, South=1, West=9)
    check_screen(phone, "rockets-editor-phone")
    press(phone, "My levels")
    screenshot(phone, "rockets-levels-phone")


def test_no_level_is_lost_to_a_link_a_reload_or_another_tab(page, api):
    stored = json.loads((FIXTURES / "web" / "rockets-drafts.json").read_text())
    page.goto(Player(api, "rockets", level=CORNER).page)
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.get_by_role("link", name="Open in the editor").click()
    enter(page, "Arrows", "5")
    page.get_by_label("Name").fill("Renamed")
    page.reload()
    expect_values(page, Name="Renamed", Arrows=5)
    press(page, "Undo")
    expect_values(page, Name="Corner", Arrows=5)

    other = page.context.new_page()
    other.goto(page.url)
    enter(other, "Height", "4")
    expect_values(page, Height=4)
    press(other, "My levels")
    check_screen(other, "rockets-levels")
    other.get_by_role("link", name="Open Version 1").click()
    expect(tile(other, 3, 1)).to_have_accessible_name(re.compile("^cat heading west"))
    enter(other, "Arrows", "7")
    other.close()
    page.bring_to_front()
    press(page, "Undo")
    expect_values(page, Name="Corner", Arrows=5, Height=3)

    press(page, "My levels")
    levels = page.get_by_role("listitem").locator("b")
    expect(levels).to_have_text(["Corner", "Version 1", "Version 2"])
    for name in ("Delete Corner", "Delete", "Close"):
        press(page, name)
    expect_values(page, Name="Version 1", Arrows=7)
    press(page, "My levels")
    page.get_by_role("link", name="Open Version 2").click()
    press(page, "Undo")
    expect_values(page, Name="Version 2, before")

    page.evaluate(FILL_STORAGE)
    enter(page, "Name", "x" * 200)
    expect(page.locator(".toast")).to_contain_text("cannot store the level")
    press(page, "Play it")
    page.get_by_role("link", name="Editor", exact=True).click()
    expect_values(page, Name="x" * 200)


@pytest.mark.server_only
def test_a_hard_row_keeps_its_solution_through_the_editor(page):
    page.goto("/rockets?row=0")
    expect(status(page)).to_contain_text("This can be won with 11 arrows, and perhaps with fewer")
    page.get_by_role("link", name="Open in the editor").click()
    expect(status(page)).to_contain_text("Solvable with 11 arrows, and perhaps")
    press(page, "Export")
    with page.expect_download() as download:
        press(page, "JSON")
    assert json.loads(download.value.path().read_text()) == json.loads(HARD_ROW.read_text())


def test_a_review_is_marked_applied_and_undone(editor):
    press(editor, "Import")
    editor.get_by_label("Or paste a level").fill(DETOUR)
    editor.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(editor.get_by_label("Name")).to_have_value("Corner")
    press(editor, "Review")
    expect(editor.get_by_role("region", name="Review", exact=True)).to_be_focused()
    shortcut = editor.get_by_role("list", name="Findings").get_by_role("listitem").first
    expect(shortcut).to_contain_text("A shortcut beats the level's original solution of 2 arrows")
    editor.mouse.click(*middle(editor.locator(".notes .number").first))
    expect(shortcut).to_be_focused()
    editor.get_by_text("Measures").click()
    editor.get_by_role("region", name="Review", exact=True).focus()
    check_screen(editor, "rockets-review")
    assert editor.locator(".notes .number:visible").count() > 1
    editor.keyboard.press("Tab")
    expect(editor.locator(".notes .number:visible")).to_have_text(["1"])
    editor.get_by_role("button", name="Apply").first.click()
    expect(status(editor)).to_have_text("Solvable with 2 arrows, and no fewer.")
    expect(editor.locator(".notes")).to_have_count(0)
    press(editor, "Undo it")
    expect(status(editor)).to_have_text("Solvable with 1 arrow, and no fewer.")


def test_an_empty_draft_is_completed_on_a_phone_after_a_cancelled_try(phone):
    phone.goto("/rockets?editor")
    press(phone, "Clear")
    with exchange(phone, "/complete") as heard:
        press(phone, "Complete")
        press(phone, "Cancel")
    assert heard.answer is None
    expect(phone.get_by_role("button", name="Complete")).to_be_focused()
    enter(phone, "Arrows", "1")
    press(phone, "Hole")
    tile(phone, 2, 2).tap()
    with held(phone, "/complete"):
        press(phone, "Complete")
        phone.get_by_label("Name").fill("Typed meanwhile")
    expect(phone.get_by_role("dialog", name="Complete")).to_be_visible()
    phone.mouse.click(1, 1)
    check_screen(phone, "rockets-complete-phone")
    press(phone, "Use number 2")
    expect(status(phone)).to_have_text("Solvable with 1 arrow, and no fewer.")
    expect(tile(phone, 2, 2)).to_have_accessible_name(re.compile("^hole"))
    expect(phone.get_by_label("Name")).to_have_value("Typed meanwhile")
    press(phone, "Undo it")
    expect(status(phone)).to_have_text("A level needs at least one mouse.")


def test_a_trial_knows_of_the_solution_and_leads_back_to_the_same_level(editor):
    tile(editor, 2, 2).click()
    address = editor.url
    for name in ("Solution", "Play it"):
        press(editor, name)
    expect(editor.locator(".toast")).to_contain_text("know this board")
    editor.get_by_role("link", name="Open in the editor").click()
    expect(editor).to_have_url(address)
