"""Minesweeper logic by a SAT solver. It shares no code with the package, and reads only text."""

from itertools import product

from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22


def cells_of(rows, marks):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks}


def around(cell):
    return {(cell[0] + dx, cell[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2)} - {cell}


def forced(hidden, numbers, total):
    """The hidden cells that must be safe and must be traps, or None if nothing fits."""
    names = {cell: index + 1 for index, cell in enumerate(sorted(hidden))}
    sums = [(around(cell) & hidden, number) for cell, number in numbers.items()]
    top = len(names)
    with Minisat22() as solver:
        for cells, number in sums if total is None else [*sums, (hidden, total)]:
            if not 0 <= number <= len(cells):
                return None
            if cells:
                literals = [names[cell] for cell in cells]
                formula = CardEnc.equals(literals, number, top, encoding=EncType.seqcounter)
                top = max(top, formula.nv)
                solver.append_formula(formula.clauses)
        if not solver.solve():
            return None
        possible = set(solver.get_model())
        for name in names.values():
            for literal in (name, -name):
                if literal not in possible and solver.solve([literal]):
                    possible |= set(solver.get_model())
                    possible.add(literal)
    safe = {cell for cell in hidden if names[cell] not in possible}
    return safe, {cell for cell in hidden if -names[cell] not in possible}


def forced_in_view(view, total):
    known = cells_of(view, "*")
    numbers = {
        (x, y): int(view[y][x]) - len(around((x, y)) & known)
        for x, y in cells_of(view, "012345678")
    }
    return forced(cells_of(view, "?F"), numbers, None if total is None else total - len(known))


def needs_no_guess(rows):
    traps, ground = cells_of(rows, "*!"), cells_of(rows, "S.$MGD")
    opened = cells_of(rows, "S")
    while opened != ground:
        numbers = {cell: len(around(cell) & traps) for cell in opened}
        flooded = {near for cell in opened if not numbers[cell] for near in around(cell) & ground}
        safe = flooded - opened or forced((ground | traps) - opened, numbers, len(traps))[0]
        if not safe:
            return False
        opened |= safe
    return True


def on_foot(rows):
    """The cells that can be walked to from the start, without crossing the exit."""
    reached = edge = cells_of(rows, "S")
    while edge:
        steps = {
            (x + dx, y + dy)
            for x, y in edge - cells_of(rows, "E")
            for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
        edge = steps & cells_of(rows, ".$MGDE") - reached
        reached = reached | edge
    return reached
