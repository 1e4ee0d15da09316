"""The files of other programs in ../shared/data give the results that their README states."""

import json
import re

import pytest

from tests.support import run

FILES = 24


def stated(shared_data):
    folder = shared_data / "ordinary-files"
    table = (folder / "README.md").read_text()
    rows = re.findall(r"^\| `(.+?)` \|.+?\| `(.+?)` \| (.+) \|$", table, re.MULTILINE)
    assert len(rows) == FILES
    return [(folder / name, command, result) for name, command, result in rows]


def listed(label, result):
    """The `[x, y]` or `[x, y, side]` entries after a label."""
    found = re.search(rf"{label}:? ((?:\[[^]]+\](?:, )?)+)", result)
    entries = re.sub("([a-z]+)", r'"\1"', found[1].rstrip(", ") if found else "")
    return sorted(json.loads(f"[{entries}]"))


def cells(rows, mark):
    return sorted([x, y] for y, row in enumerate(rows) for x, at in enumerate(row) if at == mark)


@pytest.mark.parametrize("number", range(FILES))
def test_each_file_gives_its_result(shared_data, number):
    path, command, result = stated(shared_data)[number]
    name, _, *flags = command.split()
    ran = run(name, path, flags)
    if result.startswith("Exit 2"):
        for refused in (ran, *(run(other, path) for other in ("solve", "replay", "verify"))):
            assert (refused.code, refused.out) == (2, "")
            assert "ccr-ai wrote this file" in refused.err
        return
    assert (ran.code, ran.err) == (0, ""), path.name
    [found] = ran.objects
    if name == "hint":
        assert sorted(found["safe"]) == listed("Safe", result) != []
        assert sorted(found["traps"]) == listed("Traps", result)
        return
    size = tuple(map(int, re.search("([0-9]+)\N{MULTIPLICATION SIGN}([0-9]+)", result).groups()))
    if rows := found.get("rows"):
        assert (len(rows[0]), len(rows)) == size
        assert cells(rows, "S") == listed("start", result)
        assert cells(rows, "*") == listed("traps", result)
        assert [found.get("name")] == (re.findall("name is `(.+)`", result) or [None])
    else:
        assert (found["width"], found["height"]) == size
        for kind in ("walls", "gaps", "mice", "cats", "rockets", "holes"):
            assert sorted(found[kind]) == listed(kind.title(), result)
        assert (found["rules"] == "arcade") == ("`arcade`" in result)
        assert f"Arrows: {run('show', path).out.split('arrows: ')[1].splitlines()[0]}." in result
        assert run("solve", path, "--json").objects[0]["length"] == 1
