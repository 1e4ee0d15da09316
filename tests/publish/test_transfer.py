"""The file of saves that a player takes to another device."""

import base64
import json
import sqlite3

import httpx
import pytest

from gridproof.campaign.shelf import Watched
from gridproof.games import GAMES
from gridproof.publish.browser.worker import Site
from tests.campaign.files import written
from tests.forest.web.scenes import next_move, play_until
from tests.rockets.web.scenes import CORNER, START, WINNING_ARROW
from tests.support import FIXTURES
from tests.web.clients import Player, accepted, refused

SAMPLE = FIXTURES / "web" / "saves-1.json"


def device(campaign=None):
    site = Site(list(GAMES), campaign and Watched(campaign))

    def answer(request):
        status, text, _ = site.answer(request.url.path, request.read().decode() or None)
        return httpx.Response(status, text=text)

    return httpx.Client(base_url="http://site", transport=httpx.MockTransport(answer))


def download(client):
    return client.post("/api/saves/download", json={"browser": {}}).content


def load(client, data):
    return client.post("/api/saves/load", json={"data": base64.b64encode(data).decode()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_opens_whole(encoding):
    loaded = accepted(load(phone := device(), SAMPLE.read_text().encode(encoding)))
    assert (loaded["runs"], loaded["browser"]) == (4, {"muted": "true"})
    games = accepted(phone.get("/api/menu"))["games"]
    assert [best["text"] for best in games[0]["bests"]] == ["3 stars"]
    for game in games:
        [run] = game["unfinished"]
        assert accepted(phone.get(f"/api/{game['game']}/runs/{run['id']}"))["revision"] == 1


def test_loading_adds_and_keeps_the_copy_that_has_come_further():
    laptop, phone = device(), device()
    shared, own = Player(laptop, "rockets", level=CORNER), Player(phone, "forest", seed=1)
    shared.move(WINNING_ARROW)
    accepted(load(phone, early := download(laptop)))
    shared.move(START)
    for file in (download(laptop), early):
        accepted(load(phone, file))
        assert accepted(phone.get(shared.path))["finished"]
    assert own.reload()["status"] == "playing"


def test_a_win_outlives_a_copy_with_more_moves_and_the_next_level_gets_its_coins(tmp_path):
    for name, grid in (("1", "S.$.*\n.....\n..*.E"), ("2", "S...*\n.....\n.*..E")):
        (tmp_path / f"{name}.txt").write_text(grid)
    path = written(tmp_path, 'file = "1.txt"', 'file = "2.txt"')
    laptop, phone, key = device(path), device(path), Watched(path).key
    winner = Player(laptop, "forest", campaign=key)
    winner.move(next_move(winner.view))
    accepted(load(phone, download(laptop)))
    dawdler = Player(phone, "forest", campaign=key)
    play_until(winner, "status", "won")
    for kind in ["flag", "unflag"] * 20:
        dawdler.move({"kind": kind, "x": 4, "y": 1})
    assert dawdler.id == winner.id
    assert winner.view["coins"] > 0
    for here, there in ((laptop, phone), (phone, laptop)):
        accepted(load(here, download(there)))
        assert Player(here, "forest", campaign=key, number=2).view["coins"] == winner.view["coins"]


def test_a_makers_game_refuses_the_saves_of_another():
    before = download(phone := device(FIXTURES / "campaign" / "1"))
    assert "no progress in this game" in refused(load(phone, SAMPLE.read_bytes()), 422)
    assert download(phone) == before


def with_a_bad_row(file):
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.deserialize(base64.b64decode(file["database"]))
    db.execute("UPDATE runs SET origin = 'nonsense'")
    return file | {"database": base64.b64encode(db.serialize()).decode()}


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: CORNER, "not a file of saves"),
        (lambda file: [], "not a file of saves"),
        (lambda file: file | {"format": "gridproof-saves/2"}, "need a newer version"),
        (lambda file: file | {"database": file["database"][:20000]}, "damaged"),
        (lambda file: file | {"database": "bm90IFNRTGl0ZQ=="}, "damaged"),
        (lambda file: file | {"database": ""}, "damaged"),
        (lambda file: file | {"browser": {"muted": "{"}}, "damaged"),
        (with_a_bad_row, "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(spoil, complaint):
    before = download(phone := device())
    spoilt = json.dumps(spoil(json.loads(SAMPLE.read_text()))).encode()
    assert complaint in refused(load(phone, spoilt), 422)
    assert download(phone) == before
