"""`FILE.parts/`: the plan of an unfinished run or a shard, and every block that it has finished."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import Field

from gridproof.core.documents import Document, validate
from gridproof.core.errors import GridproofError, located
from gridproof.corpus import blocks
from gridproof.corpus.files import beside, write_whole
from gridproof.corpus.manifest import Recipe, read_json_object
from gridproof.corpus.plan import Plan, Shard

_FORMAT = "gridproof-parts/1"
_OUR_FILES = ("*.block", "*.tmp", "may-replace", "plan.json")


class _SavedPlan(Recipe):
    format: Literal["gridproof-parts/1"]
    block_size: int = Field(ge=1, le=2**20)
    patience: int = Field(ge=1)


class Parts:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.draft = folder / "corpus.tmp"
        self._plan = folder / "plan.json"
        self._permission = folder / "may-replace"

    @staticmethod
    def of(corpus: Path) -> Parts:
        return Parts(beside(corpus, ".parts"))

    @property
    def started(self) -> bool:
        return self._plan.exists()

    @property
    def may_replace(self) -> bool:
        """Whether the output is this run's own, or the run began with --force."""
        return self._permission.exists()

    def allow_replacing(self) -> None:
        self._permission.touch()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out, and tidy the folder away if it ends up empty."""
        self.folder.mkdir(exist_ok=True)
        lock = FileLock(self.folder / "lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise GridproofError(f"another run is using {self.folder}") from None
        try:
            yield
        finally:
            # A run that failed before its first block has nothing to resume.
            if not any(self.folder.glob("*.block")):
                self.clear()
            lock.release()
            with suppress(OSError):
                self.draft.unlink(missing_ok=True)
                (self.folder / "lock").unlink(missing_ok=True)
                self.folder.rmdir()

    def begin(self, plan: Plan, shard: Shard | None) -> None:
        self.clear()
        document = {"format": _FORMAT, **plan.to_document(), "shard": shard and str(shard)}
        write_whole(self._plan, json.dumps(document, indent=2).encode())

    def clear(self) -> None:
        """Remove the run's files and no others. The plan goes last, as blocks need it."""
        for pattern in _OUR_FILES:
            for path in self.folder.glob(pattern):
                path.unlink()

    def saved_plan(self) -> Document:
        with located(str(self._plan)):
            return validate(_SavedPlan, read_json_object(self._plan)).model_dump()

    def has(self, number: int) -> bool:
        return self._block(number).exists()

    def save(self, number: int, data: bytes) -> None:
        write_whole(self._block(number), data)

    def load(self, number: int) -> blocks.FinishedBlock | None:
        return blocks.decode(self._block(number).read_bytes()) if self.has(number) else None

    def _block(self, number: int) -> Path:
        return self.folder / f"{number:08}.block"
