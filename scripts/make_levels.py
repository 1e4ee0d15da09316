"""Make the designed Rockets levels that ship with the package.

    python scripts/make_levels.py candidates FOLDER   # a contact sheet for each chapter
    python scripts/make_levels.py patterns FOLDER     # that campaign, from the picks in CHOSEN
    python scripts/make_levels.py pool FOLDER         # the levels of endless and daily play

Searches are kept in FOLDER, so a second run is quick. They repeat only within a release. Links and
stars name levels by number, so a released file never changes: make a new campaign or pool instead.
"""

import json
import sys
from pathlib import Path

from gridproof import rockets
from gridproof.corpus.make.pack import contact_sheet
from gridproof.rockets.designer.compose.slots import design_slot
from gridproof.rockets.designer.packs import Judge
from gridproof.rockets.designer.settings import DesignSettings
from gridproof.rockets.web.campaigning import SHIPPED
from gridproof.rockets.web.pool import LATEST_POOL, pool_file

OPEN = (
    "lanes spiral rings posts rooms comb pinwheel cross stairs diamond cups bricks hourglass crest"
)
PITTED = "craters moat rivers"
LAND = f"{OPEN} {PITTED}"

# For each chapter: the idea that its levels must have, and its stretches as
# (searches, size, arrows, cats, themes).
CHAPTERS = {
    "turns": (None, [(5, "5x5", 1, 0, OPEN), (4, "7x5", 1, 0, OPEN), (5, "7x6", 2, 0, OPEN)]),
    "holes": (None, [(3, "6x5", 1, 0, PITTED), (4, "7x6", 2, 0, PITTED), (3, "9x7", 3, 0, PITTED)]),
    "crowds": ("merge", [(5, "8x6", 2, 0, LAND), (5, "9x7", 3, 0, LAND)]),
    "cats": ("dodge", [(3, "6x5", 1, 1, OPEN), (4, "8x6", 2, 1, OPEN), (3, "9x7", 3, "1-2", LAND)]),
    "traps": ("trap", [(4, "7x6", 2, 1, PITTED), (4, "9x7", 3, "1-3", LAND)]),
    "gaps": ("wrap", [(3, "7x5", 1, 0, "tunnels"), (7, "10x8", "2-4", "0-2", "tunnels")]),
    "breaking": ("break", [(4, "7x6", 2, "1-2", OPEN), (5, "10x8", 3, "1-3", LAND)]),
    "stocks": (None, [(4, "9x7", 3, "0-2", LAND), (5, "11x8", 4, "0-3", LAND)]),
    "finale": (None, [(9, "12x9", "4-6", "1-6", LAND)]),
}
# Model-labelled picks from the contact sheets, by row, in the order of play.
CHOSEN = {
    "turns": [2, 1, 4, 6, 3, 11, 12],
    "holes": [2, 3, 4, 5, 9, 8, 7],
    "crowds": [1, 3, 2, 5, 9, 6, 7],
    "cats": [2, 1, 6, 4, 3, 8, 9],
    "traps": [3, 1, 0, 2, 4, 6, 5],
    "gaps": [1, 2, 0, 3, 6, 5, 7],
    "breaking": [0, 2, 1, 5, 3, 4, 7],
    "stocks": [1, 3, 2, 4, 7, 5, 6],
    "finale": [0, 3, 4, 6, 1, 7, 2],
}
POOL = [(60, "8x6", 2), (60, "9x7", "2-3"), (80, "11x8", "3-4"), (100, "12x9", "2-6")]


def designed(folder, options, slot, wish=None):
    """One search's level as a document, or None."""
    kept = folder / f"{options['seed']}-{slot}.json"
    if not kept.exists():
        one = design_slot(DesignSettings.of(options), slot, wish=wish)
        facts = one and {"theme": one.theme, "idea": one.idea, "rating": one.rating}
        kept.write_text(json.dumps(one and rockets.write(one.level, one.solution) | facts))
    return json.loads(kept.read_text())


def candidates(folder, chapter):
    idea, stretches = CHAPTERS[chapter]
    for number, (searches, size, arrows, cats, themes) in enumerate(stretches):
        seed = 100 * (1 + list(CHAPTERS).index(chapter)) + number
        options = {"seed": seed, "size": size, "arrows": arrows, "cats": cats, "theme": themes}
        for slot in range(searches):
            if one := designed(folder, options | {"stock": chapter == "stocks"}, slot, idea):
                yield one


def pool(folder):
    judge = Judge(DesignSettings.of({}), 2 * sum(count for count, _, _ in POOL))
    for seed, (count, size, arrows) in enumerate(POOL, start=1):
        options = {"seed": seed, "size": size, "arrows": arrows}
        found = filter(None, (designed(folder, options, slot) for slot in range(2 * count)))
        new = (one for one in found if judge(rockets.read(one).level) is None)
        yield from (next(new) for _ in range(count))


def write(path, documents):
    lines = (json.dumps(document, separators=(",", ":")) + "\n" for document in documents)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def main(task, folder):
    folder.mkdir(exist_ok=True)
    if task == "pool":
        write(pool_file(LATEST_POOL), sorted(pool(folder), key=lambda one: one["rating"]))
    elif task == "patterns":
        made = {chapter: list(candidates(folder, chapter)) for chapter in CHAPTERS}
        picks = ((chapter, row) for chapter, rows in CHOSEN.items() for row in rows)
        write(SHIPPED / task / "levels.jsonl", (made[chapter][row] for chapter, row in picks))
    else:
        for chapter in CHAPTERS:
            write(listed := folder / f"{chapter}.jsonl", candidates(folder, chapter))
            listed.with_suffix(".svg").write_text(contact_sheet(listed).svg(), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
