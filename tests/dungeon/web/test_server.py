"""Dungeon through the runs API."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from gridproof import dungeon
from gridproof.contracts.playable import Start
from gridproof.core.errors import LevelError
from gridproof.dungeon.web.playable import PLAYABLE, request_for
from tests.dungeon.web.scenes import imported, level_for, scene, squares, stay, walk
from tests.web.clients import Player, accepted, client_for, refused

SAVED_RUN = Path(__file__).parents[2] / "fixtures" / "web" / "dungeon-run-1.json"
UNDO, RESTART = {"kind": "undo"}, {"kind": "restart"}


def proof(seed, **settings):
    return dungeon.BoardBuilder(dungeon.Settings(**settings)).first_from(seed)


def play_out(player, moves):
    for move in moves:
        player.move(request_for(move))


def progress(client):
    return accepted(client.get("/api/dungeon/progress"))


def test_an_expedition_is_the_builders_level_and_its_proof_wins_at_par(client):
    options = {"party": "Maud, sable", "tiles": "14", "difficulty": "hard"}
    player = Player(client, "dungeon", seed=5, options=options)
    plan = proof(5, heroes="maud,sable", tiles=14, difficulty="hard", fair=True).plan
    assert [hero["name"] for hero in player.view["heroes"]] == ["maud", "sable"]
    play_out(player, plan.solution)
    assert player.view["status"] == "won"
    assert player.view["spent"] == player.view["par"] == plan.par
    [best] = progress(client)["bests"]
    assert best["title"] == "Hard, 2 heroes, 14 tiles"
    assert best["text"] == f"{plan.par} oil, par {plan.par}"
    assert "won" in refused(player.attempt(UNDO), 422)


def test_a_win_with_a_hint_is_not_bettered_by_playing_its_deck_again(client):
    solution = proof(2, scenario="first-steps").plan.solution
    for hints in (1, 0):
        player = Player(client, "dungeon", mode="first-steps", seed=2)
        for _ in range(hints):
            player.hint()
        play_out(player, solution)
        assert player.reload()["replay"] == (not hints)
        assert progress(client)["bests"][0]["text"].endswith(", 1 hint")


def test_a_replay_beats_no_first_game_and_is_still_one_after_a_restart(tmp_path, client):
    player = Player(client, "dungeon", mode="first-steps", seed=2)
    solution = proof(2, scenario="first-steps").plan.solution
    player.hint()
    play_out(player, solution)
    player.move(RESTART)
    player.client = client_for(tmp_path)
    play_out(player, solution)
    assert (player.view["hints"], player.view["replay"]) == (0, True)
    assert progress(client)["bests"][0]["text"].endswith(", 1 hint")


def test_the_daily_puzzle_ignores_options_and_differs_from_day_to_day(client):
    def daily(seed, **start):
        return Player(client, "dungeon", mode="daily", seed=seed, fresh=True, **start)

    today = daily(20261225)
    assert today.snapshot["title"] == "Daily 2026-12-25, turn 1"
    assert daily(20261225, options={"tiles": 40}).view == today.view
    assert daily(20261226).view != today.view


def test_a_won_daily_puzzle_is_scored_under_its_date(client):
    player = Player(client, "dungeon", mode="daily", seed=20261225)
    same = PLAYABLE.begin(Start("daily", 20261225, PLAYABLE.options_model(), None))
    play_out(player, dungeon.Planner().solve(same.state.level).solution)
    assert [best["key"] for best in progress(client)["bests"]] == ["daily-20261225"]


def test_undo_takes_back_walks_and_their_oil(client):
    player = imported(client, level_for("quinn,sable"))
    views = [player.view]
    for move in (stay(player.view), walk([3, 3]), walk([1, 0])):
        player.move(move)
        views.append(player.view)
    for earlier in reversed(views[:-1]):
        player.move(UNDO)
        assert player.view == earlier
    assert not player.view["can_undo"]


@pytest.mark.parametrize("kind", ["place", "swap"])
def test_undo_stops_at_a_move_that_turned_up_a_tile(client, kind):
    player = scene(client, "quinn", lambda view: view["can_swap"])
    turned = {"rotation": player.view["rotations"][0]["rotation"]} if kind == "place" else {}
    player.move({"kind": kind, **turned})
    assert "last tile turned up" in refused(player.attempt(UNDO), 422)


def test_a_lost_game_can_be_taken_back_or_restarted_and_a_live_one_cannot_be_restarted(client):
    player = imported(client, level_for(oil=2))
    first = player.view
    assert "is over" in refused(player.attempt(RESTART), 422)
    for wish, oil in ((UNDO, 1), (RESTART, 2)):
        while player.view["status"] == "playing":
            player.move(stay(player.view))
        assert (player.view["status"], player.snapshot["finished"]) == ("lost", True)
        body = {"revision": player.snapshot["revision"]}
        assert "is over" in refused(client.post(f"{player.path}/hint", json=body), 422)
        player.move(wish)
        assert (player.view["oil"], player.snapshot["finished"]) == (oil, False)
    assert player.view == first | {"replay": True}
    assert first["par"] is None


def test_no_answer_depends_on_the_order_of_unseen_tiles(client):
    level = level_for("quinn,orrin", relics=(3, 4, 8))
    shuffled = replace(level, deck=level.deck[:3] + level.deck[:2:-1], relics=(3, 7, 11))
    assert shuffled.deck != level.deck

    def answers(level):
        player = imported(client, level)
        told = []
        for _ in range(2):
            told += [player.hint(), player.move(walk(squares(player.view, "explores")[0]))]
            rotation = player.view["rotations"][0]["rotation"]
            told += [player.hint(), player.move({"kind": "place", "rotation": rotation})]
            told += [player.snapshot["title"], player.reload() | {"par": None}]
        return told

    assert answers(shuffled) == answers(level)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (walk([9, 9]), "no floor"),
        (walk([2, 2]), "do not share a square"),
        ({"kind": "place", "rotation": 0}, "unexplored doorway"),
        ({"kind": "place", "rotation": 45}, "rotation"),
        ({"kind": "clear", "direction": "north"}, "ability"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(client, move, rule):
    player = imported(client, level_for("quinn,sable"))
    before = player.view
    assert rule in refused(player.attempt(move), 422)
    assert player.reload() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"party": "quinn,bob"}, "is not a hero"),
        ({"party": "pike,pike"}, "twice"),
        ({"party": ""}, "party"),
        ({"tiles": 41}, "tiles"),
        ({"difficulty": "cruel"}, "difficulty"),
    ],
)
def test_bad_options_are_refused_with_their_cause(client, options, cause):
    assert cause in refused(client.post("/api/dungeon/runs", json={"options": options}), 422)


def test_a_new_server_resumes_a_run_with_its_hints_and_its_undo(tmp_path):
    player = scene(client_for(tmp_path), "orrin", lambda view: view["clearable"])
    before = player.view
    player.move({"kind": "clear", "direction": before["clearable"][0]})
    player.hint()
    cleared = player.view
    player.client = client_for(tmp_path)
    assert player.reload() == cleared
    player.move(UNDO)
    assert player.view == before | {"hints": 1}


def test_a_run_saved_by_version_1_still_opens():
    saved = json.loads(SAVED_RUN.read_text(encoding="utf-8"))
    assert {move[0] for move in saved["moves"]} == {"walk", "place", "swap", "clear"}
    view = PLAYABLE.view(PLAYABLE.load(PLAYABLE.upgrade_save(saved)))
    assert (view["turn"], view["oil"], view["carried"], len(view["tiles"])) == (16, 8, 3, 11)
    assert not view["fair"]
    with pytest.raises(LevelError, match="later release"):
        PLAYABLE.upgrade_save(saved | {"version": 5})


def test_the_hints_of_a_fair_run_are_its_proof_move_for_move_across_a_restart(tmp_path):
    options = {"party": "orrin,quinn", "difficulty": "hard", "fair": 1}
    plan = proof(3, heroes="orrin,quinn", difficulty="hard", fair=True).plan
    player = Player(client_for(tmp_path), "dungeon", seed=3, options=options)
    for number, move in enumerate(plan.solution):
        if number == 9:
            player.client = client_for(tmp_path)
        assert player.hint()["move"] == request_for(move)
        player.move(request_for(move))
    view = player.view
    assert (view["status"], view["fair"], view["par"]) == ("won", True, view["spent"])


def test_a_daily_is_fair_and_reports_its_progress():
    reports = []
    asked = PLAYABLE.options_model()
    fair = PLAYABLE.begin(Start("daily", 20261225, asked, None, reports.append))
    end = dungeon.play_through(fair.state.level, lambda state: dungeon.hint(state).move)
    assert (end.won, end.spent) == (True, fair.par)
    assert reports[-1] == f"The hints are playing turn {end.turn}."


@pytest.mark.parametrize(("version", "marker"), [(2, "fair"), (3, "replay")])
def test_a_run_saved_by_a_later_version_still_opens(version, marker):
    path = SAVED_RUN.with_name(f"dungeon-run-{version}.json")
    saved = PLAYABLE.upgrade_save(json.loads(path.read_text(encoding="utf-8")))
    run = PLAYABLE.load(saved)
    assert PLAYABLE.view(run)[marker]
    assert PLAYABLE.save(run) == saved
