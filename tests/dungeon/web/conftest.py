from tests.browser.conftest import api, browser, console, new_page, page, phone, server
from tests.web.conftest import client

__all__ = ["api", "browser", "client", "console", "new_page", "page", "phone", "server"]
