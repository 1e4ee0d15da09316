"""A prompt is enough: what the player sees is rebuilt from its text, and it shows no more."""

import json
import re
from dataclasses import replace

import pytest

from gridproof import dungeon, forest, rockets, tasks
from gridproof.tasks.subjects import find
from tests.support import FIXTURES
from tests.tasks.support import GLADE, SIDE_DOOR, cells_in, line_of, sample, tagged, whole_game


def drawing_in(text):
    lines = text[text.index("y\\x") : text.index("\nLegend")].splitlines()
    return lines[0], lines[1:]


def marks_in(text):
    """Each mark of a drawing, by the coordinates that are written above it and before it."""
    top, rows = drawing_in(text)
    columns = {int(x[0]): x.end() - 1 for x in re.finditer(r"-?\d+", top)}
    numbered = {int(row[:3]): row for row in rows if row[:3].strip()}
    return {(x, y): row[at : at + 1] for y, row in numbered.items() for x, at in columns.items()}


def pairs_in(text):
    """The cells of a list such as `0..2,1; 3,4,north`."""
    found = re.findall(r"(-?\d+)(?:\.\.(-?\d+))?,(-?\d+)", text)
    return [(x, int(y)) for a, b, y in found for x in range(int(a), int(b or a) + 1)]


def rockets_from(text):
    def directed(heading):
        found = re.findall(r"(\d+),(\d+),(\w+)", line_of(text, heading))
        return [(int(x), int(y), way) for x, y, way in found]

    width, height = re.search(r"(\d+) wide and (\d+) high", text).groups()
    total, stock = re.search(r"at most (?:(\d+) arrows?|(.*?)) before", text).groups()
    gaps = re.findall(r"(row|column) (\d+)", line_of(text, "Gaps"))
    walls = {way: line_of(text, f"Tiles with a wall on their {way}") for way in ("east", "south")}
    text = text.removeprefix("Rockets")
    return rockets.Level(
        width,
        height,
        mice=directed("Mice"),
        cats=directed("Cats"),
        rockets=pairs_in(line_of(text, "Rockets")),
        holes=pairs_in(line_of(text, "Holes")),
        walls=[(*cell, way) for way in walls for cell in pairs_in(walls[way])],
        gaps=[(0, n, "west") if kind == "row" else (n, 0, "north") for kind, n in gaps],
        arrows=total or {way: n for n, way in re.findall(r"(\d+) (\w+)", stock)},
        rules="arcade" if "cat enters a rocket" in text else "standard",
    )


@pytest.mark.parametrize("track", ["rockets-gaps", "rockets-arcade", "rockets-designed"])
def test_a_rockets_level_is_rebuilt_from_its_prompt(track):
    for puzzle in sample(track, 12):
        rules = puzzle.level.rules if puzzle.level.cats else "standard"
        level = replace(puzzle.level, name="", rules=rules)
        text = tasks.prompt(puzzle)
        assert rockets_from(text) == level
        assert ("cat" in text) == bool(level.cats)


def test_a_stock_of_arrows_is_stated():
    level = replace(SIDE_DOOR, arrows={"south": 1, "west": 2})
    assert rockets_from(tasks.prompt(level)) == level


def assert_shows(text, position):
    wanted = {cell: position.at(cell) for cell in position.neighbours}
    headings = {"Hidden": "?", "Flagged": "F", "Known traps": "*", "Obstacles": "#", "Exit": "E"}
    headings |= {f"Open, showing {digit}": digit for digit in "012345678"}
    listed = {at: mark for name, mark in headings.items() for at in cells_in(line_of(text, name))}
    assert listed == marks_in(text) == wanted
    assert line_of(text, "Traps in all") == str(position.traps)


def test_a_forest_position_is_rebuilt_from_the_lists_and_from_the_drawing():
    for puzzle in sample("forest-large", 3) + sample("forest-tier3", 4):
        assert_shows(tasks.prompt(puzzle), tasks.question(puzzle))


def messages(puzzle, game):
    """Each state of the stored solution, with what was shown of it, the latest lines first."""
    talk, state = tasks.Conversation(puzzle.level), game.start(puzzle.level)
    text = talk.prompt
    for move in whole_game(puzzle):
        yield state, text
        earlier = text * find(puzzle).words.shows_changes
        text, (state, _) = talk.step(tagged(puzzle.level, [move])), game.apply(state, move)
        text += f"\n{earlier}"
    assert talk.done
    assert talk.grade.won


def test_every_turn_of_rockets_and_forest_shows_the_view():
    for state, text in messages(sample("rockets-gaps", 12)[2], rockets):
        assert pairs_in(line_of(text, "Arrows placed")) == [arrow.cell for arrow in state.arrows]
        assert line_of(text, "Arrows left") == str(state.arrows_left)
    for state, text in messages(sample("forest-tier3", 4)[0], forest):
        seen = forest.view(state)
        assert_shows(text, forest.read_position(seen))
        assert ("exit is unlocked" in text) == seen["exit_unlocked"]


def test_every_turn_of_dungeon_shows_the_view():
    for state, text in (one for at in sample("dungeon-fair", 2) for one in messages(at, dungeon)):
        seen = dungeon.view(state)
        lines = re.findall(r"^Tile \((\S+), (\S+)\): (.*)$", text, re.MULTILINE)
        tiles = {
            (int(x), int(y)): dict.fromkeys(["north", "east", "south", "west"], "wall")
            | {side: one.split()[0] for one in kinds.split(", ") for side in one.split()[1:]}
            for x, y, kinds in reversed(lines)
        }
        assert tiles == {
            tuple(tile["position"]): tile["edges"] | dict.fromkeys(tile["rubble"], "rubble")
            for tile in seen["tiles"]
        }
        for hero in state.heroes:
            assert cells_in(line_of(text, f"{hero.title} is at")) == [hero.square]
        assert cells_in(line_of(text, "Relics on")) == list(state.relics)
        steps = [at for warden in state.wardens for at in (warden.position, warden.next_step)]
        assert cells_in(line_of(text, "Wardens")) == steps
        assert line_of(text, "Oil") == str(seen["oil"])
        assert line_of(text, "Relics taken") == f"{seen['carried']} of 3"
        assert line_of(text, "Tiles not") == f"{seen['deck_count']} of {seen['deck_size']}"
        assert line_of(text, "Turn").startswith(state.hero.title)
        card, top = line_of(text, "Next or drawn tile"), seen["next_tile"]
        assert re.findall("north|east|south|west", card) == (top["exits"] if top else [])
        assert ("a relic" in card) == bool(top and top["relic"])
        if state.exploring:
            turns = re.findall(r"place (\d+) gives", line_of(text, "It goes to"))
            assert turns == [str(fit["rotation"]) for fit in seen["rotations"]]
        else:
            assert set(pairs_in(line_of(text, "Within reach"))) == set(state.reachable)


def transcript(level, *replies):
    talk = tasks.Conversation(level)
    return [talk.prompt, *(talk.step(f"<answer>{reply}</answer>") for reply in replies)]


def test_levels_that_look_alike_give_the_same_text():
    replies = "dig 0,4", "flag 4,4", "chord 1,3", "exit", "enter", "flag 0,0; dig 0,0"
    one, other = (forest.parse(f"{top}\n.....\n*****\n.....\nS....") for top in ("*...E", "$!..E"))
    assert transcript(one, *replies) == transcript(other, *replies)

    level = sample("dungeon-fair", 2)[0].level
    other = replace(level, deck=level.deck[:2] + level.deck[:1:-1], relics=(0, 8, 13))
    replies = "walk 3,1", "place 0", "swap", "swap", "walk 9,9"
    assert other.deck != level.deck
    assert transcript(level, *replies) == transcript(other, *replies)

    level = dungeon.BoardBuilder(dungeon.Settings(scenario="first-steps")).deal(1)
    other = replace(level, deck=level.deck[:1] + level.deck[:0:-1])
    assert transcript(level, "walk 3,1", "swap") == transcript(other, "walk 3,1", "swap")


def prompts():
    """`python -m tests.tasks.test_prompts` prints these, for a new version's fixture."""
    busy = replace(SIDE_DOOR, cats=[(3, 2, "west")], gaps=[(0, 1, "west")], rules="arcade")
    steps = dungeon.BoardBuilder(dungeon.Settings(scenario="first-steps")).deal(1)
    return {
        "rockets": [tasks.prompt(SIDE_DOOR), tasks.prompt(busy), *transcript(busy, "1,0,s", "?")],
        "forest": [tasks.prompt(GLADE), *transcript(GLADE, "flag 1,1", "dig 9,9")],
        "dungeon": [
            *transcript(sample("dungeon-fair", 2)[0].level, "walk 3,1"),
            tasks.prompt(steps),
        ],
    }


def test_a_prompt_changes_only_with_its_version(game):
    version = game.words().version
    stored = json.loads((FIXTURES / "tasks" / f"prompts-{version}.json").read_text())
    assert prompts()[game.name] == stored[game.name]


if __name__ == "__main__":
    print(json.dumps(prompts(), indent=1))
