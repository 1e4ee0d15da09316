"""Witnesses that outlive their node, for boards that are crowded with cats.

A solution adds an arrow from every witness of every node on its way. So a witness that the new
arrow is not in still holds below it. It is often smaller than the one that would be found there,
since an arrow that turns a cat gives that cat new tiles on which to be turned again.
"""

from gridproof.core.kernels.bits import count_bits
from gridproof.core.kernels.jit import helper
from gridproof.rockets.solve.kernels.bits import has, wide
from gridproof.rockets.solve.kernels.work import WORD_WORK
from gridproof.rockets.solve.kernels.workspace import MAX_WITNESSES, STATES, Workspace


@helper
def inherit(space: Workspace, depth: int, left: int) -> int:
    """Take the parent's witnesses that its arrow missed. The least arrows that one of them has.

    A last arrow must lie in them all, so then `allowed` shrinks to those.
    """
    legacy, allowed = space.legacy, space.tree.allowed[depth + 1]
    count, fewest = 0, STATES
    for index in range(legacy.count[depth - 1] if depth else 0):
        witness = legacy.witnesses[depth - 1, index]
        if not has(witness, wide(space.arrows.placed[space.arrows.count - 1])):
            size = 0
            for word in range(space.board.words):
                legacy.witnesses[depth, count, word] = arrows = witness[word] & allowed[word]
                allowed[word] = arrows if left == 1 else allowed[word]
                size += count_bits(arrows)
            legacy.mouse[depth, count] = legacy.mouse[depth - 1, index]
            legacy.cat[depth, count] = legacy.cat[depth - 1, index]
            count, fewest = count + 1, min(fewest, size)
    legacy.count[depth] = count
    space.work += 2 * WORD_WORK * count * space.board.words
    return fewest


@helper
def pool(space: Workspace, depth: int) -> None:
    """Add the inherited witnesses to the node's own, but none that holds one of those."""
    legacy, failures, own = space.legacy, space.failures, space.failures.count
    for index in range(legacy.count[depth]):
        witness = legacy.witnesses[depth, index]
        if failures.count < MAX_WITNESSES and not _holds_one(space, depth, index, own):
            for word in range(space.board.words):
                arrows = witness[word] & space.tree.allowed[depth + 1, word]
                failures.witnesses[failures.count, word] = arrows
            failures.each[failures.count].mouse = legacy.mouse[depth, index]
            failures.each[failures.count].cat = legacy.cat[depth, index]
            failures.count += 1
    space.work += WORD_WORK * legacy.count[depth] * own * space.board.words // 4


@helper
def _holds_one(space: Workspace, depth: int, index: int, own: int) -> bool:
    for other in range(own):
        beyond = 0
        for word in range(space.board.words):
            inherited = space.legacy.witnesses[depth, index, word]
            beyond |= space.failures.witnesses[other, word] & ~inherited
        if not beyond:
            return True
    return False


@helper
def bequeath(space: Workspace, depth: int) -> None:
    space.legacy.count[depth] = space.failures.count
    for index in range(space.failures.count):
        space.legacy.mouse[depth, index] = space.failures.each[index].mouse
        space.legacy.cat[depth, index] = space.failures.each[index].cat
        for word in range(space.board.words):
            space.legacy.witnesses[depth, index, word] = space.failures.witnesses[index, word]
