import re

import pytest

from tests.oversized import CASES, refuse


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_in_one_gigabyte(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(CASES[name].content())
    result = refuse(path)
    assert result.returncode == 2, result.stderr
    assert re.fullmatch(
        f"error: {re.escape(str(path))}: .*{CASES[name].message}.*\n", result.stderr
    )
    assert len(result.stderr) < 400
