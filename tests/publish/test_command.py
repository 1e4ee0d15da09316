"""What `publish` writes, and what it refuses."""

import gzip
import hashlib
import os
import re
import shutil
import zipfile

import pytest

from gridproof.campaign.read import read_campaign
from gridproof.core.errors import GridproofError
from gridproof.publish import downloads
from gridproof.publish.archives import unbundled
from gridproof.publish.campaign import campaign_files
from gridproof.publish.tools import files_in, write_files
from tests.publish.sites import publish
from tests.support import FIXTURES, run, start

SAMPLE = FIXTURES / "campaign" / "1"


def refusal(*arguments):
    result = run("publish", *arguments)
    assert (result.code, result.out) == (2, "")
    return result.err


def test_the_site_is_small_and_carries_its_licences(site):
    files = files_in(site)
    assert len(files) <= 1000
    assert sum(len(gzip.compress(data, 6)) for data in files.values()) < 13e6
    licences = files["licences.txt"].decode()
    for name in (*downloads.PINS["wheels"], "gridproof", "numba", "Mozilla Public License"):
        assert name in licences
    assert "\nNone\n" not in licences


def test_an_earlier_site_is_replaced_only_with_force_and_then_wholly(site, tmp_path):
    out = shutil.copytree(site, tmp_path / "site")
    hosts = {".git/HEAD": b"main", "CNAME": b"games.example.org"}
    write_files(hosts | {"stale.txt": b"", "app-0/old.js": b""}, out)
    before = files_in(out)
    assert "give --force" in refusal("--out", out)
    assert files_in(out) == before
    publish("--force --out", out)
    assert files_in(out) == files_in(site) | hosts


def test_nothing_but_a_site_is_ever_replaced(tmp_path):
    campaign = shutil.copytree(SAMPLE, tmp_path / "cheese")
    write_files({"docs/index.html": b"mine", "game.zip": b"mine", "notes": b"mine"}, tmp_path)
    write_files({"book/.draft-chapter/text": b"mine"}, tmp_path)
    before = files_in(tmp_path)
    assert "no published site" in refusal("--force --out", tmp_path / "docs")
    assert "no published site" in refusal("--out", tmp_path / "book")
    assert "is a file" in refusal("--force --out", tmp_path / "notes")
    assert "give --force" in refusal("--out", tmp_path / "game.zip")
    assert "the campaign's own" in refusal(campaign, "--force --out", campaign)
    assert files_in(tmp_path) == before


def test_a_level_that_cannot_be_won_is_not_published(tmp_path):
    campaign = shutil.copytree(SAMPLE, tmp_path / "cheese")
    door = campaign / "levels" / "door.txt"
    door.write_text(door.read_text().replace("arrows: 1", "arrows: 0").split("solution")[0])
    said = refusal(campaign, "--out", tmp_path / "site")
    assert "Level 1, Side door (levels/door.txt) has no proof" in said
    assert not (tmp_path / "site").exists()


def test_a_makers_game_holds_only_its_own_levels_and_its_games_code(site, tmp_path):
    publish(SAMPLE / "campaign.toml", "--out", tmp_path / "game.zip")
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in files if name.endswith(".bin")]:
        files |= unbundled(files[name])
    unneeded = "forest|dungeon|menu/|pool-|web/campaigns/|pytiled|favicon"
    unneeded += "|editor\\.js|workshop\\.(js|pyc)|designer"
    assert [name for name in files if re.search(unneeded, name)] == []
    assert len(files["campaign/1/levels.jsonl"].splitlines()) == 3
    assert b"Gridproof" not in files["index.html"] + files["manifest.json"]


@pytest.mark.parametrize("game", ["rockets", "forest", "dungeon"])
def test_a_campaign_is_the_same_once_it_is_prepared_for_a_site(game, tmp_path):
    if game != "rockets":
        assert run("new", tmp_path / "own", "--game", game).code == 0
    own = read_campaign(SAMPLE if game == "rockets" else tmp_path / "own")
    write_files(campaign_files(own), tmp_path / "prepared")
    prepared = read_campaign(tmp_path / "prepared")

    def told(campaign):
        stops = [(s.id, s.name, s.tip, s.adventure, s.puzzle) for s in campaign.stops]
        hints = [stop.listed.table.hints for stop in campaign.stops]
        return campaign.table.model_dump(exclude={"chapter", "game"}), stops, hints

    assert told(prepared) == told(own)


def test_a_missing_tool_is_named(tmp_path):
    bare = os.environ | {"PATH": str(tmp_path), "GRIDPROOF_CACHE": str(tmp_path / "cache")}
    with start("publish --out", tmp_path / "site", env=bare) as process:
        _, said = process.communicate()
    assert process.returncode == 2
    assert said.splitlines()[-1].startswith("error: `publish` needs npm")


def test_a_download_is_checked_cached_and_fetched_again_once_damaged(tmp_path, monkeypatch):
    npm = tmp_path / "npm"
    npm.write_text(f'#!/bin/sh\necho "$*" >>{tmp_path}/asked\nprintf "$CONTENT" >thing.tgz')
    npm.chmod(0o755)
    pin = {"version": "1.0", "hashes": [hashlib.sha256(b"right").hexdigest()]}
    monkeypatch.setitem(downloads.PINS["npm"], "thing", pin)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GRIDPROOF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CONTENT", "wrong")
    with pytest.raises(GridproofError, match="its hash differs"):
        downloads.fetched("npm", "thing")
    monkeypatch.setenv("CONTENT", "right")
    downloads.fetched("npm", "thing")
    downloads.fetched("npm", "thing").write_bytes(b"damaged")
    assert downloads.fetched("npm", "thing").read_bytes() == b"right"
    assert (tmp_path / "asked").read_text() == "pack --ignore-scripts thing@1.0\n" * 3
