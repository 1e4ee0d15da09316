"""Many games as the rows of one array: the optional part `native`, on which environments run.

A row holds all of a game, its level included, and starts with its STATUS. So copying rows copies
games. Rows may be padded with zeros to any width. The default plays by the encoding and the
readable rules, with a state in each row. A game's own has kernels and rows of numbers instead, and
is tested against the default.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import AnyPuzzle, Array, Encoding
from gridproof.core.kernels.constants import CUT_OFF, LOST, MASKED, NOTHING, PLAYING, STATUS, WON

_LEVEL, _STATE, _STEPS, _COLUMNS = range(1, 5)
_STATUSES = {"playing": PLAYING, "won": WON, "lost": LOST, "truncated": CUT_OFF}


class RowReader(Protocol):
    """Reads the rows of a corpus with the game's own reader, and names the row in any error."""

    name: str

    def levels(self, rows: pa.Table) -> Iterator[Any]: ...

    def place(self, row: dict[str, Any]) -> str: ...

    def puzzle(self, row: dict[str, Any]) -> AnyPuzzle: ...


class Native:
    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding

    def start(self, levels: Iterable[Any]) -> Array:
        """A new game on each level. All of them fit the encoding's side."""
        rows = []
        for level in levels:
            rows.append(row := np.zeros(_COLUMNS, object))
            row[_LEVEL], row[_STATE] = level, self.encoding.start(level)
            row[STATUS] = _STATUSES[self.encoding.status(row[_STATE])]
        return np.stack(rows)

    def read(self, corpus: RowReader, rows: pa.Table) -> Array:
        """A new game on the level of each row."""
        return self.start(map(self.encoding.fitting, corpus.levels(rows)))

    def step(self, games: Array, actions: Array, observations: Array, masks: Array) -> None:
        """Play an action, or NOTHING, in each game that is not over. Then show every game.

        The observations are flat, and the masks are bytes. Both are overwritten.
        """
        encoding = self.encoding
        for number, (game, action) in enumerate(zip(games, actions.tolist(), strict=True)):
            if game[STATUS] == PLAYING and action != NOTHING:
                game[STATUS] = self._play(game, action)
            observations[number] = encoding.observe(game[_STATE]).ravel()
            masks[number] = encoding.mask(game[_STATE])

    def redeal(self, games: Array, random: np.random.Generator) -> None:
        """In each game that is not over, deal anew whatever the player has not seen."""
        for game in games:
            if game[STATUS] == PLAYING:
                game[_STATE] = self.encoding.redeal(game[_STATE], random)

    def state_of(self, game: Array) -> Any:
        """A row as a state of the readable rules, as far as it takes to draw it and to advise."""
        return game[_STATE]

    # Advice, for games that are not over. NOTHING, or no mark, says that the expert has none.

    def expert(self, games: Array) -> Array:
        plans = (self.encoding.plan(self.state_of(game), game[_LEVEL]) for game in games)
        return np.array([plan[0] if plan else NOTHING for plan in plans], np.int64)

    def targets(self, games: Array) -> Array:
        """A row of booleans for each game, which marks every right action."""
        targets = np.zeros((len(games), self.encoding.actions), bool)
        for target, game in zip(targets, games, strict=True):
            right = self.encoding.targets(self.state_of(game))
            if right is None:
                right = [action for action in self.expert(game[None]) if action != NOTHING]
            target[right] = True
        return targets

    def values(self, games: Array) -> Array:
        """How many more actions the expert takes to win."""
        lines = map(self.line, games)
        return np.array([len(line) if wins else NOTHING for line, wins in lines], np.int64)

    def line(self, game: Array) -> tuple[list[int], bool]:
        """The expert's actions from here on, and whether they win."""
        return self.encoding.line(self.state_of(game), game[_LEVEL])

    def _play(self, game: Array, action: int) -> int:
        encoding = self.encoding
        if not encoding.mask(game[_STATE])[action]:
            return MASKED
        game[_STATE], game[_STEPS] = encoding.play(game[_STATE], action), game[_STEPS] + 1
        status = _STATUSES[encoding.status(game[_STATE])]
        return CUT_OFF if status == PLAYING and game[_STEPS] == encoding.most_steps else status
