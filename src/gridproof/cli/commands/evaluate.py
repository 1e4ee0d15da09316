import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option

from gridproof.cli import options
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import NEGATIVE, progress, say, tell
from gridproof.core.documents import dump_json
from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import flag

_MOST_PROBLEMS = 50


def evaluate(
    context: Context,
    corpus: Annotated[
        list[Path] | None,
        Argument(metavar="[CORPUS]...", help="Corpus files, or a folder or pattern of them."),
    ] = None,
    suite: Annotated[
        Path | None, Option(metavar="DIR", help="What `suite` wrote, in place of a corpus.")
    ] = None,
    track: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Only this track, or this game's. May be repeated."),
    ] = None,
    policy: Annotated[
        str | None, Option(metavar="NAME", help="random, greedy, expert or module:callable.")
    ] = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Answers keyed by id, in place of a policy.")
    ] = None,
    replies: Annotated[
        Path | None, Option(metavar="FILE", help="A language model's replies, keyed by id.")
    ] = None,
    split: options.Split = "test",
    label: options.Labels = None,
    side: options.Side = None,
    limit: options.Limit = None,
    seed: Annotated[int, Option(metavar="N", help="For --limit and the random policy.")] = 0,
    by: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="Break the rate down by this column. May be repeated."),
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="X.html", help="Write a page of charts and replays too.")
    ] = None,
    failures: Annotated[
        Path | None, Option(metavar="X.jsonl", help="Write the levels that were not won.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    force: options.Force = False,
) -> None:
    """Score a policy, predictions or replies by playing them."""
    from gridproof import learn
    from gridproof.core.outputs import check_output, write_whole
    from gridproof.evaluate import report

    if bool(corpus) == (suite is not None):
        raise SettingsError("give either a corpus or --suite DIR")
    reading = read_options(context)
    for_a_corpus = {"split": split != "test", "label": label, "failures": failures, **reading}
    if suite is None and track:
        raise SettingsError("--track needs --suite DIR")
    if suite is not None and (name := next(filter(for_a_corpus.get, for_a_corpus), None)):
        raise SettingsError(f"{flag(name)} is for one corpus; name a track's file, not --suite")
    if html is not None:
        check_output(html, (".html", ".htm"), force, [predictions, replies])
    found: learn.Evaluation | learn.SuiteEvaluation
    # What a user's policy prints must not mix with the report.
    with progress("Playing") as played, redirect_stdout(sys.stderr):
        shared: dict[str, Any] = {
            "predictions": predictions,
            "replies": replies,
            "by": by,
            "side": side,
        }
        shared |= {"seed": seed, "limit": limit, "progress": played}
        if not corpus:
            found = learn.evaluate_suite(suite or "", policy, track=track, **shared)
        else:
            shared |= {"split": split, "label": label, "failures": failures, "force": force}
            found = learn.evaluate(corpus, policy, reading=reading, **shared)
    _print(found, as_json)
    if html is not None:
        write_whole(html, report.html(found).encode(), force)
    played_any = found.tracks if isinstance(found, learn.SuiteEvaluation) else found.verdicts
    if not played_any and (suite or replies):
        raise Exit(NEGATIVE)


def _print(found: Any, as_json: bool) -> None:
    for problem in found.problems[:_MOST_PROBLEMS]:
        tell(problem)
    if (more := len(found.problems) - _MOST_PROBLEMS) > 0:
        tell(f"and {counted(more, 'more problem')}, which --json lists")
    say(dump_json(found.as_json()) if as_json else str(found))
