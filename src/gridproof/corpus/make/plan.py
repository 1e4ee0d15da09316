"""What a run is to make. Everything that decides a corpus's rows is here, and nothing else is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gridproof.contracts.game import Game
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, counted, quoted
from gridproof.core.options import (
    Options,
    Preset,
    flag,
    read_choice,
    read_number,
    read_whole_numbers,
)
from gridproof.games import game_named

MAX_SHARDS = 100_000


class Shard(NamedTuple):
    """The blocks whose number leaves `number` when divided by `total`."""

    number: int = 0
    total: int = 1

    @staticmethod
    def parse(text: str) -> Shard:
        numbers = read_whole_numbers(text, "/")
        if numbers is None or len(numbers) != 2 or not numbers[0] < numbers[1] <= MAX_SHARDS:
            raise SettingsError(
                f"--shard takes I/N, with I from 0 to N-1 and N up to {MAX_SHARDS:,}, "
                f"not {quoted(text)}"
            )
        return Shard(*numbers)

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"


@dataclass(frozen=True)
class Plan:
    game: Game
    settings: Any
    count: int
    start_seed: int
    balance_by: str | None
    block_size: int
    patience: int

    @staticmethod
    def make(
        game: Game,
        settings: Any,
        count: object,
        start_seed: object = 0,
        balance_by: str | None = None,
        patience: object = None,
    ) -> Plan:
        first = read_number("start_seed", start_seed, 0, MAX_SEED)
        rows = read_number("count", count, 1, MAX_SEED + 1)
        if first + rows > MAX_SEED + 1:
            raise SettingsError(
                f"seeds never wrap, and --start-seed {first} leaves only "
                f"{counted(MAX_SEED + 1 - first, 'seed')} for {counted(rows, 'row')}"
            )
        pace = game.rows.pace(settings)
        # A short run gets smaller blocks, or it would do little but wait for rows it never uses.
        quarter = rows * pace.seeds_per_row // 4
        block_size = max(1, pace.block_size // 16, min(pace.block_size, quarter))
        wait = pace.patience if patience is None else read_number("patience", patience, 1, MAX_SEED)
        column = None if balance_by is None else _balanced_column(game, settings, balance_by)
        return Plan(game, settings, rows, first, column, block_size, wait)

    @staticmethod
    def from_document(document: Document) -> Plan:
        """The plan again, provided that this release would give its seeds the same outcomes."""
        game = game_named(document["game"]).maker(document["settings"])
        plan = Plan(
            game,
            game.source.settings(document["settings"]),
            *(document[key] for key in ("count", "start_seed", "balance_by")),
            *(document[key] for key in ("block_size", "patience")),
        )
        if difference := first_difference(document, plan.to_document()):
            raise SettingsError(f"made by another version of Gridproof, with {difference}")
        return plan

    def __reduce__(self) -> tuple[Any, ...]:
        """A plan travels to a worker process as its document, since a game cannot be pickled."""
        return Plan.from_document, (self.to_document(),)

    def recipe(self) -> Document:
        """The part of the plan that decides which rows come out."""
        return {
            "game": self.game.name,
            "settings": self.game.source.describe(self.settings),
            "versions": self.game.source.versions(self.settings)._asdict(),
            "count": self.count,
            "start_seed": self.start_seed,
            "balance_by": self.balance_by,
        }

    def to_document(self) -> Document:
        return self.recipe() | {"block_size": self.block_size, "patience": self.patience}

    def blocks(self, shard: Shard) -> range:
        total = -(-(MAX_SEED + 1 - self.start_seed) // self.block_size)
        return range(shard.number, total, shard.total)

    def seeds(self, block: int) -> range:
        first = self.start_seed + block * self.block_size
        return range(first, min(first + self.block_size, MAX_SEED + 1))

    def rows_of(self, shard: Shard) -> int:
        return -(-self.count // shard.total)

    def quotas(self, rows: int) -> dict[Any, int]:
        """Rows wanted for each value of the balanced column, or under None for all."""
        values = [None] if self.balance_by is None else self.reachable()
        share, spare = divmod(rows, len(values))
        return {value: share + (place < spare) for place, value in enumerate(values)}

    def groups(self, rows: Any) -> list[Any]:
        """The quota of each row of a table. A fraction counts under its whole part."""
        if self.balance_by is None:
            return [None] * len(rows)
        values = rows[self.balance_by].to_pylist()
        return [int(value) if isinstance(value, float) else value for value in values]

    def reachable(self) -> list[Any]:
        column = self.balance_by or self.game.rows.label_column
        return list(self.game.rows.reachable(self.settings, column) or ())


def resolve_settings(
    game: Game, options: Options, preset: str | None = None, defaults: Options | None = None
) -> Any:
    """Settings from the user's options, over those of a preset, over `defaults`."""
    layers = [defaults] if defaults else []
    if preset is not None:
        layers.append(_preset_named(game, preset).options)
    return game.source.settings(*layers, options)


def resolve_balance(
    game: Game, column: str | Literal[False] | None, preset: str | None
) -> str | None:
    """The column to balance: the user's, or else the preset's. False turns that off."""
    if column is False:
        return None
    return _preset_named(game, preset).balance_by if column is None and preset else column


def _preset_named(game: Game, name: str) -> Preset:
    return game.source.presets[read_choice("preset", name, list(game.source.presets))]


def first_difference(theirs: Document, ours: Document) -> str | None:
    """The first way in which two plans or recipes disagree, in words."""
    for key in [key for key in ours if key in theirs and key != "patience"]:
        if theirs[key] == ours[key]:
            continue
        if key not in ("settings", "versions"):
            return f"{key.replace('_', ' ')} {theirs[key]}, not {ours[key]}"
        for name, value in ours[key].items():
            if theirs[key].get(name) != value:
                what = flag(name) if key == "settings" else f"{name} version"
                return f"{what} {theirs[key].get(name)}, not {value}"
    return None


def _balanced_column(game: Game, settings: Any, name: str) -> str:
    column = str(name).strip().lower()
    column = game.rows.label_column if column == "label" else column
    names = [other.name for other in game.columns(settings)]
    if column not in names or not game.rows.reachable(settings, column):
        usable = [other for other in names if game.rows.reachable(settings, other)]
        raise SettingsError(
            f"with these settings --balance-by takes {', '.join(usable) or 'no column'}, "
            f"not {quoted(name)}"
        )
    return column
