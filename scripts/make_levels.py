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

LEVELS = 240
FIRST_SLOT = 2_000_000_000
"""A pack counts its slots from 0, so no `--seed` gives these levels."""


def designed(folder, settings, slot):
    """One search's level as a document, or None."""
    kept = folder / f"{slot}.json"
    if not kept.exists():
        one = design_slot(settings, slot)
        facts = one and {"theme": one.theme, "idea": one.idea, "rating": one.rating}
        kept.write_text(json.dumps(one and rockets.write(one.level, one.solution) | facts))
    return json.loads(kept.read_text())


def pack(folder, settings, first_slot, size):
    """The documents of a pack, as they are found, without end."""
    folder.mkdir(exist_ok=True)
    judge = Judge(settings, 2 * size)
    found = filter(None, (designed(folder, settings, slot) for slot in count(first_slot)))
    return (one for one in found if judge(rockets.read(one).level) is None)


def main(folder):
    levels = islice(pack(folder, DesignSettings.of({}), FIRST_SLOT, LEVELS), LEVELS)
    ranked = sorted(levels, key=lambda one: one["rating"])
    lines = (json.dumps(document, separators=(",", ":")) + "\n" for document in ranked)
    pool_file(LATEST_POOL).write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
