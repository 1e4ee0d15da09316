import base64
import json
from pathlib import Path

import pytest

from gridproof import forest
from gridproof.contracts.playable import Start
from gridproof.core.errors import LevelError
from gridproof.forest.web.playable import PLAYABLE
from gridproof.forest.web.run import PATIENCE_SECONDS, TimedRun
from tests.forest.web.scenes import (
    GLADE,
    at,
    document,
    in_campaign,
    lose_the_glade,
    next_move,
    on_board,
    play_until,
)
from tests.web.clients import Player, accepted, refused

SAVED = Path(__file__).parents[2] / "fixtures" / "web" / "forest-run-1.json"


def progress(client):
    return accepted(client.get("/api/forest/progress"))


def upload(text, encoding="utf-8"):
    return {"name": "board.txt", "data": base64.b64encode(text.encode(encoding)).decode()}


def test_a_campaign_leads_through_rewards_and_the_shop_to_the_next_level(client):
    player = play_until(in_campaign(client, seed=2, level=4), "status", "won")
    assert player.view["rewards"]["medals"] == ["no_trap", "no_hint", "full_clear"]
    player.move({"kind": "next"})
    play_until(player, "status", "won").move({"kind": "next"})
    coins, maps = player.view["coins"], player.view["maps"]
    player.move({"kind": "buy_map"})
    assert (player.view["coins"], player.view["maps"]) == (coins - 50, maps + 1)
    assert "costs 80 coins" in refused(player.attempt({"kind": "buy_pick"}), 422)
    player.move({"kind": "next"})
    assert (player.view["title"], player.view["status"]) == ("Level 6", "playing")
    [best] = progress(client)["bests"]
    assert (best["key"], best["points"]) == ("campaign-from-4", player.view["score"])


def test_boards_that_differ_only_in_what_is_hidden_get_the_same_answers(client):
    def answers(top_row):
        player = on_board(client, f"{top_row}\n#####.\n.*....\n...*..\nS..*.*")
        told = [player.view, player.hint(), player.attempt(at("chord", 0, 0)).json()]
        for move in (at("flag", 0, 0), at("dig", 1, 2), at("dig", 3, 3), at("dig", 3, 4)):
            told += [player.move(move), player.view | {"clock": None}, player.snapshot["title"]]
        assert player.view["status"] == "lost"
        return [told[0] | {"proved": None}, *told[1:]]

    assert answers("*$..#E") == answers("G.!.#E")


def test_a_hint_costs_its_medal(client):
    player = in_campaign(client, seed=1)
    advice = player.hint()
    assert advice["clues"]
    assert str(advice["cell"]) in advice["explanation"]
    assert str(advice["cell"]) not in advice["pointer"]
    assert "no_hint" not in play_until(player, "status", "won").view["rewards"]["medals"]


@pytest.mark.parametrize(
    ("level", "taught"), [(1, {"safe", "trap"}), (2, {"trap"}), (3, {"trap", "chord"}), (5, set())]
)
def test_coaching_teaches_the_idea_of_the_level_and_costs_nothing(client, level, taught):
    kinds = set()
    for seed in range(4):
        player = in_campaign(client, seed, level)
        while player.view["status"] == "playing":
            if step := player.view["coaching"]:
                kinds.add(step["kind"])
                x, y, kind = step["move"][:3]
            player.move(at(kind, x, y) if step else next_move(player.view))
        assert {"no_trap", "no_hint"} <= set(player.view["rewards"]["medals"])
    assert kinds == taught


def test_coaching_waits_for_a_step_that_takes_two_numbers_on_level_4(client):
    player, tiers = in_campaign(client, seed=0, level=4), set()
    while player.view["status"] == "playing":
        tiers.add(player.view["coaching"] and player.view["coaching"]["tier"])
        player.move(next_move(player.view))
    assert tiers == {None, 2}


def test_coaching_never_urges_a_chord_on_a_wrong_flag(client):
    level = forest.BoardBuilder(forest.Settings(level=3)).build(seed=1)
    player = in_campaign(client, seed=1, level=3)
    tempting = 0
    for x, y in forest.read_position(player.view).find("?"):
        player.move(at("flag", x, y))
        if (x, y) not in level.traps and player.view["chords"]:
            tempting += 1
            assert player.view["coaching"]["kind"] != "chord"
        player.move(at("unflag", x, y))
    assert tempting


def test_the_trail_appears_with_the_unlocked_exit_and_goes_round_traps(client):
    player = on_board(client, "..E\n.*.\nS..")
    for cell in ((1, 2), (2, 2), (0, 1)):
        player.move(at("dig", *cell))
    assert player.view["trail"] == []
    player.move(at("dig", 2, 1))
    assert player.view["trail"] == [[0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]


def test_a_lost_run_is_finished_once_it_cannot_be_continued(client):
    player = on_board(client, "!!!E\n*...\nS...\n..!!")
    player.move(at("dig", 0, 0))
    player.move(at("dig", 1, 0))
    assert (player.view["actions"], player.snapshot["finished"]) == (["continue"], False)
    player.move({"kind": "continue"})
    player.move(at("dig", 2, 0))
    player.move(at("dig", 0, 1))
    assert (player.view["actions"], player.snapshot["finished"]) == ([], True)
    assert progress(client)["bests"] == []


def test_no_hint_is_given_after_game_over(client):
    player = lose_the_glade(on_board(client, GLADE))
    asked = client.post(f"{player.path}/hint", json={"revision": player.snapshot["revision"]})
    assert "no level is being played" in refused(asked, 422)


def test_winning_the_daily_puzzle_ticks_it_off(client):
    player = Player(client, "forest", mode="daily")
    assert not progress(client)["daily_done"]
    play_until(player, "status", "won")
    assert progress(client)["daily_done"]


def test_a_past_daily_puzzle_never_changes(client):
    player = Player(client, "forest", mode="daily", seed=20261225, options={"width": 30})
    assert player.snapshot["title"] == "Daily, 25 Dec 2026"
    assert player.view["view"] == [
        "#???????E",
        "?????????",
        "?????????",
        "??#??????",
        "11???????",
        "0#???????",
        "01???????",
        "01???#???",
        "01????#??",
    ]


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_free_play_has_exactly_the_chosen_tier(client, tier):
    options = {"width": "12", "height": "7", "traps": "15", "classic": "true", "tier": str(tier)}
    player = Player(client, "forest", mode="free", seed=5, options=options)
    view = player.view
    assert (view["width"], view["height"], view["traps"]) == (12, 7, 15)
    assert (view["exit"], view["maps"], view["picks"]) == (None, 0, 0)
    tiers = set()
    while player.view["status"] == "playing":
        tiers.add(forest.hint(player.view).tier)
        player.move(next_move(player.view))
    assert max(tiers) == tier


def test_free_play_reaches_the_size_limit(client):
    view = Player(client, "forest", mode="free", options={"width": 64, "height": 64}).view
    assert (len(view["view"]), len(view["view"][0]), view["exit"]) == (64, 64, [63, 0])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"width": 65}, "width"),
        ({"width": 5, "height": 5, "traps": 24}, "no room for 24 traps"),
        ({"width": 3, "height": 3, "traps": 1, "tier": 3}, "choose another tier"),
    ],
)
def test_free_play_that_cannot_be_met_is_refused_with_the_reason(client, options, reason):
    asked = client.post("/api/forest/runs", json={"mode": "free", "options": options})
    assert reason in refused(asked, 422)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_grid_is_imported_however_it_was_saved(client, encoding):
    player = Player(client, "forest", file=upload(GLADE.replace("\n", " \r\n"), encoding))
    assert player.view == on_board(client, GLADE).view
    assert player.view["proved"]


def test_an_imported_board_that_needs_a_guess_says_so(client):
    player = on_board(client, "*.\n..\nS.")
    assert not player.view["proved"]
    assert "50%" in player.hint()["explanation"]


def test_an_imported_board_with_no_path_is_refused(client):
    asked = client.post("/api/forest/runs", json={"level": document(".*E\n..#\nS..")})
    assert "no safe path" in refused(asked, 422)


def test_the_clock_starts_with_the_first_move_and_forgives_a_break():
    run = forest.campaign.start_free(forest.parse(GLADE))
    timed = TimedRun(run, "key", "name").after(run, now=1000).after(run, now=1004)
    assert timed.seconds == 4
    assert timed.after(run, now=9000).seconds == 4 + PATIENCE_SECONDS
    assert timed.after(run, now=0).seconds == 4
    assert timed.clock(now=1014) == {"seconds": 14, "runs_for": PATIENCE_SECONDS - 10}
    assert timed.clock(now=9000) == {"seconds": 4 + PATIENCE_SECONDS, "runs_for": 0}


def test_a_quicker_win_beats_an_equal_score_but_not_a_higher_one():
    def rank(drawing, seconds):
        won = forest.campaign.start_free(forest.parse(drawing))
        return PLAYABLE.standing(TimedRun(won, "key", "name", seconds=seconds)).scores[0].points

    assert rank("S$", 10**6) > rank("S.", 5) > rank("S.", 6)


def test_a_run_saved_by_version_1_opens_and_plays_on():
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    timed = PLAYABLE.load(saved)
    view = PLAYABLE.view(timed)
    assert (view["title"], view["in_room"], view["lives"]) == ("Level 21", True, 3)
    assert timed.run.builder == 1
    assert PLAYABLE.hint(timed)[1]["move"]


def test_a_run_of_an_unknown_version_is_refused():
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    with pytest.raises(LevelError, match="version"):
        PLAYABLE.upgrade_save(saved | {"version": 2})


@pytest.mark.parametrize(
    ("mode", "options", "settings"),
    [
        ("campaign", {"level": 35}, {"level": 35}),
        ("daily", {}, {"level": "21-40"}),
        ("free", {"tier": 3}, {"min_tier": 3}),
    ],
)
def test_builder_2_builds_unless_builder_1_is_named(mode, options, settings):
    def level(seed, **marker):
        asked = PLAYABLE.options_model(**options, **marker)
        return PLAYABLE.begin(Start(mode, seed, asked, None)).run.state.level

    old, new = (
        [forest.BoardBuilder(forest.Settings(**settings, builder=n)).build(s) for s in range(8)]
        for n in (1, 2)
    )
    assert old != new
    assert [level(seed, builder=1) for seed in range(8)] == old
    assert [level(seed) for seed in range(8)] == new
