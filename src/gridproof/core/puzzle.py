"""The values that games hand to shared code and to their users."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from gridproof.core.documents import Document

SettingsT = TypeVar("SettingsT")
LevelT = TypeVar("LevelT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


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
