"""Every statement of a worked solution is read back from its text and checked against the rules."""

import re

import pytest

from gridproof import Cell, Direction, dungeon, rockets, tasks
from gridproof.tasks.subjects import find
from tests.forest.oracle import around, cells_of, forced
from tests.tasks.support import SIDE_DOOR, cells_in, sample

CELL = r"\[\d+, \d+\]"
WHO = rf"[Tt]he (mouse|cat) that starts at ({CELL}) (\w+)"
STEP = re.compile(
    rf"(?:With no arrows:|Add the arrow ({CELL}) (\w+)\. "
    rf"At tick (\d+) {WHO} is there heading (\w+), and now leaves (\w+) instead of (\w+)\.) (.*)"
)
LOSS = re.compile(
    rf"{WHO} (?:goes ([^.]*?)|reaches no other tile)(, and so on)?\. ([^.]*\.) "
    r"That loses(?: at tick (\d+), with|:) (\d+) of (\d+) (?:mouse|mice) saved\."
)


def worked(puzzle):
    question, subject = find(puzzle).words.question, tasks.question(puzzle)
    answer = question.answer(subject, puzzle.solution)
    return question.reasoning(subject, answer).splitlines(), answer


def walker(run, kind, cell, heading):
    """Its index, and each tile that it met, with the tick and its headings before and after."""
    sprites = run.level.mice if kind == "mouse" else run.level.cats
    index = sprites.index((cells_in(cell)[0], Direction.parse(heading)))
    path = (run.mouse_paths if kind == "mouse" else run.cat_paths)[index]
    headings = [heading, *(str(leg.heading) for leg in path)]
    return index, [(leg.tick, leg.cell, *headings[n : n + 2]) for n, leg in enumerate(path)]


def check_ending(run, text):
    if run.won:
        assert text == f"Every mouse reached a rocket. That wins, at tick {run.tick}."
        return
    kind, cell, heading, route, goes_on, reason, tick, saved, mice = LOSS.fullmatch(text).groups()
    index, visits = walker(run, kind, cell, heading)
    home = [event.mouse for event in run.events if event.kind == "saved"]
    assert (reason, int(saved), int(mice)) == (run.reason, len(home), len(run.level.mice))
    assert bool(goes_on) == (run.ending == "loop") == (tick is None)
    if goes_on:
        assert index not in home
    else:
        assert (int(tick), index) == (run.tick, getattr(run.cause, kind))
    walked = cells_in(cell)
    for way, steps, end in re.findall(rf"(\w+) (\d+) to ({CELL})", route or ""):
        for _ in range(int(steps)):
            walked.append(run.level.next_cell(walked[-1], Direction.parse(way)))
        assert [walked[-1]] == cells_in(end)
    met = [visit[1] for visit in visits]
    assert walked == (met[: len(walked)] if goes_on else met)


@pytest.mark.parametrize("track", ["rockets-gaps", "rockets-arcade", "rockets-designed"])
def test_each_statement_about_rockets_holds_in_a_run(track):
    for puzzle in sample(track, 12):
        level, placed, lines = puzzle.level, [], worked(puzzle)[0]
        for line in lines:
            cell, way, tick, *who, came, went, instead, ending = STEP.fullmatch(line).groups()
            before = rockets.replay(level, placed)
            placed += [(*cells_in(cell)[0], way)] if cell else []
            run = rockets.replay(level, placed)
            check_ending(run, ending)
            if cell:
                visit = int(tick), cells_in(cell)[0], came
                assert (*visit, went) in walker(run, *who)[1]
                # The run without the arrow may have been lost by then.
                assert (*visit, instead) in walker(before, *who)[1] or before.tick < int(tick)
        assert sorted(run.arrows) == sorted(puzzle.solution)
        assert run.won


def test_a_spare_arrow_is_said_to_turn_nothing():
    arrows = SIDE_DOOR.read_arrows("", [(3, 2, "north"), (1, 0, "south")])
    assert find(SIDE_DOOR).words.question.reasoning(SIDE_DOOR, arrows).splitlines() == [
        "With no arrows: The mouse that starts at [0, 0] east goes east 3 to [3, 0]. A mouse fell "
        "into the hole at [3, 0]. That loses at tick 30, with 0 of 1 mouse saved.",
        "Add the arrow [1, 0] south. At tick 10 the mouse that starts at [0, 0] east is there "
        "heading east, and now leaves south instead of east. Every mouse reached a rocket. That "
        "wins, at tick 30.",
        "Add the arrow [3, 2] north. It turns nothing. Every mouse reached a rocket. That wins, at "
        "tick 30.",
    ]


@pytest.mark.parametrize("track", ["forest-tier1", "forest-tier2", "forest-tier3"])
def test_each_statement_about_a_forest_follows_from_the_numbers_that_it_names(track):
    for puzzle in sample(track, 6):
        position, (lines, answer), traps = tasks.question(puzzle), worked(puzzle), set()
        for line in lines:
            cell, hidden = cells_in(line)[0], cells_of(position.view, "?") - traps
            named = {cells_in(at)[0]: n for n, at in re.findall(rf"the (\d) at ({CELL})", line)}
            assert all(position.at(Cell(*at)) == shown for at, shown in named.items())
            needs = {at: int(shown) - len(around(at) & traps) for at, shown in named.items()}
            for at, count in re.findall(rf"at ({CELL}) needs (\d)", line):
                assert needs[cells_in(at)[0]] == int(count)
            for at in re.findall(rf"at ({CELL}) already has", line):
                assert needs[cells_in(at)[0]] == 0
            left = position.traps - len(traps)
            counts = re.findall(r"(\d+)(?: traps?)? left(?! to)", line)
            assert set(counts) <= {str(left)}
            uses_total = re.search("left(?! to)|every trap", line)
            safe, trapped = forced(hidden, needs, left if uses_total else None)
            assert f"] is {'safe' if cell in answer else 'a trap'}: " in line
            # A long list of numbers is cut short.
            assert cell in (safe if cell in answer else trapped) or line.endswith("more."), line
            traps |= {cell} - set(answer)
        assert [cells_in(line)[0] for line in lines[len(traps) :]] == list(answer)


def test_a_dungeons_move_is_given_the_reason_of_its_hint():
    puzzle = sample("dungeon-fair", 1)[0]
    state = dungeon.start(puzzle.level)
    for move in puzzle.solution[:8]:
        assert find(puzzle).words.explain(state, move) == dungeon.hint(state).text
        state, _ = dungeon.apply(state, move)
