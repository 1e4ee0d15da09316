"""The runs API. What needs moves is shown on Rockets, and the rest on every game."""

import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from gridproof.games import game_named
from gridproof.rockets.web import editor
from gridproof.rockets.web.playable import PLAYABLE
from gridproof.web import work
from tests.rockets.web.scenes import CORNER, START, WINNING_ARROW
from tests.web.clients import PLAYABLES, Player, accepted, client_for, refused

TURN = {"kind": "turn", "x": 1, "y": 1}


@pytest.fixture
def corner(client):
    return Player(client, "rockets", level=CORNER)


def progress(client):
    return accepted(client.get("/api/rockets/progress"))


def test_the_menu_lists_every_game(client):
    assert [one["game"] for one in accepted(client.get("/api/menu"))["games"]] == list(PLAYABLES)


@pytest.mark.parametrize("game", PLAYABLES)
def test_every_game_has_a_page_and_a_cover(client, game):
    assert f"/static/{game}/" in client.get(f"/{game}").text
    assert client.get(f"/static/{game}/cover.svg").headers["content-type"] == "image/svg+xml"


@pytest.mark.parametrize("game", PLAYABLES)
def test_the_daily_puzzle_is_the_same_for_everyone_and_by_its_link(tmp_path, game):
    mine = Player(client_for(tmp_path / "mine"), game, mode="daily")
    origin = mine.snapshot["origin"]
    assert origin["seed"] == int(f"{date.today():%Y%m%d}")
    assert list(origin["options"]) == [PLAYABLES[game].builder.option]
    assert Player(client_for(tmp_path / "yours"), game, **origin, link=True).view == mine.view
    assert Player(mine.client, game, mode="daily", link=True).id == mine.id


@pytest.mark.parametrize("game", PLAYABLES)
def test_a_run_with_its_hint_counted_is_the_same_after_a_restart(tmp_path, game):
    player = Player(client_for(tmp_path), game, seed=5)
    advice = player.hint()
    before, player.client = player.snapshot, client_for(tmp_path)
    player.reload()
    assert (player.snapshot["hint"], player.hint()) == (advice, advice)
    assert player.snapshot["revision"] == before["revision"] == 1
    assert player.view == before["view"]


@pytest.mark.parametrize("game", PLAYABLES)
def test_a_level_that_was_hinted_is_known_however_it_comes_again(client, game):
    player = Player(client, game, seed=5)
    assert Player(client, game, seed=5, fresh=True).snapshot["source"] == {}
    player.hint()
    accepted(player.end())
    assert Player(client, game, seed=5, fresh=True).snapshot["source"] == {"replay": True}


@pytest.mark.parametrize("game", PLAYABLES)
def test_a_run_is_not_ended_from_a_tab_that_has_missed_a_move(client, game):
    first, second = (Player(client, game, seed=5) for _ in range(2))
    second.hint()
    refused(first.end(), 409)
    refused(client.post(f"{first.path}/end", json={}), 422)
    first.reload()
    accepted(first.end())
    refused(client.get(first.path), 404)


def test_the_daily_puzzle_opens_the_game_in_play_before_a_finished_or_blank_one(client):
    def daily(**more):
        return Player(client, "rockets", mode="daily", **more)

    won = daily()
    for move in ({"kind": "solution"}, START):
        won.move(move)
    again = daily(fresh=True)
    assert daily(revisit=True).id == won.id
    again.move({"kind": "solution"})
    daily(fresh=True)
    assert daily(revisit=True).id == again.id
    assert 0 < progress(client)["daily_seconds"] <= 25 * 3600


def test_unfinished_runs_differ_in_title_and_trials_are_not_among_them(client):
    for more in ({}, {}, {"draft": "abc"}):
        Player(client, "rockets", level=CORNER, fresh=True, **more).move(TURN)
    titles = [run["title"] for run in progress(client)["unfinished"]]
    assert titles == [f"{titles[1]} (2)", titles[1]]
    assert titles[1]


def test_of_a_file_with_several_levels_one_must_be_chosen(client):
    lines = "\n".join(json.dumps(CORNER | {"name": name}) for name in "abc")
    file = {"data": base64.b64encode(lines.encode()).decode()}
    for options, complaint in (({}, "3 levels; choose one"), ({"row": "3"}, "--row")):
        answer = client.post("/api/rockets/runs", json={"file": file | {"options": options}})
        assert complaint in refused(answer, 422)
    chosen = Player(client, "rockets", file=file | {"options": {"row": "2"}})
    assert chosen.view["level"]["name"] == "c"


def test_history_may_keep_no_answer_and_a_mistyped_address_gets_a_page(client):
    assert client.get("/api/menu").headers["cache-control"] == "no-store"
    missing = client.get("/rokets", headers={"accept": "text/html"})
    assert (missing.status_code, "<h1>No such page" in missing.text) == (404, True)


def test_a_repeated_request_is_applied_once(corner):
    accepted(corner.attempt(TURN))
    again = corner.attempt(TURN)
    assert "nothing was changed" in refused(again, 409)
    assert again.json()["run"]["view"]["arrows"] == [[1, 1, "north"]]
    assert corner.reload()["arrows"] == [[1, 1, "north"]]


def test_of_rival_requests_for_one_revision_exactly_one_is_applied(corner, monkeypatch):
    rivals, play = threading.Barrier(4), PLAYABLE.play

    def play_together(run, move):
        rivals.wait(30)
        return play(run, move)

    monkeypatch.setattr(PLAYABLE, "play", play_together)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(corner.attempt, [TURN | {"x": x} for x in range(4)]))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    (winner,) = (answer.json() for answer in answers if answer.status_code == 200)
    assert corner.reload() == winner["view"]


def test_two_servers_on_one_folder_see_each_others_moves(tmp_path, corner):
    other = Player(client_for(tmp_path), "rockets", level=CORNER)
    other.move(TURN)
    refused(corner.attempt(TURN), 409)
    assert corner.reload() == other.view


def test_an_illegal_move_changes_nothing(corner):
    assert "that tile is a hole" in refused(corner.attempt(TURN | {"x": 3, "y": 0}), 422)
    corner.reload()
    assert corner.snapshot["revision"] == 0


def test_asking_again_resumes_until_the_run_is_finished(client, corner):
    corner.move(WINNING_ARROW)
    assert Player(client, "rockets", level=CORNER).view["arrows"] == [[1, 0, "south"]]
    assert [run["id"] for run in progress(client)["unfinished"]] == [corner.id]
    corner.move(START)
    assert progress(client)["unfinished"] == []
    assert Player(client, "rockets", level=CORNER).view["arrows"] == []


def test_a_fresh_run_leaves_the_old_one_saved(client, corner):
    corner.move(TURN)
    assert Player(client, "rockets", level=CORNER, fresh=True).view["arrows"] == []
    assert corner.reload()["arrows"] == [[1, 1, "north"]]
    assert [run["id"] for run in progress(client)["unfinished"]] == [corner.id]


def test_a_link_without_a_seed_is_apart_too_unless_its_level_is_everyones(client):
    for mode, runs in (("endless", 2), ("voyage", 1), ("daily", 1)):
        start = {"mode": mode, "options": {"pool": 1}}
        assert len({Player(client, "rockets", link=flag, **start).id for flag in (0, 1, 1)}) == runs


def test_a_days_first_result_stands_and_its_board_is_known_after_it_was_abandoned(tmp_path, client):
    start = {"mode": "daily", "options": {"pool": 1}}
    peek = Player(client, "rockets", **start)
    peek.move({"kind": "solution"})
    accepted(peek.end())
    refused(peek.attempt(START), 404)

    def unaided(**start):
        player = Player(client, "rockets", **start)
        arrows = Player(client_for(tmp_path / "other"), "rockets", **start)
        arrows.move({"kind": "solution"})
        for x, y, direction in arrows.view["arrows"]:
            player.move({"kind": "place", "x": x, "y": y, "direction": direction})
        return player.move(START)[0]["marks"]["unaided"]

    assert not unaided(**start)
    # Without a pool the day has another board, which is new to the player.
    assert unaided(mode="daily", options={"pool": 0})
    assert [best["points"] for best in progress(client)["bests"]] == [2]


@pytest.mark.parametrize(
    ("start", "complaint"),
    [
        ({"mode": "arcade"}, "mode: input should be"),
        ({"seed": 2**32}, "seed: input should be less than"),
        ({"sede": 1}, "sede: extra inputs"),
        ({"options": {"number": 0}}, "options.number"),
        ({"mode": "imported"}, "goes with a level"),
        ({"level": CORNER, "row": 1}, "only one of"),
        ({"level": CORNER | {"mice": [[9, 9, "east"]]}}, "mice[0]: [9, 9] is off"),
        ({"file": {"data": "not base64!"}}, "not Base64"),
        ({"file": {"data": ""}}, "empty"),
        ({"file": {"data": "UEFSMQ=="}}, "play --corpus"),
    ],
)
def test_a_bad_start_names_its_cause(client, start, complaint):
    assert complaint in refused(client.post("/api/rockets/runs", json=start), 422)


def test_a_run_belongs_to_its_game(client, corner):
    assert "no such game" in refused(client.get(f"/api/forest/runs/{corner.id}"), 404)


def test_a_busy_solver_refuses_more_work_and_delays_no_move(client, corner, monkeypatch):
    release, read = threading.Event(), editor.playable_level
    monkeypatch.setattr(editor, "playable_level", lambda level: release.wait(60) and read(level))
    answered = threading.Semaphore(0)

    def check(_):
        status = client.post("/api/rockets/check", json={"level": CORNER}).status_code
        answered.release()
        return status

    with ThreadPoolExecutor(work.MAX_JOBS + 1) as pool:
        statuses = pool.map(check, range(work.MAX_JOBS + 1))
        try:
            assert answered.acquire(timeout=60)
            corner.move(TURN)
        finally:
            release.set()
    assert sorted(statuses) == [200] * work.MAX_JOBS + [429]


def test_the_menu_answers_while_the_games_warm_up(tmp_path, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(PLAYABLE, "warm_up", lambda: release.wait(60))
    monkeypatch.setattr("gridproof.web.app.all_games", lambda: [game_named("rockets")])
    with client_for(tmp_path) as client:
        assert client.get("/").status_code == 200
        assert not progress(client)["ready"]
        (warming,) = (one for one in threading.enumerate() if isinstance(one, work.WarmUp))
        release.set()
        warming.join()
        assert progress(client)["ready"]
