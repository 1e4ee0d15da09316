import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import IllegalMoveError, LevelError, forest
from gridproof.core.random import Random
from gridproof.forest import campaign
from tests.forest.play import kinds, level, play, win
from tests.support import FIXTURES

GLADE = level("$.*.E .*... ...!. ..... S....")
SAVED = json.loads((FIXTURES / "forest" / "run-1.json").read_text())


def in_shop(coins, gems=0):
    run, _ = play(win(campaign.start(1, level=5))[0], "next")
    return replace(run, coins=coins, gems=gems)


def lose(run):
    for x, y in sorted(run.state.level.traps):
        if run.status == "playing" and run.state.board.is_hidden((x, y)):
            run, _ = play(run, f"dig {x} {y}")
    return run


def test_a_run_starts_with_three_lives_a_map_a_pick_and_no_coins():
    seen = campaign.view(campaign.start(9))
    keys = ("status", "level", "lives", "max_lives", "maps", "picks", "coins", "gems", "score")
    assert [seen[key] for key in keys] == ["playing", 1, 3, 3, 1, 1, 0, 0, 0]


def test_each_tutorial_level_and_each_new_feature_has_its_own_lesson():
    lessons = {n: campaign.view(campaign.start(0, n))["lesson"] for n in range(1, 33)}
    ideas = {number: lesson["idea"] for number, lesson in lessons.items() if lesson}
    assert list(ideas) == [1, 2, 3, 4, 5, 6, 11, 21, 31]
    assert len(set(ideas.values())) == len(ideas)


def test_taking_the_exit_completes_the_level_and_restores_all_lives():
    run, events = play(
        campaign.start_free(GLADE), "dig 1 1", "dig 0 0", "dig 4 2", "dig 4 1", "exit"
    )
    assert (run.status, run.state.lives, kinds(events)) == ("won", 3, ["won", "medal"])
    assert campaign.view(run)["rewards"] == {
        "coins": 10,
        "gems": 0,
        "medals": ["no_hint"],
        "item": None,
        "points": 160,
    }
    assert (run.score, campaign.legal_moves(run)) == (160, [])


def test_medals_are_for_no_trap_no_hint_and_a_full_clear():
    run = campaign.start(2, level=22)
    assert win(run)[0].rewards.medals == ("no_trap", "no_hint", "full_clear")
    hinted, _ = win(play(run, "hint")[0])
    assert hinted.rewards.medals == ("no_trap", "full_clear")
    assert not play(hinted, "next")[0].was_hinted


def test_one_level_in_five_gives_an_item():
    gifts = []
    for seed in range(500):
        run, events = win(campaign.start(seed))
        gifts.append(run.rewards.item)
        assert ("gift" in kinds(events)) == (gifts[-1] is not None)
        assert (run.state.maps, run.state.picks) == (
            1 + (gifts[-1] == "map"),
            1 + (gifts[-1] == "pick"),
        )
    assert 375 <= gifts.count(None) <= 425
    assert min(gifts.count("map"), gifts.count("pick")) >= 30


def test_the_shop_follows_every_fifth_level_and_affords_about_three_items():
    run, visits = campaign.start(4), {}
    while run.number <= 75:
        before = run
        run, _ = play(win(run)[0], "next")
        if run.status == "shopping":
            visits[run.number] = (run.coins / 65, (run.coins + 10 * run.gems) / 65)
            run, _ = play(replace(run, coins=0, gems=0), "next")
        assert run.number == before.number + 1
    assert list(visits) == list(range(5, 76, 5))
    assert all(2.3 <= coins <= with_gems <= 4.1 for coins, with_gems in visits.values())


def test_the_shop_sells_maps_and_picks_and_buys_gems():
    before = in_shop(coins=120, gems=1)
    run, _ = play(before, "buy_map", "sell_gem", "buy_pick", "next")
    assert (run.coins, run.gems, run.number, run.score) == (0, 0, 6, before.score)
    assert (run.state.maps, run.state.picks) == (before.state.maps + 1, before.state.picks + 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("buy_map", "costs 50 coins, and you have 49"), ("sell_gem", "no gem"), ("dig 0 0", "won")],
)
def test_the_shop_gives_no_credit(text, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        play(in_shop(coins=49), text)


@pytest.mark.parametrize("text", ["buy_map", "next", "continue"])
def test_other_screens_moves_are_illegal_during_play(text):
    with pytest.raises(IllegalMoveError):
        play(replace(campaign.start(0), coins=500), text)


def test_continuing_restores_the_lives_on_the_same_board_once_per_level():
    lost = lose(campaign.start(3, level=9))
    assert (lost.status, campaign.view(lost)["actions"]) == ("lost", ["continue"])
    run, _ = play(lost, "continue")
    assert (run.status, run.state.lives, run.state.forest) == ("playing", 3, lost.state.forest)
    assert campaign.legal_moves(lose(run)) == []
    with pytest.raises(IllegalMoveError, match="already continued"):
        play(lose(run), "continue")
    while run.status == "playing":
        run, _ = campaign.apply(run, forest.hint(campaign.view(run)).move)
    assert campaign.view(lose(play(run, "next")[0]))["actions"] == ["continue"]


def test_the_view_holds_neither_the_seed_nor_anything_hidden():
    run = campaign.start_free(GLADE)
    other = replace(campaign.start_free(level("..!GE .*.M. ...*. ..... S....")), seed=99)
    assert campaign.view(run) == campaign.view(other)
    assert campaign.view(campaign.start(5)) == campaign.view(replace(campaign.start(5), seed=6))


def test_a_board_that_its_opening_wins_is_a_won_run():
    assert campaign.start_free(level("S$.")).rewards.coins == 10


@pytest.mark.parametrize("first", [4, 24])
def test_a_run_saved_after_any_move_goes_on_the_same(first):
    random, run, statuses = Random(first), campaign.start(8, first), set()
    for _ in range(500):
        legal = campaign.legal_moves(run)
        if not legal or run.number > first + 2:
            break
        is_careful = run.status == "playing" and random.below(12)
        step = forest.hint(campaign.view(run)).move if is_careful else random.choice(legal)
        loaded = forest.load_run(json.loads(json.dumps(forest.save_run(run))))
        assert loaded == run
        run, events = campaign.apply(run, step)
        assert campaign.apply(loaded, step) == (run, events)
        statuses.add(run.status)
    assert {"playing", "won", "shopping"} <= statuses


def test_a_run_saved_in_format_one_still_opens():
    seen = campaign.view(forest.load_run(SAVED))
    assert (seen["level"], seen["in_room"], seen["lives"], seen["maps"]) == (22, True, 2, 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "gridproof-forest-run/3"}, "format"),
        ({"format": "gridproof-forest-run/2"}, "builder"),
        ({"coins": -1}, "coins"),
        ({"in_shop": True}, "in_shop"),
        ({"state": SAVED["state"] | {"room": None}}, "in_room"),
        ({"state": SAVED["state"] | {"room": ["ooooo"] * 5}}, "does not fit the level"),
        ({"state": SAVED["state"] | {"room": ["o"]}}, "must be 5x5"),
    ],
)
def test_a_damaged_save_names_the_field(change, message):
    with pytest.raises(LevelError, match=message):
        forest.load_run(SAVED | change)


@given(
    st.sampled_from([*SAVED, *SAVED["state"]]),
    st.none() | st.booleans() | st.integers() | st.lists(st.text("ofxd.", max_size=8), max_size=8),
)
def test_any_damage_to_a_save_is_refused_or_harmless(key, value):
    for damaged in (SAVED | {key: value}, SAVED | {"state": SAVED["state"] | {key: value}}):
        try:
            run = forest.load_run(damaged)
        except LevelError:
            continue
        assert json.dumps(campaign.view(run))
