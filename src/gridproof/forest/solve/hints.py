"""Hints in two steps, from nothing but what the player sees.

No flag is trusted. A flag that the numbers prove right counts as a known trap, so that a hint can
build on the player's work; one that they prove wrong is pointed out before anything else.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from gridproof.core.documents import Document
from gridproof.core.grid import Cell
from gridproof.forest.formats.documents import read_position, write_move
from gridproof.forest.moves import Action, Move
from gridproof.forest.position import DIGITS, FLAG, KNOWN_TRAP, Position, view
from gridproof.forest.rules import State
from gridproof.forest.solve import wording
from gridproof.forest.solve.analysis import Analysis, GroundsFinder, analyse
from gridproof.forest.solve.wording import Grounds

HintKind = Literal["safe", "trap", "wrong_flag", "travel", "stuck", "gave_up", "done"]
_MAX_CANDIDATES = 12


@dataclass(frozen=True)
class Hint:
    """Show `pointer` and light up `clues` first; then show `explanation` and the move's cell."""

    kind: HintKind
    move: Move | None
    pointer: str
    explanation: str
    clues: tuple[Cell, ...] = ()
    uses_total: bool = False
    tier: int = 0

    @property
    def text(self) -> str:
        """The explanation, by the name that every game's hint has for it."""
        return self.explanation


def hint(seen: State | Position | Mapping[str, Any]) -> Hint:
    """The next step in a position. In a player's view it also leads to the room and the exit."""
    if isinstance(seen, State):
        return hint(view(seen))
    if isinstance(seen, Position):
        return _plain("done", "Every safe cell is open.") if seen.is_cleared else _deduction(seen)
    if (status := seen.get("status", "playing")) != "playing":
        return _plain("done", f"The level is {'lost' if status == 'lost' else 'won'}.")
    advice = hint(read_position(seen))
    if advice.move is not None:
        return advice
    if seen.get("in_room"):
        return _plain("travel", f"{advice.pointer} Go back to the forest.", Action.LEAVE)
    if seen.get("door_found") and _is_worth_a_visit(seen.get("room_seen")):
        return _plain("travel", "A hidden room waits behind the door.", Action.ENTER)
    if seen.get("exit_unlocked"):
        return _plain("travel", "The way to the exit is open. Take it.", Action.EXIT)
    return advice


def write_hint(advice: Hint) -> Document:
    move = advice.move
    return vars(advice) | {
        "move": move and write_move(move),
        "cell": move and move.cell and list(move.cell),
        "clues": [list(clue) for clue in advice.clues],
    }


def line_of_thought(position: Position, limit: int = 8) -> list[Hint]:
    """The hints that lead to the next safe cell, as a player who follows them would get them."""
    hints = [hint(position)]
    while hints[-1].kind == "trap" and len(hints) < limit:
        flagged = [advice.move.cell for advice in hints if advice.move and advice.move.cell]
        hints.append(hint(position.marking(flagged, FLAG)))
    return hints


def _is_worth_a_visit(room: Mapping[str, Any] | None) -> bool:
    return room is None or hint(read_position(room)).move is not None


def _plain(kind: HintKind, text: str, action: Action | None = None) -> Hint:
    return Hint(kind, None if action is None else Move(action), text, text)


def _deduction(position: Position) -> Hint:
    analysis, flags = analyse(position), set(position.find(FLAG))
    if proved := flags.intersection(analysis.traps):
        position = position.marking(proved, KNOWN_TRAP)
        analysis = analyse(position)
    if wrong := [cell for cell in analysis.safe if cell in flags]:
        advice = _simplest(position, wrong, ())
        assert advice.move is not None
        return replace(
            advice,
            kind="wrong_flag",
            move=Move(Action.UNFLAG, advice.move.cell),
            pointer=f"One of your flags is wrong. {advice.pointer}",
            explanation=f"Your flag is wrong, because {advice.explanation}",
        )
    if analysis.steps:
        step = _first_step(position, analysis.steps)
        assert step.cell is not None
        return _explained(position, step.cell, step.action is Action.FLAG, Grounds(step.clues))
    if analysis.safe or analysis.traps:
        return _simplest(position, analysis.safe, analysis.traps)
    return _no_deduction(analysis)


def _first_step(position: Position, steps: Sequence[Move]) -> Move:
    """The first step on the easiest and then shortest way to a safe cell."""
    ways: dict[Cell | None, set[int]] = {}
    for index, step in enumerate(steps):
        leans_on = {near for clue in step.clues for near in position.around(clue)}
        # The steps of one deduction do not lean on each other.
        earlier = [ways[near] for near in leans_on if near in ways]
        ways[step.cell] = {index}.union(
            *(way for way in earlier if steps[max(way)].clues != step.clues),
            *(way - {max(way)} for way in earlier if steps[max(way)].clues == step.clues),
        )
    goals = [ways[step.cell] for step in steps if step.action is Action.DIG] or [{0}]
    best = min(goals, key=lambda way: (max(steps[index].tier for index in way), len(way)))
    return steps[min(best)]


def _simplest(position: Position, safe: Sequence[Cell], traps: Sequence[Cell]) -> Hint:
    """The forced cell that takes the fewest clues, a safe one if it can be."""
    finder = GroundsFinder(position)
    options: list[tuple[Grounds, Cell, bool]] = []
    for cells, is_trap in ((safe, False), (traps, True)):
        inner = [cell for cell in cells if not position.around(cell, DIGITS)]
        # Cells that no number touches are all alike, so one stands for the rest.
        for cell in [*inner[:1], *sorted(set(cells).difference(inner))][:_MAX_CANDIDATES]:
            if not options or finder.budget > 0:
                options.append((finder.forcing(cell, is_trap), cell, is_trap))
    grounds, cell, is_trap = min(options, key=lambda option: option[0].size)
    return _explained(position, cell, is_trap, grounds)


def _explained(position: Position, cell: Cell, is_trap: bool, grounds: Grounds) -> Hint:
    clues, uses_total = grounds.clues, grounds.uses_total
    return Hint(
        kind="trap" if is_trap else "safe",
        move=Move(Action.FLAG if is_trap else Action.DIG, cell),
        pointer=wording.pointer(position, clues, uses_total),
        explanation=wording.reason(position, cell, is_trap, grounds),
        clues=clues,
        uses_total=uses_total,
        tier=3 if uses_total else min(len(clues), 3),
    )


def _no_deduction(analysis: Analysis) -> Hint:
    if analysis.status == "gave_up":
        return _plain("gave_up", "This position is too tangled to work out within the budget.")
    if analysis.probability is None:
        return _plain("stuck", "Nothing more can be deduced without the total of traps.")
    chance, cell = min(
        (chance, Cell(x, y))
        for y, row in enumerate(analysis.probability)
        for x, chance in enumerate(row)
        if chance is not None
    )
    text = "Nothing more can be deduced here."
    odds = f"The least risky cell is {cell}, with a {chance:.0%} chance of a trap."
    return Hint("stuck", None, text, f"{text} {odds}")
