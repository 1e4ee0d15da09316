"""The editor's Review and Complete, at the server."""

import asyncio
import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridproof import rockets
from gridproof.rockets.designer.judge import Judge
from gridproof.rockets.solve.fast import giving_up_when
from gridproof.rockets.web import workshop
from gridproof.web.work import LONG_JOBS
from tests.rockets.web.scenes import CORNER, DETOUR, TOO_HARD
from tests.web.clients import accepted, refused

LISTS = ("walls", "gaps", "mice", "cats", "rockets", "holes")
PATIENCE_SECONDS = 180


def test_an_imported_solution_is_what_a_review_protects(client):
    file = {"data": base64.b64encode(DETOUR.encode()).decode()}
    draft = accepted(client.post("/api/rockets/read", json=file))
    review = accepted(client.post("/api/rockets/review", json=draft))
    shortcut = review["findings"][0]
    assert (shortcut["kind"], len(shortcut["arrows"])) == ("shortcut", 1)
    assert "at column" in shortcut["text"]
    again = accepted(client.post("/api/rockets/review", json=review["suggestions"][0]["edited"]))
    assert "It needs 2 arrows" in again["summary"]
    assert "shortcut" not in [finding["kind"] for finding in again["findings"]]


def test_completions_keep_an_unfinished_draft_and_differ(client):
    draft = CORNER | {"mice": [], "rockets": [], "walls": [[1, 1, "east"]], "arrows": 1}
    answer = accepted(client.post("/api/rockets/complete", json={"level": draft}))
    levels = [one["level"] for one in answer["completions"]]
    assert len({json.dumps(level) for level in levels}) == len(levels) > 1
    for one, level in zip(answer["completions"], levels, strict=True):
        assert all(entry in level[kind] for kind in LISTS for entry in draft[kind])
        assert level["name"] == "Corner"
        assert rockets.replay(rockets.read(level).level, one["solution"]).won


def test_a_completion_is_built_around_the_idea_that_is_asked_for(client):
    wish = {"level": CORNER | {"width": 6, "height": 5}, "idea": "wrap", "count": 1}
    (one,) = accepted(client.post("/api/rockets/complete", json=wish))["completions"]
    assert accepted(client.get("/api/rockets/ideas"))["wrap"] in one["text"]
    assert one["level"]["gaps"]


def test_what_stands_in_the_way_is_named(client):
    shut_in = CORNER | {"walls": [[0, 0, "east"], [0, 0, "south"]]}
    answer = accepted(client.post("/api/rockets/complete", json={"level": shut_in}))
    assert answer["completions"] == []
    assert "the mouse at column 1, row 1 is shut in" in answer["obstacle"]
    unfinished = {"level": CORNER | {"mice": []}}
    assert "one mouse" in refused(client.post("/api/rockets/review", json=unfinished), 422)


def test_a_search_under_way_gives_up_when_told_to():
    judge = Judge(workshop.REVIEW_TIMEOUT_MS)
    with giving_up_when(lambda: True):
        judge.shortest(rockets.read(TOO_HARD).level)
    assert workshop.REVIEW_TIMEOUT_MS - judge.left < judge.longest


async def post_until(app, path, body, hang_up):
    """A request whose caller leaves when told to, which the test client cannot do."""
    unread = [{"type": "http.request", "body": json.dumps(body).encode()}]

    async def receive():
        return unread.pop() if unread else await hang_up.wait() and {"type": "http.disconnect"}

    async def send(_):
        pass

    headers = [(b"host", b"127.0.0.1"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    await app(scope | {"headers": headers}, receive, send)


@pytest.mark.parametrize(
    ("route", "owner", "name"),
    [("review", workshop, "review_level"), ("complete", workshop.packs, "designs")],
)
def test_long_work_holds_nothing_up_and_stops_when_the_caller_leaves(
    client, monkeypatch, route, owner, name
):
    began, ended, go_on = threading.Semaphore(0), threading.Semaphore(0), threading.Event()
    work, results = getattr(owner, name), []

    def held(*arguments, **options):
        began.release()
        go_on.wait(PATIENCE_SECONDS)
        result = work(*arguments, **options)
        results.append(result.suggestions if route == "review" else tuple(result))
        ended.release()
        return result

    async def scene():
        hang_up, draft = asyncio.Event(), {"level": CORNER}
        posts = [
            asyncio.create_task(post_until(client.app, f"/api/rockets/{route}", draft, hang_up))
            for _ in range(LONG_JOBS)
        ]
        for _ in range(LONG_JOBS):
            assert await asyncio.to_thread(began.acquire, timeout=PATIENCE_SECONDS)
        verdict = await asyncio.to_thread(client.post, "/api/rockets/check", json=draft)
        assert (accepted(verdict)["status"], results) == ("solved", [])
        hang_up.set()
        await asyncio.gather(*posts)

    monkeypatch.setattr(owner, name, held)
    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scene()).result()
    go_on.set()
    assert all(ended.acquire(timeout=PATIENCE_SECONDS) for _ in range(LONG_JOBS))
    assert results == [()] * LONG_JOBS


def test_review_explains_its_measures_and_blames_no_solution_that_an_edit_has_spoilt(client):
    draft = {"level": CORNER, "solution": [[1, 2, "west"]]}
    found = accepted(client.post("/api/rockets/review", json=draft))
    assert "stored" not in json.dumps(found["findings"])
    names = ["Rating", "Order", "Formation", "Under", "Ticks", "Crossed"]
    assert [one["name"] for one in found["measures"] if one["meaning"]] == names


def test_a_completion_that_changes_the_stock_says_so(client):
    draft = CORNER | {"width": 6, "height": 5, "arrows": {"west": 1}}
    found = accepted(client.post("/api/rockets/complete", json={"level": draft}))["completions"]
    changes = [rockets.read(one["level"]).level.arrows != rockets.Stock(west=1) for one in found]
    assert ["changes your arrows" in one["text"] for one in found] == changes
    assert any(changes)
