"""A game is its parts. Shared code asks for the part that it needs."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar

from gridproof.contracts.columns import Column
from gridproof.contracts.rows import Rows
from gridproof.contracts.rules import Rules
from gridproof.contracts.source import Source
from gridproof.contracts.upgrades import Upgrades
from gridproof.core.errors import GridproofError

if TYPE_CHECKING:
    from gridproof.contracts.critic import Critic
    from gridproof.contracts.encoding import Encoding
    from gridproof.contracts.maps import Maps
    from gridproof.contracts.native import Native
    from gridproof.contracts.packing import Packing
    from gridproof.contracts.playable import Playable
    from gridproof.contracts.samples import Samples
    from gridproof.contracts.tracks import Track
    from gridproof.contracts.words import Words


T_co = TypeVar("T_co", covariant=True)


class Part(Protocol[T_co]):
    def __call__(self) -> T_co: ...


@dataclass(frozen=True)
class _Missing:
    """Stands in for a part that a game lacks. It is false, and says what is lost when called."""

    use: str
    lack: str = ""

    def __bool__(self) -> bool:
        return False

    def __call__(self) -> NoReturn:
        raise GridproofError(self.lack)


def _plain_packing() -> Packing:
    from gridproof.contracts.packing import Packing

    return Packing()


def _replayed_samples() -> type[Samples]:
    from gridproof.contracts.samples import Samples

    return Samples


@dataclass(frozen=True, eq=False)
class Game:
    """Making one must load neither Numba, NumPy, PyArrow nor Pydantic.

    So each optional part is a function that imports the part and returns it. `if game.maps` asks
    whether the game has that part, and `game.maps()` loads it.
    """

    name: str
    about: str
    rules: Rules[Any, Any, Any]
    source: Source[Any]
    rows: Rows
    kinds: tuple[type, ...] = ()
    """The classes of its levels and of its states, by which a value in memory finds its game."""
    upgrades: Upgrades = Upgrades()  # noqa: RUF009 (it holds no state)
    packing: Part[Packing] = _plain_packing
    encoding: Part[type[Encoding]] = _Missing("used for learning")
    samples: Part[type[Samples]] = _replayed_samples
    native: Part[type[Native]] = _Missing("stepped in batches")
    playable: Part[Playable[Any]] = _Missing("played in the browser")
    designer: Part[Game] = _Missing("designed")
    critic: Part[Critic] = _Missing("reviewed")
    maps: Part[Maps] = _Missing("exported to Tiled")
    tracks: Part[Sequence[Track]] = _Missing("benchmarked")
    words: Part[Words] = _Missing("made into tasks")

    def __post_init__(self) -> None:
        for part in fields(self):
            if isinstance(given := getattr(self, part.name), _Missing):
                lack = f"{self.name} cannot be {given.use}: it has no {part.name} part"
                vars(self)[part.name] = _Missing(given.use, lack)

    def columns(self, settings: Any) -> tuple[Column, ...]:
        """The game's own columns, and the `id` that shared code adds to them."""
        return (*self.rows.columns(settings), Column("id", "text"))

    def maker(self, keys: Container[str]) -> Game:
        """This game or its designer: the one that made a row, or settings, with these keys."""
        return self.designer() if "designer" in keys else self
