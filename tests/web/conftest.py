import pytest

from tests.web.clients import client_for


@pytest.fixture
def client(tmp_path):
    return client_for(tmp_path)
