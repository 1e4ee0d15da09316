"""The contract between a game and everything above it. It is private, so that it can grow.

`tests/test_contract.py` holds every game to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError
from gridproof.core.options import Option, Options, Preset
from gridproof.core.picture import Picture
from gridproof.core.source import Source

SettingsT = TypeVar("SettingsT")
LevelT = TypeVar("LevelT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")

Row = Mapping[str, Any]
"""One row of a corpus, with `json` columns parsed. A file may hold only some of the columns."""


@dataclass(frozen=True)
class Puzzle(Generic[LevelT, MoveT]):
    """A level with the solution that was stored beside it, if any."""

    level: LevelT
    solution: tuple[MoveT, ...] | None = None


@dataclass(frozen=True)
class Report:
    """What `solve`, `replay` or `hint` found."""

    ok: bool
    text: str
    """For people, in a line or a few."""
    fields: Document
    """For `--json`."""


@dataclass(frozen=True)
class Hint(Generic[MoveT]):
    """Advice in a position. There is no move where the game knows no good one."""

    move: MoveT | None
    text: str
    fields: Document = field(default_factory=dict)


class Column(NamedTuple):
    """A column of a corpus. `json` is JSON text, which JSON Lines embeds as a value."""

    name: str
    kind: Literal["int", "float", "bool", "text", "ints", "json"]


COMMON_COLUMNS = (
    Column("seed", "int"),
    Column("hash", "text"),
    Column("split", "text"),
    Column("length", "int"),
    Column("level", "json"),
    Column("solution", "json"),
)
"""In every game's rows. `level` is a document without its solution, `length` counts moves."""

PLAIN_CSV = ("seed", "hash", "split", "label", "level", "solution")
"""The CSV of a game whose specification names no columns of its own."""


class Block(NamedTuple):
    """What a run of seeds gave. Values are lists, NumPy arrays or Arrow arrays."""

    outcomes: Any
    """For every seed: KEPT, UNSOLVABLE, GAVE_UP or FILTERED, from `core.constants`."""
    digests: Any
    """For every kept seed: `Game.digest` of its level."""
    columns: Mapping[str, Any]
    """For every kept seed: all of `Game.columns` but `seed`, `hash` and `split`."""


class Pace(NamedTuple):
    """How to cut up a run. Neither number changes which rows come first."""

    block_size: int
    """Seeds in a block: about 0.1 to 1 s of work."""
    patience: int
    """Fruitless seeds in a row after which a run stops: at most a minute or so of work."""


class Versions(NamedTuple):
    """Each goes up when its results change."""

    builder: int
    rules: int
    solver: int


class Game(Protocol[SettingsT, LevelT, StateT, MoveT]):
    """A game. `games.py` finds it as `GAME` in the `game` module of the game's package.

    Importing that module loads neither Numba, PyArrow nor Pydantic. Settings can be pickled.
    """

    name: str

    # Levels

    def read(self, document: Document) -> Puzzle[LevelT, MoveT]:
        """Check a document in full. Keys that belong to a corpus row are ignored."""

    def write(self, level: LevelT, solution: Sequence[MoveT] | None = None) -> Document: ...

    def convert(self, source: Source) -> list[Document] | None:
        """Read the game's formats other than JSON. None if the source is in none of them."""

    def digest(self, level: LevelT) -> int:
        """64 bits that depend on the layout alone, and not on a symmetry of the game."""

    def size(self, level: LevelT) -> str:
        """The size for a chart: `7x7`, `12 tiles`."""

    def draw(self, level: LevelT, solution: Sequence[MoveT] | None) -> str:
        """A drawing for the terminal."""

    def picture(self, level: LevelT, solution: Sequence[MoveT] | None) -> Picture: ...

    def solve(self, level: LevelT, timeout_ms: int) -> Report:
        """Fields: `status`, `solution` as a document holds it (or None), and the game's own."""

    def replay(self, level: LevelT, solution: Sequence[MoveT], trace: bool = False) -> Report:
        """Play by the readable rules. Fields: `outcome`, `trace` if asked, and the game's own."""

    def advise(self, document: Document) -> Report:
        """A hint for a position, or for the start of a level."""

    def warm_up(self) -> None:
        """Compile or load what `solve` needs, so that it can be timed."""

    # Play

    def start(self, level: LevelT) -> StateT: ...

    def legal_moves(self, state: StateT) -> Sequence[MoveT]:
        """Empty once the level is over."""

    def apply(self, state: StateT, move: MoveT) -> tuple[StateT, Sequence[object]]:
        """The next state and the events on the way. Raises IllegalMoveError."""

    def view(self, state: StateT) -> Document:
        """All that the player sees and nothing else. `status` is `playing`, `won` or `lost`."""

    def hint(self, state: StateT) -> Hint[MoveT]:
        """Advice that depends on nothing hidden."""

    # Corpora

    options: tuple[Option, ...]
    presets: Mapping[str, Preset]
    label_column: str
    labels: tuple[str, ...]
    """Easiest first."""
    csv_columns: tuple[str, ...]
    releases_gil: bool
    """Whether `build_block` spends its time in kernels, so that threads can share the cores."""
    pack_options: Options
    """What `pack` asks for where neither the user nor a preset says otherwise."""
    difficulty_columns: tuple[str, ...]
    """`pack` sorts by these."""
    variety_columns: tuple[str, ...]
    """`pack` avoids repeating the values of these."""

    def settings(self, *layers: Options) -> SettingsT:
        """Settings from options, later layers overriding earlier ones. Raises SettingsError."""

    def describe(self, settings: SettingsT) -> Document:
        """Every setting, defaults too, as options from which `settings` makes the same again."""

    def versions(self, settings: SettingsT) -> Versions: ...

    def pace(self, settings: SettingsT) -> Pace: ...

    def columns(self, settings: SettingsT | None) -> tuple[Column, ...]:
        """The columns of a Parquet file, in order. With None, all that any settings give."""

    def check_csv(self, settings: SettingsT) -> None:
        """Raise SettingsError if `csv_columns` cannot hold what these settings make."""

    def reachable(self, settings: SettingsT, column: str) -> Sequence[Any] | None:
        """The values that a column can take, for `--balance`. None if it cannot be balanced."""

    def build_block(self, settings: SettingsT, first_seed: int, count: int) -> Block:
        """Build, solve and filter a run of seeds. Each seed's outcome depends on it alone."""

    def row_document(self, row: Row) -> Document:
        """The level and solution of a row that has only `csv_columns`."""

    def check_row(
        self, row: Row, puzzle: Puzzle[LevelT, MoveT], settings: SettingsT | None
    ) -> Iterable[str]:
        """Faults in a row's own columns, and in its claim to come from its seed.

        The caller replays the solution and checks `hash`, `split` and `length`. Without a manifest
        there are no settings. Older corpora must pass, so never compare `work` or solutions' text.
        """

    def is_minimal(self, puzzle: Puzzle[LevelT, MoveT], row: Row) -> bool | None:
        """Prove with the plain solver that nothing shorter or easier wins. None if it cannot."""


AnyGame = Game[Any, Any, Any, Any]


def embedded_document(row: Row) -> Document:
    """The document of a row that has `level` and `solution` columns."""
    if not isinstance(row["level"], dict):
        raise LevelError("level: expected a JSON object")
    return {**row["level"], "solution": row.get("solution")}
