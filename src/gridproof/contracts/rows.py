"""Rows: how a game's levels go into a corpus, and how `verify` checks them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from gridproof.contracts.columns import (
    COMMON_COLUMNS,
    PLAIN_CSV,
    Block,
    Column,
    Need,
    Row,
    embedded_document,
)
from gridproof.core.documents import Document
from gridproof.core.options import Options
from gridproof.core.puzzle import Puzzle


class Pace(NamedTuple):
    """How to cut up a run. No number changes which rows come first."""

    block_size: int = 256
    """Seeds in a block: about 0.1 to 1 s of work."""
    patience: int = 10_000
    """Fruitless seeds in a row after which a run stops: at most a minute or so of work."""
    seeds_per_row: int = 1
    """A low guess, which keeps a short run of rare rows from being cut into tiny blocks."""


class Unsettled(NamedTuple):
    """A claim that a check could neither prove nor refute. It is counted, and is no fault."""

    reason: str


Finding = str | Unsettled
"""What a check of a row yields. Text is a fault."""


class Rows(Protocol):
    label_column: str = "label"
    csv_columns: tuple[str, ...] = PLAIN_CSV
    keeps_variants: bool = False
    """Whether a corpus may hold several levels with one hash, as where layouts soon run out."""
    releases_gil: bool = False
    """Whether `build_block` spends its time in kernels, so that threads can share the cores."""
    pack_options: Options = MappingProxyType({})
    """What `pack` asks for where neither the user nor a preset says otherwise."""
    difficulty_columns: tuple[str, ...] = ("label", "length")
    """`pack` sorts by these."""
    variety_columns: tuple[str, ...] = ("length",)
    """`pack` avoids repeating the values of these."""

    @abstractmethod
    def build_block(self, settings: Any, first_seed: int, count: int) -> Block:
        """Build, solve and filter a run of seeds. Each seed's outcome depends on it alone."""

    @abstractmethod
    def check_row(self, row: Row, puzzle: Puzzle[Any, Any], settings: Any) -> Iterable[Finding]:
        """Check a row's own columns and its seed, and solve it again to check what it claims.

        The caller replays the solution and checks `hash`, `split` and `length`. Without a manifest
        the settings are None: never guess them, and name what is left out in `unchecked`. Older
        corpora must pass, so never compare `work` or solutions' text.
        """

    def build_needed(self, settings: Any, first_seed: int, count: int, need: Need) -> Block:
        """`build_block`, for a game that can save work where only a part of it is needed."""
        return self.build_block(settings, first_seed, count)

    def rebuild(self, settings: Any, seeds: Sequence[int], need: Need) -> Block | None:
        """The rows of any seeds, with each solution played by rules that share none of its code.

        `verify` then passes most rows that equal these without `check_row`. None if not offered.
        """
        return None

    def unchecked(self, row: Row) -> Iterable[str]:
        """What `check_row` leaves out without a manifest. Each follows "could not check"."""
        return ["that each level comes from its seed"] if "seed" in row else []

    def reprove(self, row: Row, puzzle: Puzzle[Any, Any], settings: Any) -> Iterable[Finding]:
        """For `--minimal`: prove without the solver that nothing shorter or easier wins."""
        return [Unsettled("this game has no second proof of a minimum")]

    def columns(self, settings: Any) -> tuple[Column, ...]:
        """The columns of a Parquet file, in order. With None, all that any settings give."""
        return (*COMMON_COLUMNS, Column("label", "text"))

    def pace(self, settings: Any) -> Pace:
        return Pace()

    def reachable(self, settings: Any, column: str) -> Sequence[Any] | None:
        """The values that a column can take, for `--balance`. None if it cannot be balanced."""
        return None

    def check_csv(self, settings: Any) -> None:
        """Raise SettingsError if `csv_columns` cannot hold what these settings make."""
        return

    def check_origin(self, head: str) -> None:
        """Raise LevelError if a CSV with `csv_columns` that begins so is another program's."""
        return

    def row_document(self, row: Row) -> Document:
        """The level and solution of a row that has only `csv_columns`."""
        return embedded_document(row)
