"""What the player is shown, and advised."""

from gridproof.core.documents import Document
from gridproof.core.puzzle import Hint
from gridproof.rockets.formats.document import write, write_directed
from gridproof.rockets.play import Move, State
from gridproof.rockets.solve.solver import BFSSolver

HINT_TIMEOUT_MS = 1_000


def view(state: State) -> Document:
    run = state.result
    return {
        "status": state.status,
        "level": write(state.level),
        "placed": write_directed(state.arrows),
        "arrows_left": state.arrows_left,
        "stock_left": state.stock_left._asdict(),
        "result": run
        and {name: getattr(run, name) for name in ("outcome", "ending", "tick", "reason")},
    }


def hint(state: State) -> Hint[Move]:
    if state.result is not None:
        return Hint(None, "The level is over.")
    return BFSSolver(state.level.budget, HINT_TIMEOUT_MS).hint(state.level, state.arrows)
