"""Programs written against a release keep working, and their seeds and links keep their boards."""

import json

import pytest

from tests.support import FIXTURES
from tests.surface import PARTS

RELEASES = sorted((FIXTURES / "released").glob("*.json"))


def breaks(then, now, place=""):
    """What the release had that is gone or changed. Additions are free unless required."""
    if not isinstance(then, dict):
        if then != now:
            yield f"{place}: was {then!r}, is {now!r}"
        return
    for key, value in then.items():
        if key in now:
            yield from breaks(value, now[key], f"{place}/{key}")
        else:
            yield f"{place}/{key}: gone"
    if place.endswith("/arguments"):
        for name in now.keys() - then.keys() - {"*", "**"}:
            if "optional" not in now[name]:
                yield f"{place}/{name}: new and required"


@pytest.mark.parametrize("part", PARTS)
def test_every_release_is_kept(part):
    now = json.loads(json.dumps(PARTS[part]()))
    records = [json.loads(release.read_text())[part] for release in RELEASES]
    assert records
    assert [fault for then in records for fault in breaks(then, now)] == []


def test_a_removed_moved_or_newly_required_argument_is_a_break():
    then = {"arguments": {"a": {"place": 0}, "b": {"place": 1}}}
    now = {"arguments": {"b": {"place": 0}, "c": {"place": 1}, "d": {"optional": True}}}
    assert list(breaks(then, now)) == [
        "/arguments/a: gone",
        "/arguments/b/place: was 1, is 0",
        "/arguments/c: new and required",
    ]
