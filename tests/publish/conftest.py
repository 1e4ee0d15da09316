import pytest

from tests.browser.conftest import api, browser, console, new_page, page, phone, side_door
from tests.publish.sites import FileServer, whole_site

__all__ = ["api", "browser", "console", "new_page", "page", "phone", "side_door"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return whole_site(tmp_path_factory)


@pytest.fixture
def server(site):
    with FileServer(site) as running:
        yield running
