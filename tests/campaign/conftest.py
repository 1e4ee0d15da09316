import shutil

import pytest

from tests.support import FIXTURES


@pytest.fixture
def campaign(tmp_path):
    """The sample's file, in a copy of its folder."""
    return shutil.copytree(FIXTURES / "campaign" / "1", tmp_path / "cheese") / "campaign.toml"
