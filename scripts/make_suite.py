"""Make the tracks of version 2 of the suite: `python scripts/make_suite.py FOLDER [TRACK...]`.

The files in the package came from this script, and other levels make another version of the suite.
A later solver may give up on other boards, or find other solutions first, so a new run need not
give the same rows.
"""

import json
import lzma
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain, combinations, count, islice, zip_longest
from pathlib import Path

import numpy as np
from make_levels import pack

from gridproof import dungeon, rockets
from gridproof.contracts.columns import EVERYTHING
from gridproof.core.constants import FILTERED, KEPT
from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError
from gridproof.core.grid import DIRECTIONS
from gridproof.core.hashing import SPLITS, hash_text, split_of
from gridproof.core.puzzle import Puzzle
from gridproof.core.random import Random
from gridproof.corpus.make.blocks import finish
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.make.reduce import DISCARDS
from gridproof.corpus.suite import all_tracks
from gridproof.rockets.build import batch, columns
from gridproof.rockets.build.candidates import Candidates
from gridproof.rockets.designer import checks
from gridproof.rockets.designer.compose.pieces import MOST_SOLUTIONS, shortest_solutions
from gridproof.rockets.designer.compose.slots import Designed
from gridproof.rockets.designer.game import DESIGNER, row_of
from gridproof.rockets.designer.review import marks
from gridproof.rockets.settings import PRESETS
from gridproof.rockets.solve.rating import rate

TRAIN = dict(PRESETS["train"].options)
RECIPES = {
    "rockets-base": (500, TRAIN),
    "rockets-large": (500, TRAIN | {"size": "15-20x11-16"}),
    "rockets-long": (500, TRAIN | {"arrows": "6-9", "min_arrows": 6}),
    "rockets-cats": (500, TRAIN | {"cats": "3-5"}),
    "rockets-gaps": (500, TRAIN | {"gaps": "1-4"}),
    "rockets-arcade": (500, TRAIN | {"rules": "arcade"}),
    "forest-tier1": (500, {"min_tier": 1, "max_tier": 1}),
    "forest-tier2": (500, {"min_tier": 2, "max_tier": 2}),
    "forest-tier3": (500, {"min_tier": 3, "max_tier": 3}),
    "forest-large": (500, {"min_tier": 2, "max_tier": 2, "size": 16}),
    "dungeon-fair": (
        100,
        {"heroes": "1-3", "tiles": "12-16", "difficulty": "easy,normal,hard"},
    ),
}
# Each track has seeds of its own, far from those that corpora usually start at, since one seed
# under two settings can give two boards that are much alike.
FIRST_SEED, SEEDS_APART = 3_000_000_000, 100_000_000
DESIGNED = 100, {"size": "12x9", "arrows": "2-5"}
TIMEOUT_MS = 10_000


def is_test(digest):
    return split_of(int(digest)) == "test"


def rockets_blocks(plan, wanted_values):
    """A hash takes far less work than a solution, so only the test split is solved."""
    for first in count(plan.start_seed, 20_000):
        seeds = np.arange(first, first + 20_000)
        numbers = batch.draw_numbers(plan.settings, seeds)
        digests = batch.digest_boards(batch.build_boards(seeds, numbers), numbers)
        chosen = seeds[[is_test(digest) for digest in digests]]
        settings = replace(plan.settings, min_arrows=min(wanted_values()))
        yield len(seeds), chosen, columns.block_of(Candidates(settings, chosen), EVERYTHING)


def forest_blocks(plan, wanted_values):
    """A forest has no hash until it is built and solved."""
    for first in count(plan.start_seed, 500):
        block = plan.game.rows.build_block(plan.settings, first, 500)
        yield 500, np.arange(first, first + 500), block


def dungeon_blocks(plan, wanted_values):
    builder, tried = dungeon.BoardBuilder(plan.settings), 0
    for seed in count(plan.start_seed):
        tried += 1
        if is_test(plan.game.source.digest(builder.deal(seed))):
            yield tried, np.array([seed]), plan.game.rows.build_block(plan.settings, seed, 1)
            tried = 0


BLOCKS = {"rockets": rockets_blocks, "forest": forest_blocks, "dungeon": dungeon_blocks}


def seeded_track(game, name):
    """The first rows of the test split. Lengths take turns, so that any first few are a sample."""
    size, options = RECIPES[name]
    first = FIRST_SEED + SEEDS_APART * list(RECIPES).index(name)
    column = "length" if game.name == "rockets" else None
    plan = Plan.make(game, game.source.settings(options), size, first, column)
    room, groups, outcomes, tried = Counter(plan.quotas(size)), defaultdict(dict), Counter(), 0
    for spanned, seeds, block in BLOCKS[game.name](plan, lambda: +room):
        tried += spanned
        outcomes.update(map(int, block.outcomes))
        for row in finish(game, plan.settings, block, seeds, EVERYTHING).rows.to_pylist():
            value = row.get(column)
            if row["split"] == "test" and room[value] and row["hash"] not in groups[value]:
                groups[value][row["hash"]] = row
                room[value] -= 1
        if not +room:
            break
    turns = zip_longest(*(groups[value].values() for value in sorted(groups)))
    outcomes[KEPT] = outcomes[FILTERED] = 0
    outcomes[FILTERED] = tried - size - outcomes.total()
    return plan, [row for row in chain.from_iterable(turns) if row], outcomes


def wall_edits(level):
    """The level, and then the level with one or two symmetric sets of walls added or taken away."""
    size, whole = (level.width, level.height), marks.marks_of(level)
    walls = {mark for mark in whole if mark.kind == marks.WALL}
    places = {mark[:3] for mark in whole}
    flip = max(marks.FLIPS, key=lambda one: sum(one.of(mark, size)[:3] in places for mark in whole))
    inner = [
        marks.Mark(marks.WALL, x, y)
        for x in range(1, 2 * size[0])
        for y in range(1, 2 * size[1])
        if (x + y) % 2
    ]
    pairs = sorted({tuple(sorted({mark, flip.of(mark, size)})) for mark in inner})
    pairs = [
        set(pair)
        for pair in Random(len(whole)).shuffled(pairs)
        if len({mark in walls for mark in pair}) == 1
    ]
    # A wall that lengthens another looks more at home than one that stands alone.
    pairs.sort(
        key=lambda pair: not any(abs(a.x - b.x) + abs(a.y - b.y) == 2 for a in pair for b in walls)
    )
    for edit in chain([set()], pairs, (one | other for one, other in combinations(pairs, 2))):
        try:
            yield marks.level_of(whole ^ edit, size, arrows=level.arrows, name=level.name)
        except LevelError:
            continue


def boxed_in(level):
    return {cell for cell in level.cells if all(level.has_wall(cell, way) for way in DIRECTIONS)}


def moved_to_test(document, settings):
    """A designed level's row, after the first harmless edit that puts it in the test split."""
    level = DESIGNER.rules.read(document).level
    solutions = shortest_solutions(level, MOST_SOLUTIONS + 1, TIMEOUT_MS)
    for edited in islice(wall_edits(level), 2_000):
        digest = DESIGNER.source.digest(edited)
        if not is_test(digest) or not all(rockets.replay(edited, one).won for one in solutions):
            continue
        if boxed_in(edited) - boxed_in(level):
            continue
        if shortest_solutions(edited, MOST_SOLUTIONS + 1, TIMEOUT_MS) != solutions:
            continue
        listed, words = tuple(sorted(solutions)), (document["theme"], document["idea"])
        designed = Designed(edited, listed[0], *words, rate(edited, TIMEOUT_MS), listed)
        row = row_of(designed) | {"hash": hash_text(digest), "split": "test"}
        parsed = row | {"solutions": parse_json(row["solutions"])}
        if not any(checks.check_row(parsed, Puzzle(edited, designed.solution), settings)):
            return row
    return None


def designed_track(folder):
    """A pack counts its slots from 0, so no `--seed` reaches these. Nor does the browser's pool."""
    size, options = DESIGNED
    plan = Plan.make(DESIGNER, DESIGNER.source.settings(options), size, FIRST_SEED)
    judge = DESIGNER.rows.judge(plan.settings, size)
    documents = pack(Path(folder, "searches"), plan.settings, FIRST_SEED, judge)
    rows = islice(filter(None, (moved_to_test(one, plan.settings) for one in documents)), size)
    return plan, sorted(rows, key=lambda row: row["rating"]), Counter()


def packed(track, plan, rows, outcomes):
    labels = Counter(row[plan.game.rows.label_column] for row in rows)
    manifest = {
        "format": "gridproof-manifest/1",
        **plan.recipe(),
        "rows": len(rows),
        "complete": True,
        "seeds_tried": len(rows) + outcomes.total(),
        "discards": {name: outcomes[code] for name, code in DISCARDS.items()},
        "labels": {label: labels[label] for label in plan.game.source.labels},
        "splits": dict.fromkeys(SPLITS, 0) | {"test": len(rows)},
    }
    for row in rows:
        derived = track.derive(row, manifest["settings"])
        assert derived.items() <= row.items(), row
    order = [one.name for one in plan.game.rows.columns(plan.settings) if one.name in rows[0]]
    stored = {name: [row[name] for row in rows] for name in order if name not in derived}
    document = {
        "format": "gridproof-track/1",
        "manifest": manifest,
        "order": order,
        "columns": stored,
    }
    return lzma.compress(json.dumps(document, separators=(",", ":")).encode())


def main(folder, *names):
    tracks = all_tracks()
    for name in names or tracks:
        game, track = tracks[name]
        made = seeded_track(game, name) if name in RECIPES else designed_track(folder)
        data = packed(track, *made)
        with (Path(folder) / track.file.name).open("xb") as file:
            file.write(data)
        print(f"{name}: {len(made[1])} rows in {len(data):,} bytes", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
