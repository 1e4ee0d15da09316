"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

MAX_TIMEOUT_MS = 3_600_000

Files = Annotated[
    list[str],
    Argument(metavar="FILE...", help="Level files in any supported format, or corpora."),
]
Corpus = Annotated[Path, Argument(metavar="CORPUS", help="A .csv, .json, .jsonl or .parquet file.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object per level per line.")]
TimeoutMs = Annotated[
    int, Option(metavar="N", help="The work allowed for each level, in nominal milliseconds.")
]
Out = Annotated[Path, Option(metavar="FILE", help="A .csv, .json, .jsonl or .parquet to write.")]
Force = Annotated[bool, Option("--force", help="Replace an existing output.")]
Flat = Annotated[
    bool, Option("--flat", help="Give a .jsonl file the columns of Parquet, for typed readers.")
]
Resume = Annotated[bool, Option("--resume", help="Complete an interrupted run.")]
Workers = Annotated[int | None, Option(metavar="N", help="Cores to use.  [default: all]")]
StartSeed = Annotated[int, Option(metavar="N", help="The first seed to try.")]
Preset = Annotated[
    str | None, Option(metavar="NAME", help="Start from named settings, listed below.")
]
Split = Annotated[str, Option(metavar="NAME", help="train, valid, test or all.")]
Labels = Annotated[
    list[str] | None, Option(metavar="NAME", help="Only rows with this label. May be repeated.")
]
Side = Annotated[
    int | None,
    Option(metavar="N", help="The side of the grid of observations and actions.  [default: usual]"),
]
Limit = Annotated[int | None, Option(metavar="N", help="Only a fair sample of N such rows.")]
SampleSeed = Annotated[int, Option(metavar="N", help="Chooses the sample that --limit takes.")]
Patience = Annotated[
    int | None,
    Option(
        metavar="N",
        help="Stop after N seeds in a row give no row.  [default: by the settings]",
    ),
]
