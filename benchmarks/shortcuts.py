"""How often rules of thumb win each task for language models, with no reasoning at all.

python -m benchmarks.shortcuts [--levels 500]
"""

import argparse
from collections import Counter
from functools import partial
from itertools import islice

import gridproof
from gridproof import Direction, forest, learn, rockets, tasks
from gridproof.tasks.moves import write_answer
from gridproof.tasks.subjects import find


def toward(cell, goal):
    x, y = goal.x - cell.x, goal.y - cell.y
    return Direction.parse("we"[x > 0] if abs(x) >= abs(y) else "ns"[y > 0])


def rockets_rules(level):
    """Each rule's arrows, before they are cut down to the budget."""

    def aimed(cells):
        nearest = (min(level.rockets, key=lambda r: abs(r.x - c.x) + abs(r.y - c.y)) for c in cells)
        return [(cell, toward(cell, goal)) for cell, goal in zip(cells, nearest, strict=True)]

    def beside(cells):
        return [(cell.step(way), way) for cell in cells for way in Direction]

    run = rockets.replay(level)
    saved = {event.mouse for event in run.events if event.kind == "saved"}
    lost = [path for mouse, path in enumerate(run.mouse_paths) if mouse not in saved]
    visits = Counter(leg.cell for path in lost for leg in path)
    doors = [(cell, way.opposite) for cell, way in beside(level.rockets)]
    doors = [door for door in doors if door[0] in visits and not level.has_wall(*door)]
    return {
        "aim each mouse at a rocket": aimed([mouse.cell for mouse in level.mice]),
        "aim each lost mouse at a rocket": aimed([path[0].cell for path in lost if path]),
        "point into every rocket": [(cell, way.opposite) for cell, way in beside(level.rockets)],
        "point into a rocket where a lost mouse passes": doors,
        "point away from holes": [one for one in beside(level.holes) if one[0] in visits],
        "aim the busiest tiles at a rocket": aimed([cell for cell, _ in visits.most_common()]),
    }


def legal(level, arrows):
    state = rockets.start(level)
    for arrow in map(rockets.Arrow._make, arrows):
        if arrow in rockets.legal_moves(state):
            state, _ = rockets.apply(state, arrow)
    return state.arrows


def forest_rules(position):
    ratios = {}
    for clue in position.find("012345678"):
        hidden = position.around(clue, "?")
        for cell in hidden:
            ratios.setdefault(cell, []).append(int(position.at(clue)) / len(hidden))
    rules = {"the frontier": list(ratios), "all else": set(position.find("?")) - set(ratios)}
    measures = {"worst": max, "best": min, "mean": lambda some: sum(some) / len(some)}
    for name, measure in measures.items():
        scores = {cell: measure(some) for cell, some in ratios.items()}
        rising = sorted(scores, key=scores.get)
        rules |= {f"the {n} lowest by {name} ratio": rising[:n] for n in range(1, 7)}
        for bound in (0.2, 0.25, 0.34, 0.4, 0.5):
            rules[f"{name} ratio up to {bound}"] = [c for c in rising if scores[c] <= bound]
        rules[f"{name} ratio up to lowest"] = [c for c in rising if scores[c] == scores[rising[0]]]
    return rules


def wins(level):
    """The rules that win a level. Over many turns, Rockets' rules can all be tried in turn."""
    subject = tasks.question(level)
    written = partial(write_answer, find(level).words.question.phrases)
    if isinstance(level, forest.Level):
        rules = forest_rules(subject)
    else:
        rules = {name: legal(level, arrows) for name, arrows in rockets_rules(level).items()}
    won = [name for name, moves in rules.items() if tasks.grade(subject, written(moves)).won]
    return won + ["(all of them, over many turns)"] * (bool(won) and subject is level)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--levels", type=int, default=500)
    count = parser.parse_args().levels
    for track in ("rockets-base", "rockets-long", "forest-tier1", "forest-tier2", "forest-tier3"):
        levels = [puzzle.level for puzzle in islice(gridproof.load_track(track), count)]
        for name, won in Counter(name for level in levels for name in wins(level)).most_common(2):
            print(f"{track:14} {won / len(levels):6.1%}  {name}")
    for track in ("rockets-base", "forest-tier1", "forest-tier2", "forest-tier3", "dungeon-fair"):
        found = learn.evaluate(islice(gridproof.load_track(track), count), "greedy")
        print(f"{track:14} {found.overall.rate:6.1%}  the greedy policy, move by move")


if __name__ == "__main__":
    main()
