"""One policy, or one file of answers, on every track of the suite."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridproof.contracts.encoding import Array, Encoding
from gridproof.core.calls import PathLike, Progress, none_means_default
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, SettingsError, counted
from gridproof.core.options import read_number
from gridproof.corpus.read.levels import ALL, Levels
from gridproof.corpus.suite import Listed, read_suite
from gridproof.evaluate.evaluation import play, tries_of
from gridproof.evaluate.groups import Names, columns_by_track, listed
from gridproof.evaluate.policies import Policy, described, function_of, name_of, read_answers
from gridproof.evaluate.rates import CONFIDENCE, rate_lines
from gridproof.evaluate.scores import Evaluation, ignored_note

FORMAT = "gridproof-suite-evaluation/2"
_UNPLAYED = {"missing", "malformed", "illegal", "gave_up"}


@dataclass(frozen=True)
class SuiteEvaluation:
    """Each track that was asked for is either in `tracks` or in `not_run`."""

    source: Document
    tracks: Mapping[str, Evaluation] = field(repr=False)
    not_run: Mapping[str, str]
    """Why the policy could not play each of the other tracks."""
    listed: Sequence[Listed] = field(repr=False)
    _strays: Sequence[str] = field(repr=False)

    @property
    def problems(self) -> list[str]:
        return [*(one for found in self.tracks.values() for one in found.problems), *self._strays]

    @property
    def heading(self) -> str:
        source = self.source
        first = source["limit"] and f", a sample of {counted(source['limit'], 'level')} a track"
        return f"{source['policy']} on version {source['version']} of the suite{first or ''}"

    def as_json(self) -> Document:
        tracks = {
            track.name: {
                **track.model_dump(include={"game", "about", "base"}),
                "not_run": self.not_run.get(track.name),
                "evaluation": found.as_json() if (found := self.tracks.get(track.name)) else None,
            }
            for track in self.listed
        }
        about = {"format": FORMAT, **self.source, "confidence": CONFIDENCE}
        return about | {"tracks": tracks, "problems": list(self._strays)}

    def __str__(self) -> str:
        lines: list[tuple[str, object]] = []
        for name in (track.name for track in self.listed):
            if name in self.not_run:
                lines.append((name, f"not run: {self.not_run[name]}"))
            else:
                lines.append((name, (found := self.tracks[name]).overall))
                lines += [(f"  pass@{k}", rate) for k, rate in found.pass_at_k.items() if k > 1]
                lines += [(f"  {group}", rate) for group, rate in found.by_lines()]
        heading = f"{self.heading}, with {CONFIDENCE:.0%} intervals"
        return "\n".join(filter(None, [heading, *rate_lines(lines), ignored_note(self.source)]))


class _CannotPlayError(Exception):
    pass


@none_means_default
def evaluate_suite(
    suite: PathLike,
    policy: str | Policy | None = None,
    *,
    predictions: PathLike | None = None,
    replies: PathLike | None = None,
    track: Names = None,
    by: Names = None,
    side: int | None = None,
    seed: int = 0,
    limit: int | None = None,
    progress: Progress | None = None,
) -> SuiteEvaluation:
    """`evaluate` on each track in a folder that the command `suite` wrote.

    `track` names the tracks or games to play. `by` applies to the tracks that have the column.
    """
    tries = tries_of(policy and _refusing(policy), predictions, replies, side, seed, progress)
    side = None if side is None else read_number("side", side, 1, MAX_SEED)
    index = read_suite(folder := Path(suite), listed(track))
    corpora = {
        one.name: Levels(one.file(folder), ALL, limit=limit, seed=seed) for one in index.tracks
    }
    columns = columns_by_track(corpora, by)
    strays = tries.prepare(corpora, is_whole=not listed(track))
    sizes = list(map(len, corpora.values()))
    tracks, not_run = {}, {}
    for place, (name, levels) in enumerate(corpora.items()):
        report = progress and _shifted(progress, sum(sizes[:place]), sum(sizes))
        try:
            encoding = _encoding(levels, side) if tries.is_numbered else None
            tracks[name] = _if_played(play(name, levels, encoding, tries, columns[name], report))
        except _CannotPlayError as reason:
            not_run[name] = str(reason)
    source = {"policy": tries.name, "suite": str(folder), "version": index.version}
    source |= {"seed": seed, "limit": limit, "ignored": tries.ignored}
    return SuiteEvaluation(source, tracks, not_run, index.tracks, strays)


def _encoding(levels: Levels, side: int | None) -> Encoding:
    with _refused(SettingsError):
        return levels.encoding(side if levels.game.encoding().most_side > 1 else None)


def _refusing(policy: str | Policy) -> str | Policy:
    """The policy, such that a failure stops only the track that it happens in."""
    if (function := function_of(policy)) is None:
        return policy

    def answer(observations: Array, masks: Array) -> Any:
        with _refused(Exception):
            return list(read_answers(function(observations, masks.copy()), masks))

    answer.__name__ = name_of(policy)
    return answer


@contextmanager
def _refused(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        reason = str(error) if isinstance(error, GridproofError) else described(error)
        raise _CannotPlayError(" ".join(reason.split())) from None


def _if_played(found: Evaluation) -> Evaluation:
    endings = {result.ending for result in found.results}
    if endings == {"missing"}:
        raise _CannotPlayError("no level has an answer")
    if endings <= _UNPLAYED and not found.verdicts:
        example = "".join(f" ({problem})" for problem in found.problems[:1])
        raise _CannotPlayError(f"every level ended as {' or '.join(sorted(endings))}{example}")
    return found


def _shifted(progress: Progress, before: int, total: int) -> Progress:
    return lambda done, _: progress(before + done, total)
