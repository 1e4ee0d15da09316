"""Real Chromium against a real server or site.

A console error or a request to elsewhere fails a test.
"""

import os
import shutil
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP, PHONE
from tests.publish.sites import BLANK, FileServer, SideDoor, whole_site
from tests.web.servers import Server

QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# The first level of a game may have to wait for its kernels to compile.
PATIENCE_MS = int(os.environ.get("GRIDPROOF_PATIENCE_MS", 90_000))


def find_chromium():
    """GRIDPROOF_CHROMIUM, else one on PATH, else None for Playwright's own."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("GRIDPROOF_CHROMIUM") or next(filter(None, found), None)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    # A test is over before a site would gain from optimising its WebAssembly.
    flags = [*QUIET_FLAGS, "--js-flags=--liftoff-only"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def play_options():
    """What follows `gridproof play`, for a test file that needs more than the usual server."""
    return ()


@pytest.fixture(scope="module")
def server(request, tmp_path_factory, play_options):
    """One server and one data folder for each test file. With --site, a published site."""
    folder = tmp_path_factory.mktemp("server")
    is_site = request.config.getoption("--site")
    with (
        FileServer(whole_site(tmp_path_factory))
        if is_site
        else Server(folder, *play_options) as running
    ):
        yield running


@pytest.fixture
def side_door(server):
    """With a site, the way into the saves of the first browser that the test opens."""
    return SideDoor(server) if isinstance(server, FileServer) else None


@pytest.fixture
def api(server, side_door):
    """For setting a scene faster than by clicking."""
    options = {"timeout": PATIENCE_MS / 1000, "trust_env": False, "transport": side_door}
    with httpx.Client(base_url=server.url, **options) as client:
        yield client


class Console:
    def __init__(self):
        self.errors = []
        self.allowed = []

    def allow(self, *fragments):
        """Chromium logs every refused or failed request, also one that a test provokes."""
        self.allowed += fragments

    def watch(self, page):
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("request", self._check_request)

    def _check_request(self, request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", "localhost", None):
            self.errors.append(f"a request left this machine: {request.url}")


@pytest.fixture
def console():
    watched = Console()
    yield watched
    assert [e for e in watched.errors if not any(part in e for part in watched.allowed)] == []


@pytest.fixture
def new_page(browser, server, side_door, console):
    """Opens a page in a new context. Motion is reduced unless asked for, to keep tests quick."""
    contexts = []

    def open_page(*, phone=False, motion=False, **options):
        defaults = {
            "base_url": server.url,
            "viewport": PHONE if phone else DESKTOP,
            "has_touch": phone,
            "is_mobile": phone,
            "service_workers": "block",
            "reduced_motion": "no-preference" if motion else "reduce",
        }
        contexts.append(context := browser.new_context(**defaults | options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("page", console.watch)
        if side_door and len(contexts) == 1:
            (tab := context.new_page()).goto(BLANK)
            side_door.enter(tab.evaluate)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    """A touch screen 360 px wide."""
    return new_page(phone=True)
