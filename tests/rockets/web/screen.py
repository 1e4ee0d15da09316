"""The Rockets page as a player handles it."""

from playwright.sync_api import expect

KEYS = {"north": "w", "east": "d", "south": "s", "west": "a"}


def tile(page, x, y):
    return page.locator(f'[role=gridcell][data-x="{x}"][data-y="{y}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, campaign):
    """Show this campaign's chapters in the lobby, and no other's."""
    expect(page.locator("details", has_text=campaign)).to_be_visible()
    only = "(all, title) => all.forEach(one => { one.open = one.textContent.startsWith(title); })"
    page.locator("details").evaluate_all(only, campaign)


def status(page):
    return page.locator(".status")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def drag_finger(page, start, end):
    """Playwright itself can only tap."""
    session = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def expect_arrow(page, x, y, direction):
    """With None, expect no arrow."""
    label = tile(page, x, y).and_(
        page.get_by_label("arrow " if direction is None else f"arrow {direction}")
    )
    expect(label).to_have_count(0 if direction is None else 1)


def place_by_keys(page, arrows):
    for (x, y), direction in arrows:
        tile(page, x, y).focus()
        page.keyboard.press(KEYS[str(direction)])
        expect_arrow(page, x, y, direction)


def expect_win(page):
    dialog = page.get_by_role("dialog", name="Lift-off!")
    expect(dialog).to_be_visible()
    return dialog
