"""Which new arrows come early enough to change when a placed arrow breaks.

Only cats break arrows. A new arrow first matters when it turns a cat off its present path, and from
there the change travels no faster than a cat: a turned cat makes or misses a hit, and that alters
other cats only at the tile of the hit. So an arrow that turns a cat too far away, or too late,
cannot alter what a sprite finds on a tile.

An arrow that has not been hit yet needs two new hits to break. If only one cat can get there in
time, it must make both, so it has to arrive earlier by the time that it takes to come round again.
"""

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.constants import CAT_TICKS
from gridproof.rockets.solve.kernels.bits import clear, wide
from gridproof.rockets.solve.kernels.loading import spread
from gridproof.rockets.solve.kernels.work import MARK_WORK, SPREAD_WORK
from gridproof.rockets.solve.kernels.workspace import GONE, Workspace, mark_swerves

_STEPS_BETWEEN_HITS = 2
"""A cat needs at least this many steps to leave a tile and come back."""


@helper
def find_timely(space: Workspace, row: Array) -> None:
    """Fill `row` with the arrows that could alter a hit on some tile before its `relied_until`."""
    clear(row, space.board.words)
    count = space.board.cat_count
    for index in range(space.arrows.count):
        arrow = wide(space.arrows.placed[index])
        if space.reach.relied_until[arrow >> 2] <= CAT_TICKS:
            continue
        # A cat comes to a hit from the tile that the arrow points at, and must be there by `last`.
        front = wide(space.board.behind[arrow ^ 2])
        last = (space.reach.relied_until[arrow >> 2] - 1) // CAT_TICKS - 1
        steps_to = space.reach.steps_to[front]
        if not space.reach.knows_steps_to[front]:
            space.reach.knows_steps_to[front] = True
            space.reach.queue[0] = front
            spread(space, steps_to, wide(1))
            space.work += SPREAD_WORK * space.board.tiles
        if space.cats.hits[arrow >> 2] == 0:
            # Both hits are new. If one cat must make them, the first is that much earlier.
            near = 0
            for cat in range(count):
                near += steps_to[space.cats.track[cat] >> 2] <= last
            last -= _STEPS_BETWEEN_HITS * (near < 2)
        for cat in range(count):
            for step in range(space.cats.steps):
                state = wide(space.cats.track[step * count + cat])
                after = wide(space.cats.track[(step + 1) * count + cat])
                space.work += MARK_WORK
                if after == GONE or step + steps_to[state >> 2] > last:
                    break
                mark_swerves(space, row, state, after)
