import base64
import json

import pytest

from gridproof import rockets
from gridproof.rockets.game import GAME
from gridproof.rockets.web import endless
from gridproof.rockets.web.playable import PLAYABLE
from tests.rockets.web.campaigns import PATTERNS, RANDOM, chapter_of
from tests.rockets.web.scenes import (
    CORNER,
    CORNER_DRAWING,
    HEAD_ON,
    START,
    WINNING_ARROW,
    level_of,
)
from tests.support import FIXTURES
from tests.web.clients import Player, accepted, client_for, refused


def turns(player, count):
    """The arrow on [1, 1] after each of so many clicks."""
    seen = []
    for _ in range(count):
        player.move({"kind": "turn", "x": 1, "y": 1})
        seen.append(next((way for _, _, way in player.view["arrows"]), None))
    return seen


def check(client, level, **more):
    return accepted(client.post("/api/rockets/check", json={"level": level, **more}))


def bests(client):
    return {b["key"]: b["points"] for b in accepted(client.get("/api/rockets/progress"))["bests"]}


def test_a_click_turns_an_arrow_through_those_in_stock_and_then_removes_it(client):
    player = Player(client, "rockets", level=CORNER)
    assert turns(player, 5) == ["north", "east", "south", "west", None]
    player = Player(client, "rockets", level=CORNER | {"arrows": {"east": 1, "west": 1}})
    assert turns(player, 4) == ["east", "west", None, "east"]


def test_the_view_lists_exactly_the_placements_that_are_accepted(client):
    player = Player(client, "rockets", level=CORNER | {"arrows": {"east": 1, "south": 1}})
    player.move(WINNING_ARROW)
    legal = player.view["legal"]
    assert legal == [["e", "es", "e", ""], ["e"] * 4, ["e", "", "e", "e"]]
    for x, y, way in [(0, 0, "south"), (3, 0, "east"), (1, 2, "east"), (4, 0, "east")]:
        refused(player.attempt({"kind": "place", "x": x, "y": y, "direction": way}), 422)
    player.move(WINNING_ARROW | {"direction": "east"})


def test_a_loss_is_traced_and_the_run_goes_on(client):
    player = Player(client, "rockets", level=HEAD_ON)
    (trace,) = player.move(START)
    assert (trace["outcome"], trace["cause"]["cell"], trace["marks"]) == ("eaten", [2, 0], None)
    assert trace["paths"]["mice"] == [[[0, 0, 0, "east", True], [10, 1, 0, "east", True]]]
    player.move(WINNING_ARROW)
    assert player.move(START)[0]["outcome"] == "won"


def test_spare_arrows_and_help_each_cost_a_star(client):
    player = Player(client, "rockets", level=CORNER)
    player.move(WINNING_ARROW)
    player.move(WINNING_ARROW | {"y": 1})
    assert player.move(START)[0]["marks"] == {"won": True, "fewest": False, "unaided": True}
    assert player.hint() == {"text": "These arrows win. Press Start."}
    player.move({"kind": "remove", "x": 1, "y": 1})
    assert player.move(START)[0]["marks"] == {"won": True, "fewest": True, "unaided": False}


def test_a_puzzle_won_by_hints_reopens_with_its_stars_and_earns_no_more_when_repeated(client):
    start = {"campaign": "random", "number": 30}
    player = Player(client, "rockets", **start)
    while place := player.hint().get("place"):
        player.move({"kind": "place", **dict(zip(("x", "y", "direction"), place, strict=True))})
    player.move(START)
    assert Player(client, "rockets", **start, revisit=True).view["marks"]["won"]
    again = Player(client, "rockets", **start)
    for x, y, direction in player.view["arrows"]:
        again.move({"kind": "place", "x": x, "y": y, "direction": direction})
    again.move(START)
    assert bests(client) == {f"level-{RANDOM.stop(30).id}": 2}


def test_a_solution_seen_in_the_editor_counts_as_help_in_a_run_already_open(client):
    player = Player(client, "rockets", level=CORNER)
    player.move(WINNING_ARROW)
    accepted(client.post("/api/rockets/helped", json={"level": CORNER | {"name": "Renamed"}}))
    assert not player.move(START)[0]["marks"]["unaided"]


def test_arrows_that_were_all_taken_back_can_be_restored(tmp_path, client):
    player = Player(client, "rockets", level=CORNER)
    refused(player.attempt({"kind": "restore"}), 422)
    for move in (WINNING_ARROW, {"kind": "clear"}, {"kind": "clear"}):
        player.move(move)
    player.client = client_for(tmp_path)
    player.move({"kind": "restore"})
    assert (player.view["arrows"], player.view["can_restore"]) == ([[1, 0, "south"]], False)


def test_an_unsolvable_level_says_so(client):
    player = Player(client, "rockets", level=CORNER | {"arrows": 0})
    assert "cannot win" in player.view["tip"]
    assert "no solution" in refused(player.attempt({"kind": "solution"}), 422)


@pytest.mark.parametrize("number", range(1, len(RANDOM.stops) + 1))
def test_a_campaign_puzzle_is_tight_and_has_few_solutions(number):
    level, solution = vars(RANDOM.stop(number).puzzle).values()
    result = rockets.BFSSolver(timeout_ms=5000).solve_all(level)
    assert rockets.replay(level, solution).won
    assert level.budget == len(solution) == len(result.solution)
    assert result.solutions_complete
    assert result.solution_count <= 3


def test_the_campaign_rises_from_one_arrow_to_five_and_each_chapter_has_its_subject():
    levels = [stop.puzzle.level for stop in RANDOM.stops]
    assert len(set(map(GAME.source.digest, levels))) == len(levels) >= 60
    assert (levels[0].budget, levels[-1].budget) == (1, 5)
    for stop in RANDOM.stops:
        level, solution = stop.puzzle.level, stop.puzzle.solution
        kinds = {event.kind for event in rockets.replay(level, solution).events}
        subjects = {
            "turns": not level.holes and not level.cats,
            "holes": level.holes,
            "cats": level.cats,
            "breakages": "broken" in kinds,
            "stocks": isinstance(level.arrows, rockets.Stock),
            "gaps": level.gaps,
        }
        assert subjects[chapter_of(RANDOM, stop).lower()]


def test_the_lobby_lists_every_campaign_that_ships_and_each_level_can_earn_three_stars(client):
    listed = accepted(client.get("/api/rockets/campaigns"))["campaigns"]
    assert [one["key"] for one in listed][-2:] == ["patterns", "random"]
    for one in listed:
        for level in (level for chapter in one["chapters"] for level in chapter["levels"]):
            assert Player(client, "rockets", campaign=one["key"], number=level["number"]).view[
                "fewest"
            ]


@pytest.mark.parametrize(("mode", "campaign"), [("voyage", PATTERNS), ("campaign", RANDOM)])
def test_an_old_link_and_its_stars_name_the_level_that_stands_at_its_number(mode, campaign):
    for stop in campaign.stops:
        assert PLAYABLE.upgrade_mode(mode, stop.number)["level"] == stop.id


@pytest.mark.parametrize(
    ("stage", "arrows", "digest"),
    [
        (1, 2, "3016f7b27cfd51fe"),
        (4, 2, "0b60554efe56a66f"),
        (7, 3, "0667faa6ee5b30df"),
        (10, 4, "1c1ea6df2adf13dd"),
        (13, 5, "168b7b8d45d0d878"),
    ],
)
def test_endless_puzzles_grow_and_their_links_never_change(stage, arrows, digest):
    level, solution = endless.puzzle(7, stage)
    assert (len(solution), level.budget) == (arrows, arrows + 1)
    assert rockets.replay(level, solution).won
    assert f"{GAME.source.digest(level):016x}" == digest


@pytest.mark.parametrize(
    ("changes", "status", "text"),
    [
        ({}, "solved", "Solvable with 1 arrow, and no fewer."),
        ({"arrows": {"north": 1}}, "unsolvable", "It takes 1 arrow: 1 south."),
        ({"rockets": []}, "unsolvable", "without a rocket"),
        ({"mice": []}, "incomplete", "at least one mouse"),
        ({"mice": [[0, 0, "east"]] * 257}, "incomplete", "at most 256 mice and cats"),
        ({"width": 32, "height": 32, "cats": [[9, 9, "east"]] * 32}, "incomplete", "at most 32"),
    ],
)
def test_the_editor_gets_a_verdict(client, changes, status, text):
    verdict = check(client, CORNER | changes)
    assert verdict["status"] == status
    assert text in verdict["text"]


def test_the_editor_never_calls_a_level_unsolvable_for_want_of_time(client, monkeypatch):
    monkeypatch.setattr("gridproof.rockets.web.editor.SOLVER", rockets.BFSSolver(depth_cap=0))
    assert check(client, CORNER)["status"] == "gave_up"
    assert Player(client, "rockets", level=CORNER).view["fewest"] is None


def test_where_the_solver_gives_up_a_stored_solution_is_used_if_it_wins(client, monkeypatch):
    monkeypatch.setattr("gridproof.rockets.web.editor.SOLVER", rockets.BFSSolver(depth_cap=0))
    detour = [[2, 0, "south"], [2, 2, "west"]]
    player = Player(client, "rockets", level=CORNER | {"solution": detour})
    assert player.view["tip"] == "This can be won with 2 arrows, and perhaps with fewer."
    saved = json.loads((FIXTURES / "web" / "rockets-run-3.json").read_text())
    assert PLAYABLE.view(PLAYABLE.load(PLAYABLE.upgrade_save(saved))) == player.view
    player.move(WINNING_ARROW | {"y": 1})
    assert player.hint()["remove"] == [1, 1]
    player.move({"kind": "clear"})
    assert player.hint()["place"] == detour[0]
    player.move({"kind": "solution"})
    assert player.move(START)[0]["marks"] == {"won": True, "fewest": False, "unaided": False}
    assert check(client, CORNER, solution=detour)["solution"] == detour

    for spoilt in (detour[1:], [[1, 2, "west"]]):
        player = Player(client, "rockets", level=CORNER | {"solution": spoilt}, fresh=True)
        assert "may or may not be winnable" in player.view["tip"]
        assert check(client, CORNER, solution=spoilt)["solution"] is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", [CORNER_DRAWING, json.dumps(CORNER, indent=1)], ids=["text", "json"]
)
def test_an_upload_reads_the_same_however_it_was_saved(client, text, encoding):
    data = base64.b64encode(text.replace("\n", "\r\n").encode(encoding)).decode()
    assert accepted(client.post("/api/rockets/read", json={"data": data}))["level"] == CORNER


def test_a_name_that_is_not_valid_unicode_is_kept(client):
    body = json.dumps({"level": CORNER | {"name": "half \ud83d"}})
    headers = {"Content-Type": "application/json"}
    run = accepted(client.post("/api/rockets/runs", content=body, headers=headers))
    assert run["view"]["caption"] == "half \ud83d"


def test_a_boxed_in_mouse_makes_a_short_trace(client):
    level = level_of("""
    +---+---+---+---+
    |M> | .   .   R |
    +---+   +   +   +
    |M>   .   .   . |
    +---+---+---+---+
    """)
    (trace,) = Player(client, "rockets", level=level).move(START)
    assert trace["outcome"] == "loop"
    assert trace["paths"]["mice"][0] == [[0, 0, 0, "east", False]]
