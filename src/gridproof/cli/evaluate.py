import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from gridproof.cli import options
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import progress, say, tell
from gridproof.core.documents import dump_json
from gridproof.core.errors import counted

Split = Annotated[str, Option(metavar="NAME", help="train, valid, test or all.")]
Labels = Annotated[
    list[str] | None, Option(metavar="NAME", help="Only rows with this label. May be repeated.")
]
Side = Annotated[
    int | None,
    Option(metavar="N", help="The side of the grid of observations and actions.  [default: usual]"),
]
Limit = Annotated[int | None, Option(metavar="N", help="Only the first N such rows.")]

_MOST_PROBLEMS = 50


def evaluate(
    context: Context,
    corpus: options.Corpus,
    policy: Annotated[
        str | None, Option(metavar="NAME", help="random, greedy, expert or module:callable.")
    ] = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Answers keyed by hash, in place of a policy.")
    ] = None,
    split: Split = "test",
    label: Labels = None,
    side: Side = None,
    limit: Limit = None,
    seed: Annotated[int, Option(metavar="N", help="For the random policy.")] = 0,
    failures: Annotated[
        Path | None, Option(metavar="X.jsonl", help="Write the levels that were not won.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    force: options.Force = False,
) -> None:
    """Score a policy or a file of predictions by playing it."""
    from gridproof import learn

    # What a user's policy prints must not mix with the report.
    with progress("Playing") as report, redirect_stdout(sys.stderr):
        found = learn.evaluate(
            corpus,
            policy,
            predictions=predictions,
            split=split,
            label=label,
            side=side,
            seed=seed,
            limit=limit,
            failures=failures,
            force=force,
            progress=report,
            reading=read_options(context),
        )
    for problem in found.problems[:_MOST_PROBLEMS]:
        tell(problem)
    if (more := len(found.problems) - _MOST_PROBLEMS) > 0:
        tell(f"and {counted(more, 'more problem')}, which --json lists")
    say(dump_json(found.as_json()) if as_json else str(found))
