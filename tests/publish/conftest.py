import pytest

from tests.publish.sites import FileServer, whole_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return whole_site(tmp_path_factory)


@pytest.fixture
def server(site):
    with FileServer(site) as running:
        yield running
