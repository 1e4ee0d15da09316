import json

import pytest

from gridproof import forest
from gridproof.forest import Move, campaign, hint
from gridproof.forest.position import marked
from gridproof.forest.solve.sharing import sharings
from gridproof.forest.solve.supposing import Broken, Miscount, Split, Supposer
from tests.forest import oracle
from tests.forest.play import level, move, play, position
from tests.forest.solve.test_solver import scattered


@pytest.mark.parametrize(
    ("drawing", "traps", "pointer", "explanation"),
    [
        (
            "*1??",
            2,
            "Look at the 1 at [1, 0].",
            "[2, 0] is safe: the 1 at [1, 0] already has its trap.",
        ),
        (
            "01???",
            2,
            "Look at the 1 at [1, 0].",
            "[2, 0] is a trap: the 1 at [1, 0] needs 1 trap and has only 1 cell "
            "left to choose from.",
        ),
        (
            "???? 11##",
            2,
            "Look at the 1 at [1, 1] and the 1 at [0, 1] together.",
            "[2, 0] is safe: the 1 at [0, 1] must put 1 trap in the 2 cells that it shares with "
            "the 1 at [1, 1], which is all that the latter needs.",
        ),
        (
            "???? 12##",
            2,
            "Look at the 2 at [1, 1] and the 1 at [0, 1] together.",
            "[2, 0] is a trap: the 2 at [1, 1] needs 2 traps, and the 1 at [0, 1] allows only 1 "
            "in the 2 cells that they share, so the other must lie outside those.",
        ),
        (
            "???? 12?? 01??",
            None,
            "Look at the 2 at [1, 1], the 1 at [0, 1] and the 1 at [1, 2] together.",
            "[2, 0] is safe: the 1 at [0, 1] and the 1 at [1, 2] must put 2 traps in the 4 cells "
            "that they share with the 2 at [1, 1], which is all that the latter needs.",
        ),
        (
            "???? 13?? 01??",
            5,
            "Look at the 3 at [1, 1], the 1 at [0, 1] and the 1 at [1, 2] together.",
            "[2, 0] is a trap: the 3 at [1, 1] needs 3 traps, and the 1 at [0, 1] and the 1 at "
            "[1, 2] allow only 2 in the 4 cells that they share, so the other must lie outside "
            "those.",
        ),
        (
            "?1??",
            1,
            "Count the traps that are left, and look at the 1 at [1, 0].",
            "[3, 0] is safe: the 1 at [1, 0] accounts for the only trap left.",
        ),
        (
            "*#?",
            1,
            "Count the traps that are left.",
            "[2, 0] is safe: every trap is already found.",
        ),
    ],
)
def test_a_hint_points_at_the_clues_and_then_gives_the_reason(drawing, traps, pointer, explanation):
    advice = hint(position(drawing, traps))
    assert (advice.pointer, advice.explanation) == (pointer, explanation)


def test_several_numbers_are_weighed_or_followed_and_what_is_said_of_them_holds():
    arguments = set()
    for seed in range(400):
        seen = scattered(seed, 6, 8, 8)
        advice = hint(seen)
        if len(advice.clues) < 3 or advice.uses_total:
            continue
        assert advice.tier == 3
        assert all(str(clue) in advice.explanation for clue in advice.clues)
        assert len(advice.clues) > 3 or "no placing" not in advice.explanation
        arguments.add(": if it " in advice.explanation)
        view = marked(seen.view, set(seen.find("012345678")) - set(advice.clues), "#")
        safe, traps = map(set, oracle.forced_in_view(view, None))
        for way in sharings(seen, advice.clues):
            assert way.slack > 0 or (way.beyond <= safe and way.outside <= traps)
    assert arguments == {True, False}


def test_a_cell_beside_all_of_four_numbers_counts_for_each():
    advice = hint(position("#???? ?23#? ??1?? 1####", None))
    assert advice.explanation == (
        "[0, 1] is safe: the 3 at [2, 1] and the 1 at [0, 3] must put 3 traps in the 5 cells that "
        "they share with the 2 at [1, 1] and the 1 at [2, 2], which is all that the latter need, "
        "counting a trap once for each number beside it."
    )


def check_argument(seen, supposed, argument):
    """Each step and ending holds, given only the steps that are told."""
    supposed = dict(supposed)

    def wants(clue):
        free = [cell for cell in seen.around(clue) if cell not in supposed]
        return free, seen.need(clue) - sum(supposed.get(cell, 0) for cell in seen.around(clue))

    for clue, cells, are_traps in argument.steps:
        free, need = wants(clue)
        assert set(cells) <= set(free)
        assert need == len(free) * are_traps
        supposed |= dict.fromkeys(cells, are_traps)
    match argument.ending:
        case Broken(clue, has_too_many):
            free, need = wants(clue)
            assert need < 0 if has_too_many else need > len(free)
        case Split(cell, if_trap, if_safe):
            check_argument(seen, supposed | {cell: True}, if_trap)
            check_argument(seen, supposed | {cell: False}, if_safe)
        case Miscount(placed, needs, room):
            areas = [cell for clue in needs for cell in wants(clue)[0]]
            assert len(set(areas)) == len(areas)
            least = sum(supposed.values()) + sum(wants(clue)[1] for clue in needs)
            assert least == len(placed) + sum(needs.values())
            assert room in (None, seen.count("?") - len(supposed) - len(areas))
            assert least > seen.traps_left if room is None else least + room < seen.traps_left
    return type(argument.ending)


def test_a_supposition_is_followed_in_steps_that_each_hold():
    endings = set()
    for seed in range(300):
        seen = scattered(seed, 5, 5 + seed % 2 * 9, 5)
        if ": if it " in (advice := hint(seen)).explanation:
            supposed = {advice.move.cell: advice.kind == "safe"}
            argument = Supposer(seen, advice.clues, advice.uses_total).refute(supposed)
            endings.add(check_argument(seen, supposed, argument))
    assert endings == {Broken, Miscount, Split}


def test_a_hint_with_many_numbers_gives_its_steps():
    run, most = campaign.start(106, 35, builder=2), 0
    while run.status == "playing":
        advice = hint(campaign.view(run))
        assert "no placing" not in advice.explanation
        most = max(most, len(advice.clues))
        run, _ = campaign.apply(run, advice.move)
    assert most == 8


def test_a_count_that_differs_from_the_games_counter_says_why():
    assert hint(position("F1??", 1)).explanation == (
        "[3, 0] is safe: the 1 at [1, 0] accounts for the only trap left. "
        "That is 1 left and not 0, as 1 flag is not proved."
    )


def test_a_proved_flag_is_built_on():
    assert hint(position("## 1# 1? 1# ??", 1)).move == move("flag 1 2")
    assert hint(position("## 1# 1F 1# ??", 1)).move.action == "dig"


def test_a_flag_that_is_not_proved_is_not_trusted():
    advice = hint(position("F1?", 1))
    assert (advice.kind, advice.move) == ("stuck", None)
    assert "50%" in advice.explanation


def test_a_flag_that_is_provably_wrong_comes_first():
    advice = hint(position("??F? 11## #### *1??", 4))
    assert (advice.kind, advice.move) == ("wrong_flag", move("unflag 2 0"))
    assert set(advice.clues) == {(0, 1), (1, 1)}


def test_the_clues_of_a_hint_force_it_and_none_is_spare():
    tiers = set()
    for seed in range(500):
        seen = scattered(seed, side=5, traps=6, shown=4 + seed % 5)
        advice = hint(seen)
        if advice.move is None:
            assert not oracle.forced_in_view(seen.view, seen.traps)[0]
            continue

        def forces(clues, seen=seen, advice=advice):
            view = marked(seen.view, set(seen.find("012345678")) - set(clues), "#")
            total = seen.traps if advice.uses_total else None
            return advice.move.cell in oracle.forced_in_view(view, total)[advice.kind == "trap"]

        assert forces(advice.clues)
        assert not any(forces(set(advice.clues) - {clue}) for clue in advice.clues)
        tiers.add((advice.tier, advice.uses_total))
    assert tiers == {(1, False), (2, False), (3, False), (3, True)}


def test_hints_lead_through_the_room_and_then_to_the_exit():
    state, actions = forest.start(level("S.DE room: S.*.")), []
    while (advice := hint(forest.view(state))).move:
        actions.append(advice.move.action)
        state, _ = forest.apply(state, advice.move)
    assert (actions, advice.kind) == (["enter", "flag", "dig", "leave", "exit"], "done")


def test_hints_leave_a_room_that_needs_a_guess_and_do_not_go_back():
    state, _ = play(forest.start(level("S.DE room: *. .. S.")), "enter")
    assert hint(forest.view(state)).move == move("leave")
    assert hint(forest.view(play(state, "leave")[0])).move == move("exit")


@pytest.mark.parametrize("seed", [0, 1])
def test_a_bot_that_follows_only_hints_clears_sixty_levels_unharmed(seed):
    run = campaign.start(seed)
    while run.number <= 60:
        seen = json.loads(json.dumps(campaign.view(run)))
        step = hint(seen).move if seen["status"] == "playing" else Move("next")
        run, events = campaign.apply(run, step)
        assert not {"trap", "item_used"} & {event.kind for event in events}
        assert run.status != "won" or run.state.is_cleared
    assert run.levels_cleared == 60
