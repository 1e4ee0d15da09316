import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_screen
from tests.rockets.web.screen import expect_win, press, status
from tests.web.servers import Server

pytestmark = pytest.mark.server_only


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = "--visitors --max-runs 1 --max-new-visitors 2 --proxy 127.0.0.1"
    with Server(tmp_path_factory.mktemp("server"), *options.split()) as running:
        yield running


def test_a_visitor_meets_the_limits_and_takes_the_progress_to_a_phone(page, phone, api, console):
    console.allow("404", "429", "502")
    page.route("**/moves", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    page.goto("/rockets?mode=voyage")
    for name in ("Solution", "Show solution"):
        press(page, name)
    expect(status(page)).to_contain_text("shortest solution")
    press(page, "Start")
    expect_win(page)
    for name in ("Next level", "Delete finished games"):
        press(page, name)
    expect(page.get_by_role("heading", name="Level 2")).to_be_visible()
    assert page.evaluate("document.cookie") == ""
    page.goto("/")
    for name in ("Play on another device", "Make a code"):
        press(page, name)
    expect(page.get_by_label("Your code")).to_be_focused()

    phone.goto("/")
    for name in ("Play on another device", "Make a code"):
        press(phone, name)
    expect(phone.get_by_label("Your code")).to_be_focused()
    phone.get_by_label("Code from another").fill(page.get_by_label("Your code").input_value())
    check_screen(phone, "visitor-code-phone")
    press(phone, "Use this code")
    expect(phone.get_by_role("dialog", name="Done")).to_contain_text("now opens")
    with phone.expect_navigation():
        press(phone, "To the menu")
    press(page, "Make a code")
    expect(page.get_by_role("dialog", name="New code?")).to_be_visible()
    press(phone, "Rockets records")
    expect(phone.get_by_role("dialog")).to_contain_text("2 stars")

    phone.context.clear_cookies()
    phone.goto("/rockets?mode=voyage")
    expect(phone.locator(".toast")).to_contain_text("admits 2 new visitors an hour")
    forwarded = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    assert "Secure" in api.post("/api/visitor/code", headers=forwarded).headers["set-cookie"]
