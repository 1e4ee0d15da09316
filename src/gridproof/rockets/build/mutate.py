"""One small random edit, for evolving levels."""

from collections import defaultdict
from itertools import chain

from gridproof.core.random import Random
from gridproof.rockets.designer.review.edits import Edit, new_sprites, rescues, small_edits
from gridproof.rockets.designer.review.marks import ROCKET
from gridproof.rockets.level import Level


def mutate(level: Level, seed: int) -> Level:
    """Add or remove one wall, gap or piece, or turn a mouse or a cat. It may be unwinnable.

    The kind of edit is drawn first, or the many places for a new piece would soon fill the board.
    """
    random = Random(seed)
    kinds: dict[tuple[str, str], list[Edit]] = defaultdict(list)
    for edit in chain(small_edits(level), new_sprites(level), rescues(level)):
        kinds[edit.action, edit.kind].append(edit)
    if len(level.rockets) == 1:
        del kinds["remove", ROCKET]
    return random.choice(random.choice(list(kinds.values()))).applied(level)
