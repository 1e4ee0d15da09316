"""Proving a campaign's levels, and what a maker may want to know about their order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from gridproof.campaign.read import Campaign, Stop
from gridproof.core.errors import IllegalMoveError, quoted
from gridproof.core.solving import DEFAULT_TIMEOUT_MS

STEEP = 2


class Proof(NamedTuple):
    stop: Stop
    fault: str | None
    difficulty: float | None


class Verdict(NamedTuple):
    proofs: list[Proof]
    remarks: list[str]
    """None of these is a fault."""


def verify_campaign(
    campaign: Campaign, progress: Callable[[int, int | None], None] = lambda done, total: None
) -> Verdict:
    proofs = []
    for stop in campaign.stops:
        proofs.append(prove(campaign, stop))
        progress(stop.number, len(campaign.stops))
    return Verdict(proofs, [*_repeated_names(campaign), *_copies(campaign), *_jumps(proofs)])


def prove(campaign: Campaign, stop: Stop) -> Proof:
    game, level, solution = campaign.game, stop.puzzle.level, stop.puzzle.solution
    solved = game.source.solve(level, DEFAULT_TIMEOUT_MS)
    if solved.ok:
        return Proof(stop, None, game.playable().campaigning.difficulty(level, solved))
    if solved.fields["status"] != "gave_up":
        return Proof(stop, solved.text, None)
    with suppress(IllegalMoveError):
        if solution is not None and game.rules.replay(level, solution).ok:
            return Proof(stop, None, None)
    return Proof(stop, "not proved: the solver gave up, and its file has no winning solution", None)


def _repeated_names(campaign: Campaign) -> Iterator[str]:
    first: dict[str, Stop] = {}
    for stop in campaign.stops:
        name = normalize("NFKC", stop.name).casefold().strip()
        if name and (other := first.setdefault(name, stop)) is not stop:
            yield f"level {stop.number} has the name of level {other.number}, {quoted(stop.name)}"


def _copies(campaign: Campaign) -> Iterator[str]:
    likeness = campaign.game.playable().campaigning.likeness
    layouts = [(stop, likeness(stop.puzzle.level)) for stop in campaign.stops]
    for place, (stop, layout) in enumerate(layouts):
        for earlier, other in layouts[:place]:
            if stop.id == earlier.id:
                yield f"level {stop.number} is the same as level {earlier.number}"
                break
            if layout.is_near_copy(other):
                yield f"level {stop.number} is a near copy of level {earlier.number}"
                break


def _jumps(proofs: list[Proof]) -> Iterator[str]:
    """A chapter may begin gently and climb again, so a level is held against the hardest so far."""
    hardest = None
    for stop, _, difficulty in proofs:
        if difficulty is None:
            continue
        if hardest is not None and difficulty - hardest >= STEEP:
            yield (
                f"level {stop.number} is a steep jump: its difficulty is {difficulty:.1f}, "
                f"and the hardest before it is {hardest:.1f}"
            )
        hardest = max(difficulty, hardest or 0)
