"""Deductions put into sentences that a person can check against the board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gridproof.core.errors import counted
from gridproof.core.grid import Cell
from gridproof.forest.position import FLAG, KNOWN_TRAP, Position
from gridproof.forest.solve.sharing import Sharing, sharings
from gridproof.forest.solve.supposing import Argument, Broken, Miscount, Supposer


@dataclass(frozen=True)
class Grounds:
    """The numbers that force something, by themselves or with the total of traps."""

    clues: tuple[Cell, ...]
    uses_total: bool = False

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
    """Words that name a cell and say why the clues force it."""
    clues = grounds.clues
    if grounds.uses_total:
        why = _by_total(position, cell, is_trap, clues)
    elif len(clues) == 1:
        why = _by_one(position, is_trap, clues[0])
    else:
        why = _by_sharing(position, cell, is_trap, clues)
    why = why or _by_supposing(position, cell, is_trap, grounds)
    doubt = _unproved(position) if grounds.uses_total else ""
    return f"{cell} is {'a trap' if is_trap else 'safe'}: {why}.{doubt}"


def _unproved(position: Position) -> str:
    """A game's counter takes every flag for a trap, and a hint only those that are proved."""
    if not (flags := position.count(FLAG)):
        return ""
    left = position.traps_left
    unproved = counted(flags, "flag is", "flags are")
    return f" That is {left} left and not {left - flags}, as {unproved} not proved."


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
    if argument := Supposer(position, clues, uses_total).refute({cell: not is_trap}):
        return f"{opening}, {_told(position, argument)}"
    traps = f"the {counted(position.traps_left, 'trap')} left" if uses_total else "traps"
    return f"{opening}, no placing of {traps} would satisfy {_numbers(position, clues, limit=8)}"


def _told(position: Position, argument: Argument, cases: str = "") -> str:
    steps, ending = [], argument.ending
    for clue, cells, are_traps in argument.steps:
        outcome = ("a trap" if len(cells) == 1 else "traps") if are_traps else "safe"
        steps.append(f"{number_at(position, clue)} would make {listed(cells, 8)} {outcome}")
    told = ", then ".join(steps) + ", and " * bool(steps)
    if isinstance(ending, Broken):
        amount = "many" if ending.has_too_many else "few"
        return f"{told}{number_at(position, ending.clue)} would have too {amount} traps"
    if isinstance(ending, Miscount):
        return told + _miscounted(position, ending)
    trap, safe = (f"{cases}{ending.cell} {content}" for content in ("a trap", "safe"))
    return (
        f"{told}{ending.cell} could be neither a trap nor safe. "
        f"With {trap}, {_told(position, ending.if_trap, f'{trap} and ')}. "
        f"With {safe}, {_told(position, ending.if_safe, f'{safe} and ')}"
    )


def _miscounted(position: Position, count: Miscount) -> str:
    placed, needs, room = count
    parts = [f"{len(placed)} at {listed(placed, 12)}"] if placed else []
    more = " more" * bool(placed)
    parts += [f"{need}{more} for {number_at(position, clue)}" for clue, need in needs.items()]
    total, left = len(placed) + sum(needs.values()), position.traps_left
    if room is None:
        return (
            f"that would take {counted(total, 'trap')} with only {left} left ({'; '.join(parts)})"
        )
    parts += [f"{room} in the other hidden cells"] * bool(room or not parts)
    return f"only {total + room} of the {counted(left, 'trap')} left would fit ({'; '.join(parts)})"
