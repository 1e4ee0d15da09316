from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gridproof.games import GAMES, game_named
from tests.support import run

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
NO_SHARED_DATA = "the folder ../shared/data is absent"

# These need heavy extras or more browsers, and run only when they are named.
collect_ignore = ["llm", "other_browsers"]

# Seeded and without deadlines: a first example may have to compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
