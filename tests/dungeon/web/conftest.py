from tests.browser.conftest import (
    api,
    browser,
    console,
    new_page,
    page,
    phone,
    play_options,
    server,
    side_door,
)
from tests.web.conftest import client

__all__ = [
    "api",
    "browser",
    "client",
    "console",
    "new_page",
    "page",
    "phone",
    "play_options",
    "server",
    "side_door",
]
