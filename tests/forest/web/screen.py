"""Forest's page, as a player finds things on it."""

from playwright.sync_api import expect

from tests.browser.exchanges import exchange
from tests.forest.web.scenes import next_move


def visit(page, player):
    page.goto(player.page)
    expect(page.get_by_role("grid")).to_be_visible()


def cell(page, x, y):
    return page.locator(f'[role="gridcell"][data-x="{x}"][data-y="{y}"]')


def button(page, name):
    return page.get_by_role("button", name=name)


def dialog(page, title):
    return page.get_by_role("dialog", name=title)


def owl(page):
    return page.get_by_role("status", name="The owl says")


def expect_cell(page, x, y, label):
    expect(cell(page, x, y)).to_have_accessible_name(f"{label}, column {x + 1}, row {y + 1}")


def expect_lives(page, lives):
    expect(page.locator(".lives")).to_have_attribute("aria-label", f"{lives} of 3 lives")


def expect_count(page, name, value):
    expect(page.locator(".status").get_by_title(name)).to_have_text(f"{name} {value}")


def click_to_a_win(page, view):
    """Click what the engine's hints say, reading only what the page is sent."""
    while view["status"] == "playing":
        move = next_move(view)
        x, y = view["exit"] if move["kind"] == "exit" else (move["x"], move["y"])
        with exchange(page, "/moves") as heard:
            cell(page, x, y).click(button="right" if move["kind"] == "flag" else "left")
        view = heard.answer["view"]
    return view
