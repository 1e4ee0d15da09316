"""Running a plan to a finished file: `generate`, and `merge`, which borrows blocks from shards."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

import pyarrow as pa

from gridproof.contracts.columns import Need
from gridproof.core.errors import GridproofError, located
from gridproof.core.outputs import check_writable, publish, sha256_of
from gridproof.core.processes import worker_count
from gridproof.core.version import __version__
from gridproof.corpus.make.card import write_card
from gridproof.corpus.make.mix import mixed
from gridproof.corpus.make.parts import Parts
from gridproof.corpus.make.plan import Plan, Shard, first_difference
from gridproof.corpus.make.reduce import Reducer
from gridproof.corpus.make.supply import supply
from gridproof.corpus.make.workers import Crew, local_crew
from gridproof.corpus.make.write import Tally, format_of, is_flat, write_rows
from gridproof.corpus.manifest import Manifest, manifest_path, read_manifest, write_manifest

_log = logging.getLogger("gridproof")

Progress = Callable[[int, int], None]
"""Called with the rows made and the rows wanted."""


class Outcome(NamedTuple):
    manifest: Manifest
    shortfall: str | None
    """Why there are fewer rows than were asked for."""


@dataclass
class Job:
    """How to carry out a plan. Only `shard` changes which rows are written."""

    plan: Plan
    out: Path
    workers: int | None = None
    resume: bool = False
    force: bool = False
    shard: Shard | None = None
    scheduler: str | None = None
    progress: Progress | None = None
    lenders: dict[Shard, Parts] = field(default_factory=dict)
    flat: bool = False
    resumable: ClassVar[bool] = True
    picks: ClassVar[bool] = False
    """Whether it chooses or sorts rows by columns that it may not write."""

    def run(self) -> Outcome:
        suffix = format_of(self.out, self.plan, self.flat)
        worker_count(self.workers)
        check_writable(self.out, force=True)
        parts = Parts.of(self.out)
        with parts.locked():
            if self.resume and parts.started:
                self._take_up(parts)
            if self.resume and (finished := self._already_finished()):
                outcome = Outcome(finished, None)
            else:
                self._prepare(parts)
                outcome = self._write(parts, suffix)
            self.finish(parts)
            if outcome.manifest.complete and self.shard is None:
                parts.clear()
        return outcome

    def outputs(self) -> list[Path]:
        """The files that must not be replaced unasked."""
        return [self.out]

    def finish(self, parts: Parts) -> None:
        """Write any further outputs, once the corpus is in place."""

    def reducer(self) -> Reducer:
        return Reducer(self.plan, self.plan.rows_of(self.shard or Shard()))

    def needed_columns(self) -> tuple[str, ...]:
        """A CSV holds only some columns, but a shard may be merged into any format."""
        rows, every = self.plan.game.rows, self.plan.game.columns(self.plan.settings)
        used = {*rows.csv_columns, rows.label_column, "split", self.plan.balance_by}
        is_narrow = self.out.suffix.lower() == ".csv" and self.shard is None and not self.picks
        return tuple(one.name for one in every if one.name in used or not is_narrow)

    def kept_rows(self, parts: Parts, reducer: Reducer) -> Iterator[pa.Table]:
        self._name_unreachable_labels()
        report = self.progress or (lambda made, wanted: None)
        report(0, reducer.wanted)
        numbers = self.plan.blocks(self.shard or Shard())
        columns = self.needed_columns()

        def need() -> Need:
            return Need(columns, reducer.shortest)

        with closing(supply(numbers, parts, self._borrowed, self._hire, need)) as finished_blocks:
            for block in finished_blocks:
                yield reducer.take(block)
                report(reducer.rows, reducer.wanted)
                if reducer.finished:
                    return

    def describe(self, written: Path, reducer: Reducer, tally: Tally) -> Manifest:
        return Manifest(
            **self.plan.recipe(),
            shard=self._shard_text,
            rows=reducer.rows,
            complete=reducer.rows == reducer.wanted,
            seeds_tried=reducer.seeds_tried,
            discards=reducer.discards,
            labels=tally.labels,
            splits=tally.splits,
            written_by={"gridproof": __version__, "pyarrow": pa.__version__},
            sha256=sha256_of(written),
        )

    @property
    def _shard_text(self) -> str | None:
        return None if self.shard is None else str(self.shard)

    def _take_up(self, parts: Parts) -> None:
        ours = self.plan.to_document() | {"shard": self._shard_text}
        if difference := first_difference(parts.saved_plan, ours):
            raise GridproofError(
                f"{parts.folder} was begun with {difference}; "
                "give the same settings, or --force without --resume to start afresh"
            )

    def _own_manifest(self) -> Manifest | None:
        """The output's manifest, if it is of this job and the output is still as it was written."""
        try:
            manifest = read_manifest(self.out) if self.out.exists() else None
        except GridproofError:
            return None
        if manifest is None or manifest.sha256 != sha256_of(self.out):
            return None
        made = manifest.model_dump()
        recipe = self.plan.recipe() | {"shard": self._shard_text}
        return None if first_difference(made, recipe) else manifest

    def _already_finished(self) -> Manifest | None:
        own = self._own_manifest()
        return own if own and own.complete and is_flat(self.out) == self.flat else None

    def _prepare(self, parts: Parts) -> None:
        resuming = self.resume and parts.started
        if resuming and (own := self._own_manifest()):
            # An output that stopped short may grow. A whole one was written in another form.
            check_writable(self.out, self.force or not own.complete)
            parts.allow_replacing(own.sha256)
        if parts.started and not (resuming or self.force or self.out.exists()):
            raise GridproofError(
                f"{parts.folder} holds an unfinished run; "
                "give --resume to the command that began it, or --force to start afresh"
            )
        for path in self.outputs():
            check_writable(path, self.force or (resuming and parts.may_replace(path)))
        check_writable(manifest_path(self.out), force=True)
        if not resuming:
            parts.begin(self.plan, self.shard, self.resumable)
        for path in filter(Path.is_file, self.outputs()) if self.force else ():
            parts.allow_replacing(sha256_of(path))

    def _write(self, parts: Parts, suffix: str) -> Outcome:
        reducer = self.reducer()
        tables = self.kept_rows(parts, reducer)
        if self.plan.balance_by is not None:
            tables = mixed(self.plan, tables, parts.folder)
        tally = write_rows(parts.draft, suffix, self.plan, tables)
        manifest = self.describe(parts.draft, reducer, tally)
        parts.lock.check()
        force = self.force or parts.may_replace(self.out)
        check_writable(self.out, force)
        # From here on a crash leaves an output that --resume knows to be its own.
        parts.allow_replacing(manifest.sha256)
        write_manifest(self.out, manifest)
        publish(parts.draft, self.out, force)
        if self.flat or suffix == ".parquet":
            write_card(self.out)
        return Outcome(manifest, None if manifest.complete else reducer.shortfall())

    def _name_unreachable_labels(self) -> None:
        if self.plan.balance_by == self.plan.game.rows.label_column:
            reachable = self.plan.reachable()
            if missing := [
                label for label in self.plan.game.source.labels if label not in reachable
            ]:
                _log.warning(
                    "These settings cannot reach %s; balancing %s.",
                    " or ".join(missing),
                    ", ".join(reachable),
                )

    def _borrowed(self, number: int) -> Sequence[Parts]:
        total = next(iter(self.lenders), Shard()).total
        lender = self.lenders.get(Shard(number % total, total))
        return [] if lender is None else [lender]

    def _hire(self) -> AbstractContextManager[Crew]:
        if self.scheduler is None:
            return local_crew(self.plan, worker_count(self.workers))
        from gridproof.corpus.make.cluster import cluster_crew

        return cluster_crew(self.plan, self.scheduler)


def read_shards(paths: Iterable[Path], out: Path) -> tuple[Plan, dict[Shard, Parts]]:
    """The plan that some shards share, and where each keeps its blocks."""
    plan: Plan | None = None
    lenders: dict[Shard, Parts] = {}
    for path in paths:
        parts = Parts(path) if path.is_dir() else Parts.of(path)
        with located(str(path)):
            if not parts.started:
                raise GridproofError(
                    f"not a shard, as {parts.folder} holds no plan; "
                    "`generate --shard` writes that folder, so copy it along with the file"
                )
            if parts.folder.resolve() == Parts.of(out).folder.resolve():
                raise GridproofError("this shard is also the output; give --out another name")
            saved = parts.saved_plan
            shard = Shard.parse(saved["shard"] or "0/1")
            plan = plan or Plan.from_document(saved)
            total = next(iter(lenders), shard).total
            ours = plan.to_document() | {"shard_total": total}
            if difference := first_difference(saved | {"shard_total": shard.total}, ours):
                raise GridproofError(f"does not match the first shard: it has {difference}")
            if lenders.setdefault(shard, parts).folder.resolve() != parts.folder.resolve():
                raise GridproofError(f"shard {shard} is also in {lenders[shard].folder}")
    if plan is None:
        raise GridproofError("name at least one shard")
    if len(lenders) < total:
        _log.warning("Given %d of %d shards; computing the rest here.", len(lenders), total)
    return plan, lenders
