"""Deductions put into sentences that a person can check against the board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gridproof.core.errors import counted
from gridproof.core.grid import Cell
from gridproof.forest.position import FLAG, HIDDEN, KNOWN_TRAP, Position
from gridproof.forest.solve.sharing import Sharing, sharings

_MAX_NARRATED = 5


@dataclass(frozen=True)
class Grounds:
    """The numbers that force something, by themselves or with the total of traps."""

    clues: tuple[Cell, ...]
    uses_total: bool = False
    misfit: str = ""
    """`too_few` or `too_many`, where that is what the total would be if things were otherwise."""

    @property
    def size(self) -> int:
        return len(self.clues) + self.uses_total


def number_at(position: Position, clue: Cell) -> str:
    return f"the {position.at(clue)} at {clue}"


def listed(items: Sequence[object], limit: int = 6) -> str:
    """`a`, `a and b`, `a, b and c`, `a, b and 7 more`."""
    words = [str(item) for item in items]
    if len(words) > limit:
        words[limit - 1 :] = [f"{len(words) - limit + 1} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def pointer(position: Position, clues: Sequence[Cell], uses_total: bool) -> str:
    """The first step of a hint. It does not give the cell away."""
    numbers = _numbers(position, clues)
    if uses_total:
        return "Count the traps that are left" + (f", and look at {numbers}." if clues else ".")
    return f"Look at {numbers}{' together' if len(clues) > 1 else ''}."


def reason(position: Position, cell: Cell, is_trap: bool, grounds: Grounds) -> str:
    """One sentence that names a cell and says why the clues force it."""
    clues = grounds.clues
    if grounds.uses_total:
        why = _by_total(position, cell, is_trap, clues)
    elif len(clues) == 1:
        why = _by_one(position, is_trap, clues[0])
    else:
        why = _by_sharing(position, cell, is_trap, clues)
    why = why or _by_supposing(position, cell, is_trap, grounds)
    return f"{cell} is {'a trap' if is_trap else 'safe'}: {why}."


def _numbers(position: Position, clues: Sequence[Cell], limit: int = 6) -> str:
    return listed([number_at(position, clue) for clue in clues], limit)


def _needs(position: Position, *clues: Cell) -> str:
    noun = "more trap" if _have_traps(position, clues) else "trap"
    return counted(sum(map(position.need, clues)), noun)


def _have_traps(position: Position, clues: Sequence[Cell]) -> bool:
    return any(position.around(clue, KNOWN_TRAP) for clue in clues)


def _by_one(position: Position, is_trap: bool, clue: Cell) -> str:
    number, shown = number_at(position, clue), int(position.at(clue))
    if is_trap:
        cells = counted(position.need(clue), "cell")
        return f"{number} needs {_needs(position, clue)} and has only {cells} left to choose from"
    if shown == 0:
        return f"{number} touches no trap"
    return f"{number} already has its {'trap' if shown == 1 else f'{shown} traps'}"


def _by_sharing(position: Position, cell: Cell, is_trap: bool, clues: Sequence[Cell]) -> str | None:
    for way in sharings(position, clues):
        if way.slack == 0 and cell in (way.outside if is_trap else way.beyond):
            why = _too_few_shared(position, way) if is_trap else _all_shared(position, way)
            return why + ", counting a trap once for each number beside it" * way.counts_twice
    return None


def _too_few_shared(position: Position, way: Sharing) -> str:
    needing, limiting = way.needing.clues, way.limiting.clues
    traps = _needs(position, *needing)
    return (
        f"{_numbers(position, needing)} "
        f"{f'needs {traps}' if len(needing) == 1 else f'need {traps} between them'}, and "
        f"{_numbers(position, limiting)} allow{'s' * (len(limiting) == 1)} only "
        f"{way.limiting.need} in the {counted(len(way.shared), 'cell')} that they share, "
        f"so the other{'s' * (len(way.outside) > 1)} must lie outside those"
    )


def _all_shared(position: Position, way: Sharing) -> str:
    needing, limiting = way.needing.clues, way.limiting.clues
    return (
        f"{_numbers(position, needing)} must put {counted(way.limiting.need, 'trap')} in the "
        f"{counted(len(way.shared), 'cell')} that {'they share' if needing[1:] else 'it shares'} "
        f"with {_numbers(position, limiting)}, which is all that the latter "
        f"{'still ' * _have_traps(position, limiting)}need{'s' * (len(limiting) == 1)}"
    )


def _by_total(position: Position, cell: Cell, is_trap: bool, clues: Sequence[Cell]) -> str | None:
    left = position.traps_left
    if not clues:
        if is_trap:
            return f"there are as many traps left as hidden cells, {left}"
        return "every trap is already found"
    areas = [near for clue in clues for near in position.around(clue)]
    if len(set(areas)) < len(areas) or cell in areas:
        return None
    numbers = _numbers(position, clues)
    taken = sum(map(position.need, clues))
    verb = "accounts" if len(clues) == 1 else "account"
    if is_trap:
        return (
            f"of the {counted(left, 'trap')} left, {numbers} {verb} for {taken}, and only "
            f"{counted(left - taken, 'other hidden cell')} can hold the rest"
        )
    return f"{numbers} {verb} for {'the only trap' if left == 1 else f'all {left} traps'} left"


def _by_supposing(position: Position, cell: Cell, is_trap: bool, grounds: Grounds) -> str:
    clues, uses_total = grounds.clues, grounds.uses_total
    opening = f"if it {'were safe' if is_trap else 'held a trap'}"
    story = _story(position, {cell: not is_trap}, clues, uses_total)
    if story is not None and len(story) <= _MAX_NARRATED:
        return f"{opening}, {', then '.join(story[:-1])}{', and ' * (len(story) > 1)}{story[-1]}"
    numbers = _numbers(position, clues, limit=8)
    left = position.traps_left
    traps = f"the {counted(left, 'trap')} left" if uses_total else "traps"
    if grounds.misfit == "too_few":
        return f"{opening}, {numbers} could not be satisfied with only {traps}"
    if grounds.misfit == "too_many":
        return f"{opening}, {numbers} would not leave room for {traps}"
    return f"{opening}, no placing of {traps} would satisfy {numbers}"


def _story(
    position: Position, supposed: dict[Cell, bool], clues: Sequence[Cell], uses_total: bool
) -> list[str] | None:
    """Follow a supposition, number by number, to one that breaks. None if it takes more."""
    story: list[str] = []
    while True:
        steps = []
        for clue in clues:
            around = position.around(clue)
            free = [near for near in around if near not in supposed]
            need = position.need(clue) - sum(supposed.get(near, False) for near in around)
            if not 0 <= need <= len(free):
                amount = "many" if need < 0 else "few"
                return [*story, f"{number_at(position, clue)} would have too {amount} traps"]
            if free and need in (0, len(free)):
                steps.append((clue, free, need > 0))
        if not steps:
            ending = _broken_total(position, supposed) if uses_total else None
            return None if ending is None else [*story, ending]
        clue, free, are_traps = steps[0]
        supposed = supposed | dict.fromkeys(free, are_traps)
        outcome = ("a trap" if len(free) == 1 else "traps") if are_traps else "safe"
        story.append(f"{number_at(position, clue)} would make {listed(free)} {outcome}")


def _broken_total(position: Position, supposed: dict[Cell, bool]) -> str | None:
    left, placed = position.traps_left, sum(supposed.values())
    if placed > left:
        return f"that would take {counted(placed, 'trap')} with only {left} left"
    if placed + position.count(HIDDEN + FLAG) - len(supposed) < left:
        return f"too few cells would remain for the {counted(left, 'trap')} left"
    return None
