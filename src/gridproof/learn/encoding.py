"""The contract between a game and the learning kit. It is private, so that it can grow.

A game's encoding is `ENCODING` in `learn/<game>/encoding.py`. It works on the game's own readable
rules. The game's faster paths, `Samples` and `Native`, are tested against it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from numpy.typing import NDArray

from gridproof.core.errors import SettingsError, quoted
from gridproof.core.game import AnyGame, Puzzle
from gridproof.core.options import read_number

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from gymnasium.spaces import Box

    from gridproof.learn.corpus import Corpus

Array = NDArray[Any]
AnyPuzzle = Puzzle[Any, Any]
Status = Literal["playing", "won", "lost", "truncated"]


class Batch(NamedTuple):
    """Samples, stacked along the first axis."""

    observation: Array
    mask: Array
    """True for every legal action."""
    target: Array
    """True for every right action."""
    row: Array
    """The row of the corpus that each sample comes from, counted from 0."""


class Samples(Protocol):
    """The samples of some rows, in a compact form."""

    counts: Array
    """How many samples each row gives."""

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        """Write sample `steps[i]` of `rows[i]`, turned `turns[i]` times, into a batch of zeros."""


class Native(Protocol):
    """Many games in arrays. It is `NATIVE` in `learn/<game>/native.py`, for games that have one."""

    def __init__(self, levels: Iterable[Any], games: int, side: int) -> None: ...

    def step(self, fresh: Array, actions: Array, observations: Array, masks: Array) -> Array:
        """Start game i on level `fresh[i]`, or play the legal `actions[i]`. Both may be NOTHING.

        Overwrites the observations and the masks, and returns how each game stands.
        """


class Encoding(Protocol):
    """A game as arrays and numbered actions, on a square grid of `side` cells."""

    side: int
    actions: int
    space: Box[Any]
    can_rotate: bool
    window: int
    """How many rows the loader may hold and shuffle at once."""
    closing_action: int | None
    """The action that ends every episode, which a list of actions may therefore leave out."""
    excess_unit: str | None
    """What `excess` counts. None if the game has no such measure."""

    def start(self, level: Any) -> Any: ...

    def status(self, state: Any) -> Status: ...

    def observe(self, state: Any) -> Array: ...

    def mask(self, state: Any) -> Array: ...

    def play(self, state: Any, action: int) -> Any:
        """The state after a legal action."""

    def demonstration(self, puzzle: AnyPuzzle) -> list[int]:
        """A stored solution as actions."""

    def plan(self, state: Any, puzzle: AnyPuzzle) -> list[int]:
        """The expert's next actions: at least one, unless it knows no win."""

    def greedy(self, state: Any) -> int: ...

    def excess(self, puzzle: AnyPuzzle, state: Any) -> int | None:
        """What a win in this state cost beyond the stored solution."""

    def finish(self, level: Any, solution: Sequence[Any]) -> Any:
        """The state that a solution in the game's own moves leads to."""

    def ending(self, state: Any) -> str:
        """A word for how a game ended or stands."""

    def draw(self, state: Any) -> str: ...

    def paint(self, seen: Array) -> Array:
        """An observation as an RGB picture, always of the same size."""

    def samples(self, corpus: Corpus, rows: pa.Table, random: np.random.Generator) -> Samples: ...


class EncodingKind(Protocol):
    """The class of an encoding."""

    usual_side: int
    """The side to use where no board needs more."""
    most_side: int
    sample_columns: tuple[str, ...]
    """The columns that `samples` reads, where the corpus has them."""

    def __call__(self, side: int) -> Encoding: ...

    def side_for_settings(self, settings: Any) -> int:
        """A side that holds every level of these settings."""

    def side_for_rows(self, corpus: Corpus, rows: pa.Table) -> int:
        """A side that holds the `level` of every row."""

    def caveat(self, corpus: Corpus) -> str | None:
        """A warning for someone who is about to train on this corpus."""


def kind_of(game: AnyGame) -> EncodingKind:
    kind: EncodingKind = import_module(f"gridproof.learn.{game.name}.encoding").ENCODING
    return kind


def encoding_for(game: AnyGame, needed: int, side: object = None) -> Encoding:
    """The encoding at the side that the user asks for, or else at the usual one if boards fit."""
    kind = kind_of(game)
    if side is None:
        return kind(max(needed, kind.usual_side))
    chosen = read_number("side", side, 1, kind.most_side)
    if chosen < needed:
        raise SettingsError(f"side {quoted(side)} is too small: these boards need {needed}")
    return kind(chosen)


def environment_id(game: str) -> str:
    return f"gridproof/{game.capitalize()}-v0"
