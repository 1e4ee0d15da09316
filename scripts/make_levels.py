"""Make the Rockets pool for endless and daily play: `python scripts/make_levels.py FOLDER`.

Searches are kept in FOLDER, so a second run is quick. They repeat only within a release. Links name
levels by their place in a pool, so a released file never changes: raise LATEST_POOL instead.
"""

import json
import sys
from itertools import count, islice
from pathlib import Path

from gridproof import rockets
from gridproof.rockets.designer.compose.slots import design_slot
from gridproof.rockets.designer.packs import Judge
from gridproof.rockets.designer.settings import DesignSettings
from gridproof.rockets.web.pool import LATEST_POOL, pool_file

PARTS = (
    (100, {}),
    (100, {"size": "6-8x5-6", "arrows": "1-3"}),
    (100, {"size": "8-10x7", "arrows": "2-4"}),
)
FIRST_SLOT = 2_000_000_000
"""A pack counts its slots from 0, so no `--seed` gives these levels."""
SLOTS_APART = 100_000


def designed(folder, settings, slot):
    """One search's level as a document, or None."""
    kept = folder / f"{slot}.json"
    if not kept.exists():
        one = design_slot(settings, slot)
        facts = one and {"theme": one.theme, "idea": one.idea, "rating": one.rating}
        kept.write_text(json.dumps(one and rockets.write(one.level, one.solution) | facts))
    return json.loads(kept.read_text())


def pack(folder, settings, first_slot, judge):
    """The documents that the judge admits, as they are found, without end."""
    folder.mkdir(exist_ok=True)
    for one in filter(None, (designed(folder, settings, slot) for slot in count(first_slot))):
        # So late a slot has a number after its name.
        one["name"] = one["name"].rpartition(" ")[0]
        if judge(rockets.read(one).level) is None:
            yield one


def main(folder):
    judge, levels = Judge(DesignSettings.of({}), sum(size for size, _ in PARTS)), []
    for part, (size, options) in enumerate(PARTS):
        first_slot = FIRST_SLOT + part * SLOTS_APART
        levels += islice(pack(folder, DesignSettings.of(options), first_slot, judge), size)
    ranked = sorted(levels, key=lambda one: one["rating"])
    lines = (json.dumps(document, separators=(",", ":")) + "\n" for document in ranked)
    pool_file(LATEST_POOL).write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
