"""One policy, or one file of predictions, on every track of the suite."""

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
from gridproof.corpus.read.levels import Levels
from gridproof.corpus.suite import Listed, read_suite
from gridproof.evaluate.evaluation import Trial, play
from gridproof.evaluate.groups import Names, columns_by_track, listed
from gridproof.evaluate.policies import Policy, described, function_of, name_of, read_answers
from gridproof.evaluate.predictions import Predictions
from gridproof.evaluate.scores import CONFIDENCE, Evaluation, rate_lines

FORMAT = "gridproof-suite-evaluation/1"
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
        first = source["limit"] and f", the first {counted(source['limit'], 'level')} of each track"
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
                lines.append((name, self.tracks[name].overall))
                lines += [(f"  {group}", rate) for group, rate in self.tracks[name].by_lines()]
        return "\n".join([f"{self.heading}, with {CONFIDENCE:.0%} intervals", *rate_lines(lines)])


class _CannotPlayError(Exception):
    pass


@none_means_default
def evaluate_suite(
    suite: PathLike,
    policy: str | Policy | None = None,
    *,
    predictions: PathLike | None = None,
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
    trial = Trial.checked(policy, predictions, seed, limit, progress)
    side = None if side is None else read_number("side", side, 1, MAX_SEED)
    index = read_suite(folder := Path(suite), listed(track))
    corpora = {one.name: Levels(one.file(folder), "test") for one in index.tracks}
    columns = columns_by_track(corpora, by)
    if not isinstance(trial.player, Predictions):
        trial = trial._replace(player=_refusing(trial.player))
    sizes = [min(one.rows, trial.limit or one.rows) for one in index.tracks]
    tracks, not_run = {}, {}
    for place, (name, corpus) in enumerate(corpora.items()):
        report = progress and _shifted(progress, sum(sizes[:place]), sum(sizes))
        try:
            total, encoding = _count_and_encoding(corpus, side)
            found = play(corpus, total, encoding, trial._replace(progress=report), columns[name])
            tracks[name] = _if_played(found)
        except _CannotPlayError as reason:
            not_run[name] = str(reason)
    answers, strays = trial.player, []
    if isinstance(answers, Predictions):
        # With some tracks left out, an answer for none of these may well be for one of those.
        strays = answers.faults() if listed(track) else answers.strays(*corpora.values())
    source = {"policy": trial.name, "suite": str(folder), "version": index.version}
    source |= {"seed": trial.seed, "limit": trial.limit}
    return SuiteEvaluation(source, tracks, not_run, index.tracks, strays)


def _count_and_encoding(corpus: Levels, side: int | None) -> tuple[int, Encoding]:
    has_grid = corpus.game.encoding().most_side > 1
    with _refused(SettingsError):
        return corpus.count_and_encoding(side if has_grid else None)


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
    if endings <= _UNPLAYED:
        example = "".join(f" ({problem})" for problem in found.problems[:1])
        raise _CannotPlayError(f"every level ended as {' or '.join(sorted(endings))}{example}")
    return found


def _shifted(progress: Progress, before: int, total: int) -> Progress:
    return lambda done, _: progress(before + done, total)
