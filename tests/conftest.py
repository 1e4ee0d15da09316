from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gridproof.games import GAMES, game_named
from tests.support import run

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
NO_SHARED_DATA = "the folder ../shared/data is absent"

pytest_plugins = ["tests.browser.fixtures"]

# These need heavy extras, more browsers or a published site, and run only when they are named.
collect_ignore = ["llm", "other_browsers", "publish"]

# Seeded and without deadlines: a first example may have to compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    about = "run only the tests that drive a browser, against a published site"
    parser.addoption("--site", action="store_true", help=about)


def pytest_configure(config):
    config.addinivalue_line("markers", "server_only: a browser test of what only a server does")


def pytest_collection_modifyitems(config, items):
    def suits_a_site(item):
        has_browser = {"browser", "driver"}.intersection(item.fixturenames)
        return has_browser and not item.get_closest_marker("server_only")

    if config.getoption("--site"):
        items[:] = [item for item in items if "publish" in item.path.parts or suits_a_site(item)]


@pytest.fixture(scope="session")
def shared_data():
    """Outside levels and known answers, which are not part of the repository.

    A test that uses it checks how many files it found, so that a missing one fails it.
    """
    if not SHARED_DATA.is_dir():
        pytest.skip(NO_SHARED_DATA)
    return SHARED_DATA


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", ())
    count = sum(NO_SHARED_DATA in str(report.longrepr) for report in skipped)
    terminalreporter.write_line(f"Tests skipped because {NO_SHARED_DATA}: {count}")


@pytest.fixture(params=list(GAMES))
def game(request):
    return game_named(request.param)


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    """The benchmark suite, written once."""
    folder = tmp_path_factory.mktemp("suite")
    assert run("suite --out", folder).code == 0
    return folder
