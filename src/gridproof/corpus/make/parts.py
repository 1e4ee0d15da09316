"""`FILE.parts/`: the plan of an unfinished run or a shard, and every block that it has finished."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from gridproof.core.documents import Document, validate
from gridproof.core.errors import located
from gridproof.core.interrupts import finally_run
from gridproof.core.outputs import beside, sha256_of, write_whole
from gridproof.corpus.make import blocks
from gridproof.corpus.make.locks import FolderLock
from gridproof.corpus.make.plan import Plan, Shard
from gridproof.corpus.manifest import Recipe, read_json_object
from gridproof.upgrade.manifest import upgrade_plan

_FORMAT = "gridproof-parts/3"
_OUR_FILES = ("*.block", "*.tmp", "may-replace", "plan.json")
_DECIDES_A_BLOCK = ("format", "game", "settings", "versions", "start_seed", "block_size")

_log = logging.getLogger("gridproof")


class _SavedPlan(Recipe):
    format: Literal["gridproof-parts/3"]
    block_size: int = Field(ge=1, le=2**20)
    patience: int = Field(ge=1)


class Parts:
    """A block's file begins with a stamp of its plan and number, so that no other passes for it."""

    lock: FolderLock
    """Only within `locked`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.draft = folder / "corpus.tmp"
        self._plan = folder / "plan.json"
        self._permissions = folder / "may-replace"
        self._has_warned = False

    @staticmethod
    def of(corpus: Path) -> Parts:
        return Parts(beside(corpus, ".parts"))

    @property
    def started(self) -> bool:
        """Whether there is a run to resume or merge."""
        return self._plan.exists()

    def may_replace(self, output: Path) -> bool:
        """Whether this very content is the run's own, or was there when it was given --force."""
        return output.is_file() and any(self._allowed()) and sha256_of(output) in self._allowed()

    def allow_replacing(self, sha256: str) -> None:
        write_whole(self._permissions, "\n".join(sorted({*self._allowed(), sha256})).encode())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out, and tidy the folder away unless it holds something to resume."""
        self.folder.mkdir(exist_ok=True)
        self.lock = FolderLock(self.folder)
        with finally_run(self._leave):
            yield

    def begin(self, plan: Plan, shard: Shard | None, resumable: bool = True) -> None:
        self.clear()
        self.saved_plan = {"format": _FORMAT, **plan.to_document(), "shard": shard and str(shard)}
        if resumable:
            write_whole(self._plan, json.dumps(self.saved_plan, indent=2).encode())

    def clear(self) -> None:
        """Remove the run's files and no others. The plan goes last, as blocks need it."""
        for pattern in _OUR_FILES:
            for path in self.folder.glob(pattern):
                path.unlink(missing_ok=True)

    @cached_property
    def saved_plan(self) -> Document:
        with located(str(self._plan)):
            return validate(_SavedPlan, upgrade_plan(read_json_object(self._plan))).model_dump()

    def has(self, number: int) -> bool:
        """A quick look, after which `load` may still find the block of no use."""
        stamp = self._stamp(number)
        try:
            with self._block(number).open("rb") as file:
                return file.read(len(stamp)) == stamp
        except FileNotFoundError:
            return False

    def save(self, number: int, data: bytes) -> None:
        self.lock.check()
        write_whole(self._block(number), self._stamp(number) + data)

    def load(self, number: int) -> blocks.FinishedBlock | None:
        try:
            data = self._block(number).read_bytes()
        except FileNotFoundError:
            return None
        stamp = self._stamp(number)
        block = blocks.decode(data[len(stamp) :]) if data.startswith(stamp) else None
        if block is None and not self._has_warned:
            self._has_warned = True
            _log.warning(
                "%s is damaged, or belongs to another run. Computing it and any like it again.",
                self._block(number),
            )
        return block

    def _stamp(self, number: int) -> bytes:
        facts = [*(self.saved_plan[key] for key in _DECIDES_A_BLOCK), number]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).digest()

    def _allowed(self) -> list[str]:
        exists = self._permissions.exists()
        return self._permissions.read_text(errors="replace").split() if exists else []

    def _leave(self) -> None:
        try:
            if not self.lock.is_lost:
                self.draft.unlink(missing_ok=True)
                if not (self.started and any(self.folder.glob("*.block"))):
                    self.clear()
        finally:
            self.lock.release()
        with suppress(OSError):
            self.folder.rmdir()

    def _block(self, number: int) -> Path:
        return self.folder / f"{number:08}.block"
