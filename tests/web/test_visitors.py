"""A server that tells its visitors apart, and holds each to limits."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest
from fastapi.testclient import TestClient
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from gridproof.core.errors import SettingsError
from gridproof.rockets.web import workshop
from gridproof.web import Limits, create_app
from gridproof.web.server import checked_proxies
from tests.rockets.web.scenes import CORNER, START, WINNING_ARROW
from tests.support import run
from tests.web.clients import PLAYABLES, Player, accepted, client_for, refused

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
    browser = browsers(tmp_path, solver_seconds=3)
    client = browser()
    player = begun(client)
    accepted(client.post("/api/rockets/review", json={"level": CORNER}))
    for answer in (check(client), client.post(f"{player.path}/hint", json={"revision": 1})):
        assert "3 seconds of solver time" in refused(answer, 429)
    player.move(START)
    accepted(check(browser()))


@contextmanager
def held(monkeypatch, owner, name, requests):
    """Within the block, the first call of a function is stuck. Gives how many calls there are."""
    work, calls, inside, release = getattr(owner, name), [], threading.Event(), threading.Event()

    def slow(*arguments):
        calls.append(arguments)
        if len(calls) == 1:
            inside.set()
            release.wait(60)
        return work(*arguments)

    monkeypatch.setattr(owner, name, slow)
    with ThreadPoolExecutor(len(requests)) as pool:
        answers = [pool.submit(request) for request in requests]
        try:
            assert inside.wait(60)
            yield calls
        finally:
            release.set()
    assert {answer.result().status_code for answer in answers} == {200}


def test_one_visitor_takes_one_thread_and_holds_up_no_others_review(tmp_path, monkeypatch):
    browser = browsers(tmp_path)
    ann, bob = browser(), browser()
    ann.get("/")

    def review(client):
        return client.post("/api/rockets/review", json={"level": CORNER})

    with held(monkeypatch, workshop, "review_level", [partial(review, ann)]):
        assert "still working for you" in refused(review(ann), 429)
        accepted(check(ann))
        accepted(review(bob))


def test_a_class_shares_one_proof_of_the_daily_and_hints_do_not_wait(tmp_path, monkeypatch):
    browser = browsers(tmp_path)
    early = Player(browser(), "rockets", **PUZZLE)
    daily = [
        partial(browser().post, "/api/rockets/runs", json={"mode": "daily"}) for _ in range(12)
    ]
    with held(monkeypatch, PLAYABLES["rockets"], "begin", daily) as calls:
        early.hint()
    accepted(daily[0]())
    assert len(calls) == 1


def test_overlapping_first_requests_of_a_browser_are_one_visitors(tmp_path):
    browser = browsers(tmp_path, new_visitors=1)
    client, tabs = browser(), [browser(), browser()]
    client.get("/dungeon")
    for tab in tabs:
        tab.cookies = client.cookies
    games = [begun(tab, fresh=True).id for tab in tabs]
    assert unfinished(client) == games[::-1]


def test_moves_are_limited_for_each_visitor(tmp_path):
    browser = browsers(tmp_path, moves=2)
    answer = begun(browser()).attempt(START)
    assert "2 moves from you in ten seconds" in refused(answer, 429)
    assert 0 < int(answer.headers["retry-after"]) <= 10
    begun(browser())


def code_of(client):
    return {"code": accepted(client.post("/api/visitor/code"))["code"]}


def join(client, code):
    accepted(client.post("/api/visitor/join", json=code))


def test_a_join_moves_only_this_browser_and_takes_nothing_from_its_other_devices(tmp_path):
    browser = browsers(tmp_path)
    library, classmate, owner, snoop = (browser() for _ in range(4))
    theirs, mine = begun(library), begun(owner)
    join(classmate, old_code := code_of(library))
    snoop.cookies = library.cookies
    join(library, code_of(owner))
    assert len(unfinished(library)) == 2
    assert unfinished(snoop) == []
    join(snoop, old_code)
    for other in (classmate, snoop):
        assert unfinished(other) == [theirs.id]
        refused(other.post(f"{mine.path}/end", json={"revision": 1}), 404)


def test_a_device_can_leave_or_be_signed_out_but_the_last_way_in_stays(tmp_path):
    browser = browsers(tmp_path)
    laptop, phone, library = (browser() for _ in range(3))
    game, code = begun(laptop), code_of(laptop)
    for device in (phone, library):
        join(device, code)
    assert accepted(laptop.get("/api/visitor")) == {"other_devices": 2, "has_code": True}
    accepted(library.post("/api/visitor/leave"))
    assert (unfinished(library), unfinished(phone)) == ([], [game.id])
    accepted(laptop.post("/api/visitor/sign-out-others"))
    refused(phone.post("/api/visitor/join", json=code), 404)
    assert "make a code first" in refused(laptop.post("/api/visitor/leave"), 400)
    assert (unfinished(phone), unfinished(laptop)) == ([], [game.id])


@pytest.mark.parametrize("first_joins", [True, False])
def test_a_days_first_result_stands_whichever_device_joins(tmp_path, first_joins):
    browser = browsers(tmp_path)
    first, later = (Player(browser(), "rockets", mode="daily") for _ in range(2))
    later.move({"kind": "solution"})
    for x, y, direction in later.view["arrows"]:
        first.move({"kind": "place", "x": x, "y": y, "direction": direction})
    for player in (first, later):
        player.move(START)
    joining, host = (first, later) if first_joins else (later, first)
    join(joining.client, code_of(host.client))
    assert bests(host.client) == [3]
    assert Player(host.client, "rockets", mode="daily", revisit=True).id == first.id


def test_a_proxy_is_believed_at_its_mapped_address_too(tmp_path):
    app = create_app(tmp_path, visitors=Limits())
    behind = ProxyHeadersMiddleware(app, checked_proxies(["127.0.0.1"]))
    for peer, is_believed in (("::ffff:127.0.0.1", True), ("::ffff:192.0.2.1", False)):
        client = TestClient(behind, base_url="http://127.0.0.1", client=(peer, 1))
        cookie = client.get("/", headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]
        assert cookie.endswith("Secure") == is_believed


def test_bad_limits_and_proxies_are_refused():
    assert "--max-runs needs --visitors" in run("play --max-runs 5").err
    assert "--proxy takes an address" in run("play --proxy localhost").err
    with pytest.raises(SettingsError, match="runs"):
        Limits(runs=0)
