"""What a single environment and a batch share: a pool, some games in play, and their state."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.contracts.shown import shown_space
from gridproof.core.calls import expect
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import LevelError, SettingsError, counted, quoted
from gridproof.core.kernels.constants import NOTHING, PLAYING, STATUS
from gridproof.core.options import read_choice, read_number
from gridproof.core.puzzle import Puzzle
from gridproof.core.random import Random
from gridproof.corpus.read.sources import Given
from gridproof.learn.envs.pool import Pool, make_pool
from gridproof.learn.envs.state import States

Info = dict[str, Any]
RENDER_MODES = ["ansi", "rgb_array"]


class Games:
    """A win pays 1 and everything else 0. A masked action ends the episode and changes nothing."""

    np_random: np.random.Generator
    render_mode: str | None
    _make_pool: Callable[..., Pool] = staticmethod(make_pool)

    def _open(self, count: int, render_mode: str | None, game: str, levels: Info) -> None:
        if render_mode is not None:
            self.render_mode = read_choice("render_mode", render_mode, RENDER_MODES)
        self._pool: Pool = self._make_pool(game, **levels)
        self._native, self._encoding = self._pool.native, self._pool.encoding
        self.side, self._space = self._encoding.side, shown_space(self._encoding)
        self._rows: Array | None = None
        self._indices, self._steps = np.full(count, NOTHING), np.zeros(count, np.int64)
        self._streams = np.zeros((count, 1), np.uint64)

    @property
    def pool_size(self) -> int:
        return self._pool.size

    def set_pool(self, corpus: Given = None, **levels: Any) -> None:
        """Draw later levels from another pool, which `make`'s keywords choose. Games play on."""
        if levels.setdefault("side", self.side) != self.side:
            raise SettingsError(f"side: stays {self.side}, since the spaces cannot change")
        self._pool = make_pool(self._pool.game.name, corpus, **levels)

    def get_state(self) -> States:
        arrays = self._games, self._indices, self._steps, self._streams
        return States(self._pool.game.name, self.side, *(array.copy() for array in arrays))

    def set_state(self, state: States, *, exact: bool = False) -> None:
        """Go on from these games. What a player has not seen is dealt anew, unless `exact`."""
        if not isinstance(state, States):
            raise SettingsError(
                f"expected what get_state() or clone_state() returned, not {quoted(state)}"
            )
        mine = len(self._steps), self._pool.game.name, self.side
        if (theirs := (len(state), state.game, state.side)) != mine:
            wanted, found = (
                f"{counted(n, 'game')} of {game} at side {side}" for n, game, side in (mine, theirs)
            )
            raise SettingsError(f"expected the state of {wanted}, not of {found}")
        games = state.games.copy()
        if not exact:
            self._native.redeal(games, self.np_random)
        self._rows, self._indices = games, state.indices.copy()
        self._steps, self._streams = state.steps.copy(), state.streams.copy()

    @property
    def _games(self) -> Array:
        if self._rows is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._rows

    def _play(self, actions: Array) -> tuple[Array, Array]:
        """The observations and masks that follow. The caller fills the masks of finished games."""
        count, space = len(actions), self._space
        observations = np.empty((count, *space.shape), space.dtype)
        masks = np.empty((count, self._encoding.actions), np.uint8)
        self._native.step(self._games, actions, observations.reshape(count, -1), masks)
        return observations, masks

    def _look(self) -> tuple[Array, Array]:
        """A finished game ignores every action alike. An empty mask would break a softmax."""
        observations, masks = self._play(np.full(len(self._steps), NOTHING))
        masks[self._games[:, STATUS] != PLAYING] = 1
        return observations, masks

    def _advice(self, name: str) -> Sequence[Any]:
        """For each game, its `action_masks`, `targets`, `expert` or `value`."""
        if name == "action_masks":
            return tuple(self._look()[1].view(bool))
        games, native = self._games, self._native
        is_playing = games[:, STATUS] == PLAYING
        if name == "targets":
            targets = np.zeros((len(games), self._encoding.actions), bool)
            targets[is_playing] = native.targets(games[is_playing])
            return tuple(targets)
        numbers = np.full(len(games), NOTHING)
        numbers[is_playing] = (native.expert if name == "expert" else native.values)(
            games[is_playing]
        )
        return tuple(None if number == NOTHING else number for number in numbers.tolist())

    def _pictures(self) -> Sequence[Any]:
        encoding = self._encoding
        if self.render_mode == "ansi":
            return [encoding.draw(self._native.state_of(game)) for game in self._games]
        return [encoding.paint(seen.reshape(encoding.space.shape)) for seen in self._look()[0]]

    def _read_options(
        self, options: Info | None, *others: str
    ) -> tuple[Array | None, Array | None]:
        """For each game, the number of the level that is asked for, or else a new game on it."""
        expect("options", options := {} if options is None else options, Mapping, "a dict")
        known = "index", "level", *others
        if unknown := [name for name in options if name not in known]:
            raise SettingsError(
                f"options: reset takes {', '.join(known)}, not {quoted(unknown[0])}"
            )
        index, level = options.get("index"), options.get("level")
        if index is not None and level is not None:
            raise SettingsError("options: give `index` or `level`, not both")
        if level is not None:
            games = self._native.start(map(self._read_level, self._each("level", level)))
            if (games[:, STATUS] != PLAYING).any():
                raise LevelError("level: is over before the first move")
            return None, games
        self._check_pool()
        if index is None:
            return None, None
        last = self.pool_size - 1
        return np.array(
            [read_number("index", one, 0, last) for one in self._each("index", index)]
        ), None

    def _check_pool(self) -> None:
        if not self.pool_size:
            raise SettingsError(
                'this environment has no pool; give `corpus`, or reset(options={"level": level})'
            )

    def _each(self, name: str, given: Any) -> list[Any]:
        count = len(self._steps)
        is_list = type(given) in (list, tuple, range) or getattr(given, "ndim", 0) > 0
        each = list(given) if is_list else [given] * count
        if len(each) != count:
            raise SettingsError(f"{name}: expected one, or a list of {count}")
        return each

    def _read_level(self, given: Any) -> Any:
        game = self._pool.game
        given = game.rules.read(given) if isinstance(given, dict) else given
        level = given.level if isinstance(given, Puzzle) else given
        if not isinstance(level, game.kinds[:1]):
            raise SettingsError(f"level: expected a level of {game.name}, not {quoted(given)}")
        return self._encoding.fitting(level)


def level_stream(random: np.random.Generator) -> int:
    """The state of the numbers that choose an environment's levels."""
    return Random(int(random.integers(MAX_SEED + 1))).state
