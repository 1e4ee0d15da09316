from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gridproof.games import GAMES, game_named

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
    """Outside levels and known answers, which are not part of the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not in ../shared/data")
    return folder


@pytest.fixture(params=list(GAMES))
def game(request):
    return game_named(request.param)
