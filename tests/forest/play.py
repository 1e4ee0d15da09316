"""Short ways to set up and play a board in a test."""

from gridproof import forest
from gridproof.forest import Move, campaign


def level(drawing):
    """A level from rows set apart by spaces, with `room:` before those of its room."""
    return forest.parse("\n".join(drawing.split()))


def position(drawing, traps):
    return forest.Position(drawing.split(), traps)


def move(text):
    action, *cell = text.split()
    return Move(action, tuple(map(int, cell)) or None)


def play(state, *moves):
    """The state or run after moves like `"dig 2 3"`, and the events of the last one."""
    apply = campaign.apply if isinstance(state, campaign.Run) else forest.apply
    events = []
    for text in moves:
        state, events = apply(state, move(text))
    return state, events


def seen(state):
    return " ".join(forest.view(state)["view"])


def kinds(events):
    return [event.kind for event in events]


def win(run):
    """Clear the run's level by the solver's chain, from its start."""
    events = []
    for step in forest.Solver().solve(run.state.level).solution:
        run, events = campaign.apply(run, step)
    return run, events
