"""Choose the arrows to try next: those of the smallest witness that leave the rest within reach.

A solution adds an arrow from every witness. So an arrow is worth trying only if the witnesses that
it misses can all be met by the arrows that are left after it.
"""

from gridproof.core.kernels.bits import count_bits, lowest_bit
from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.constants import MAX_TILES
from gridproof.rockets.solve.kernels.bits import has, wide
from gridproof.rockets.solve.kernels.trace import NO_CAT
from gridproof.rockets.solve.kernels.witness import blame
from gridproof.rockets.solve.kernels.work import CHOICE_WORK, WORD_WORK
from gridproof.rockets.solve.kernels.workspace import STATES, USUAL_WITNESSES, Workspace

_PATIENCE = 2000
"""Steps after which `_can_meet` assumes the best, so that it never costs more than it saves."""
_USEFUL_WEIGHT = 5
"""An arrow of a cheapest tree leaves all the slack, so its branch is this many times larger."""
_WINNOWED = 6
_BENEFIT_OF_DOUBT = 100
"""The blame that every failure starts with, so that the first few dead ends change little."""


@helper
def list_choices(space: Workspace, depth: int, left: int) -> None:
    """Fill this depth's `choices`, best first. Each is a sort key whose low bits are the arrow."""
    choices, count = space.tree.choices[depth], wide(0)
    space.tree.kind_count = 0
    if space.tree.is_crowded and left > 1 and not _winnow(space, depth, left):
        return
    smallest = space.failures.count - 1 if left == 1 else _smallest_witness(space, wide(0))
    known, is_viable = -1, True
    for word in range(space.board.words):
        arrows = space.failures.witnesses[smallest, word]
        while arrows:
            bit = lowest_bit(arrows)
            arrows &= arrows - 1
            missed = 0 if left == 1 else _missed_by(space, word, bit)
            if missed != known:
                known, is_viable = missed, _can_meet(space, missed, left - 1)
            if is_viable:
                _insert(choices, count, _sort_key(space, 64 * word + bit, missed))
                count += 1
            else:
                space.tree.cut_short = True
            space.work += CHOICE_WORK + WORD_WORK * (space.failures.count + count // 2)
    space.tree.choice_count[depth] = count


@helper
def _winnow(space: Workspace, depth: int, left: int) -> bool:
    """Rule out the hopeless arrows of the smallest few witnesses. False if one has no others."""
    done = wide(0)
    for _ in range(min(space.failures.count, _WINNOWED if left > 2 else 2)):
        one = _smallest_witness(space, done)
        done |= 1 << one
        known, is_viable, has_hope = -1, True, False
        for word in range(space.board.words):
            arrows, hopeless = space.failures.witnesses[one, word], 0
            while arrows:
                bit = lowest_bit(arrows)
                arrows &= arrows - 1
                missed = _missed_by(space, word, bit)
                if missed != known:
                    known, is_viable = missed, _can_meet(space, missed, left - 1)
                hopeless |= (not is_viable) << bit
                has_hope |= is_viable
                space.work += WORD_WORK * (space.failures.count + 8)
            space.tree.cut_short |= hopeless != 0
            space.tree.allowed[depth + 1, word] &= ~hopeless
            for index in range(space.failures.count):
                space.failures.witnesses[index, word] &= ~hopeless
        if not has_hope:
            blame(space, space.failures.each[one])
            return False
    return True


@helper
def _smallest_witness(space: Workspace, left_out: int) -> int:
    """A deep search also prefers failures that have often ended a branch, and few useful arrows."""
    best, fewest = 0, 2**62
    for index in range(space.failures.count):
        failure, witness = space.failures.each[index], space.failures.witnesses[index]
        size = useful = 0
        for word in range(space.board.words):
            size += count_bits(witness[word])
        if space.tree.is_deep:
            for word in range(0 if space.tree.is_crowded else space.board.words):
                useful += count_bits(witness[word] & space.routes.useful[word])
            blamed = space.tree.blame[failure.mouse, wide(failure.cat > NO_CAT)]
            size = ((size + _USEFUL_WEIGHT * useful) << 32) // (_BENEFIT_OF_DOUBT + blamed)
        if size < fewest and not left_out >> index & 1:
            best, fewest = index, size
    space.work += WORD_WORK * space.board.words * space.failures.count
    return best


@helper
def _missed_by(space: Workspace, word: int, bit: int) -> int:
    """The witnesses that do not hold an arrow, a bit for each."""
    missed = 0
    for index in range(space.failures.count):
        missed |= (~space.failures.witnesses[index, word] >> bit & 1) << index
    return missed


@helper
def _sort_key(space: Workspace, arrow: int, missed: int) -> int:
    """Arrows in most witnesses go first, then by the hint. Of two alike, the fragile leads."""
    nearness = space.board.from_mice[arrow >> 2] if space.tree.nearest_first else 0
    points_at_wall = space.board.walk[arrow] & 3 != arrow & 3
    is_detour = space.tree.is_deep != 0 and not has(space.routes.useful, arrow)
    rank = (count_bits(missed) + 2 * is_detour) * (MAX_TILES + 1) + nearness
    return wide((2 * rank + points_at_wall) * STATES + arrow)


@helper
def _insert(choices: Array, count: int, key: int) -> None:
    while count and choices[count - 1] > key:
        choices[count] = choices[count - 1]
        count -= 1
    choices[count] = key


@helper
def _can_meet(space: Workspace, unmet: int, left: int) -> bool:
    """Whether `left` arrows could lie in all of these witnesses between them."""
    if count_bits(unmet) <= left:
        return True
    if left == 1:
        return _share_an_arrow(space, unmet)
    if space.tree.kind_count == 0:
        _list_kinds(space)
    depth, steps = 0, 0
    space.tree.unmet[0], space.tree.tried[0] = unmet, 0
    while 0 <= depth < USUAL_WITNESSES and steps < _PATIENCE:
        steps += 1
        unmet, index = space.tree.unmet[depth], space.tree.tried[depth]
        space.tree.tried[depth] += 1
        if index == space.tree.kind_count:
            depth -= 1
        elif space.tree.kinds[index] & unmet & -unmet:
            rest = unmet & ~space.tree.kinds[index]
            if count_bits(rest) < left - depth:
                break
            if depth + 1 < left:
                depth += 1
                space.tree.unmet[depth], space.tree.tried[depth] = rest, 0
    space.work += 4 * WORD_WORK * steps
    return depth >= 0


@helper
def _share_an_arrow(space: Workspace, witnesses: int) -> bool:
    for word in range(space.board.words):
        shared, rest = -1, witnesses
        while rest:
            shared &= space.failures.witnesses[lowest_bit(rest), word]
            rest &= rest - 1
        space.work += WORD_WORK * (2 + count_bits(witnesses))
        if shared:
            return True
    return False


@helper
def _list_kinds(space: Workspace) -> None:
    """The sets of witnesses that one arrow can meet, without those that another set contains."""
    everything = (1 << space.failures.count) - 1
    for word in range(space.board.words):
        arrows = 0
        for index in range(space.failures.count):
            arrows |= space.failures.witnesses[index, word]
        while arrows:
            kind = everything & ~_missed_by(space, word, lowest_bit(arrows))
            _add_kind(space, kind)
            # Skip the arrows that lie in no other witness than these.
            others = 0
            for index in range(space.failures.count):
                others |= space.failures.witnesses[index, word] & ((kind >> index & 1) - 1)
            arrows &= others
            space.work += WORD_WORK * (space.failures.count + 2 * space.tree.kind_count + 8)


@helper
def _add_kind(space: Workspace, kind: int) -> None:
    for index in range(space.tree.kind_count):
        if kind & ~space.tree.kinds[index] == 0:
            return
    count = wide(0)
    for index in range(space.tree.kind_count):
        space.tree.kinds[count] = space.tree.kinds[index]
        count += space.tree.kinds[index] & ~kind != 0
    space.tree.kinds[count] = kind
    space.tree.kind_count = count + 1
