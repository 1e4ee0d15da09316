"""A server that tells its visitors apart, and holds each to limits."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from gridproof.core.errors import SettingsError
from gridproof.rockets.web import editor
from gridproof.web import Limits, create_app
from tests.rockets.web.scenes import CORNER, START, WINNING_ARROW
from tests.support import run
from tests.web.clients import Player, accepted, client_for, refused

PUZZLE = {"mode": "voyage", "options": {"number": 1}}


def browsers(folder, **limits):
    """Makes clients of one server, each with its own cookies."""
    app = create_app(folder, visitors=Limits(**limits))
    return lambda address="192.0.2.1", scheme="http": TestClient(
        app, base_url=f"{scheme}://127.0.0.1", client=(address, 1)
    )


def unfinished(client):
    return [one["id"] for one in accepted(client.get("/api/rockets/progress"))["unfinished"]]


def bests(client):
    return [one["points"] for one in accepted(client.get("/api/rockets/progress"))["bests"]]


def begun(client, **start):
    player = Player(client, "rockets", level=CORNER, **start)
    player.move(WINNING_ARROW)
    return player


def won_with_help(client):
    player = Player(client, "rockets", **PUZZLE)
    player.move({"kind": "solution"})
    player.move(START)
    return player


def check(client):
    return client.post("/api/rockets/check", json={"level": CORNER})


def test_nobody_sees_or_changes_anothers_saves(tmp_path):
    owner, browser = client_for(tmp_path), browsers(tmp_path)
    ann, bob, forger = browser(), browser(), browser()
    owners, anns = begun(owner), begun(ann)
    won_with_help(ann)
    forger.cookies.update(dict.fromkeys(ann.cookies, ""))
    for other, player in ((bob, anns), (forger, anns), (owner, anns), (ann, owners)):
        refused(other.get(player.path), 404)
        for action, body in (("moves", {"move": START}), ("hint", {}), ("end", {})):
            refused(other.post(f"{player.path}/{action}", json={"revision": 1, **body}), 404)
    assert (unfinished(bob), bests(bob)) == ([], [])
    assert Player(bob, "rockets", level=CORNER).view["arrows"] == []
    accepted(bob.post("/api/visitor/tidy"))
    after_restart = browsers(tmp_path)()
    after_restart.cookies = ann.cookies
    assert (unfinished(after_restart), bests(after_restart)) == ([anns.id], [2])
    assert unfinished(owner) == [owners.id]


def test_the_cookie_is_out_of_a_scripts_reach_and_is_not_in_the_store(tmp_path):
    browser = browsers(tmp_path)
    assert "set-cookie" not in browser().get("/api/menu").headers
    assert "set-cookie" not in check(client_for(tmp_path)).headers
    plain, secure = (check(browser(scheme=s)).headers["set-cookie"] for s in ("http", "https"))
    assert plain.endswith("; HttpOnly; SameSite=Lax")
    assert secure.endswith("; HttpOnly; SameSite=Lax; Secure")
    name, token = plain.split(";")[0].split("=")
    assert len(token) >= 43
    assert not any(token.encode() in file.read_bytes() for file in tmp_path.iterdir())
    assert name not in check(browsers(tmp_path / "other")()).cookies


def test_a_code_joins_two_devices_and_loses_the_progress_of_neither(tmp_path):
    browser = browsers(tmp_path)
    laptop, phone = browser(), browser()
    games = [begun(phone).id, begun(laptop).id]
    won_with_help(laptop)
    unaided = Player(phone, "rockets", **PUZZLE)
    for x, y, direction in won_with_help(browser()).view["arrows"]:
        unaided.move({"kind": "place", "x": x, "y": y, "direction": direction})
    unaided.move(START)
    old, code = (accepted(laptop.post("/api/visitor/code"))["code"] for _ in range(2))
    for wrong in (old, "", *laptop.cookies.values()):
        assert "not known" in refused(phone.post("/api/visitor/join", json={"code": wrong}), 404)
    as_typed = f" {code.lower().replace('-', ' ').replace('0', 'o')} "
    for device in (phone, laptop):
        accepted(device.post("/api/visitor/join", json={"code": as_typed}))
        assert (unfinished(device), bests(device)) == (games[::-1], [3])


def test_new_visitors_are_limited_by_address_and_known_ones_play_on(tmp_path):
    browser = browsers(tmp_path, new_visitors=1)
    for first, second in (("192.0.2.1", "::ffff:192.0.2.1"), ("2001:db8::1", "2001:db8::2")):
        known, late = browser(first), browser(second)
        accepted(check(known))
        answer = check(late)
        assert "1 new visitor an hour from one address; try again in 60" in refused(answer, 429)
        assert 3500 < int(answer.headers["retry-after"]) <= 3600
        accepted(late.get("/api/menu"))
        begun(known)


def test_the_defaults_admit_a_class_behind_one_address(tmp_path):
    browser = browsers(tmp_path)
    for _ in range(40):
        accepted(browser().post("/api/visitor/code"))


def test_stored_runs_are_limited_and_room_can_be_made(tmp_path):
    browser = browsers(tmp_path, runs=2)
    client = browser()
    player = begun(client)
    won_with_help(client)
    assert "at most 2 games" in refused(client.post("/api/rockets/runs", json=PUZZLE), 429)
    assert Player(client, "rockets", level=CORNER).id == player.id
    begun(browser())
    accepted(client.post("/api/visitor/tidy"))
    Player(client, "rockets", **PUZZLE)
    assert (unfinished(client), bests(client)) == ([player.id], [2])


def test_a_visitor_out_of_solver_time_can_still_move_and_others_can_solve(tmp_path, monkeypatch):
    monkeypatch.setattr("time.thread_time", itertools.count().__next__)
    browser = browsers(tmp_path, solver_seconds=2)
    client = browser()
    player = begun(client)
    accepted(client.post("/api/rockets/review", json={"level": CORNER}))
    for answer in (check(client), client.post(f"{player.path}/hint", json={"revision": 1})):
        assert "2 seconds of solver time" in refused(answer, 429)
    player.move(START)
    accepted(check(browser()))


def test_one_visitor_cannot_fill_the_solvers_queue(tmp_path, monkeypatch):
    client, read = browsers(tmp_path)(), editor.playable_level
    accepted(check(client))
    inside, release = threading.Semaphore(0), threading.Event()

    def held(level):
        inside.release()
        release.wait(60)
        return read(level)

    monkeypatch.setattr(editor, "playable_level", held)
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(check, [client] * 2)
        try:
            assert all(inside.acquire(timeout=60) for _ in range(2))
            assert "still working for you" in refused(check(client), 429)
        finally:
            release.set()
    assert [answer.status_code for answer in (*answers, check(client))] == [200] * 3


def test_bad_limits_and_proxies_are_refused():
    assert "--max-runs needs --visitors" in run("play --max-runs 5").err
    assert "--proxy takes an address" in run("play --proxy localhost").err
    with pytest.raises(SettingsError, match="runs"):
        Limits(runs=0)
