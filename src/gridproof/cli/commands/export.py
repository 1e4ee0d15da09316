from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from gridproof.cli import options
from gridproof.cli.campaigns import is_campaign
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import progress, say
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import Options, read_choice, read_number


def export(
    context: Context,
    corpus: Annotated[
        Path, Argument(metavar="CORPUS", help="A corpus, or for Tiled any levels or a campaign.")
    ],
    to: Annotated[str, Option(metavar="minari|tiled|tiled-json", help="The format to write.")],
    dataset_id: Annotated[
        str | None,
        Option("--id", metavar="ID", help="The dataset's id.  [default: from the corpus's name]"),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="The folder to write in.  [default for minari: its own]"),
    ] = None,
    split: Annotated[
        str | None, Option(metavar="NAME", help="train (the default), valid, test or all.")
    ] = None,
    label: options.Labels = None,
    side: options.Side = None,
    limit: options.Limit = None,
    seed: options.SampleSeed = 0,
    force: options.Force = False,
) -> None:
    """Write expert episodes for offline RL, or levels as Tiled maps."""
    if (form := read_choice("to", to, ["minari", "tiled", "tiled-json"])) != "minari":
        unused = {"--id": dataset_id, "--split": split, "--label": label or None, "--side": side}
        if given := [flag for flag, value in unused.items() if value is not None]:
            raise SettingsError(f"{given[0]} is for --to minari only")
        _export_maps(corpus, form, out, limit, seed, force, read_options(context))
        return
    from gridproof import learn

    with progress("Exporting") as report:
        written = learn.export_minari(
            corpus,
            dataset_id,
            root=out,
            split="train" if split is None else split,
            label=label,
            side=side,
            limit=limit,
            seed=seed,
            force=force,
            progress=report,
            reading=read_options(context),
        )
    say(written)


def _export_maps(
    corpus: Path,
    form: str,
    out: Path | None,
    limit: int | None,
    seed: int,
    force: bool,
    reading: Options,
) -> None:
    from gridproof.campaign.read import read_campaign
    from gridproof.corpus.read.entries import read_entries
    from gridproof.corpus.read.records import Entry
    from gridproof.corpus.tiled import export_tiled

    def entries() -> Iterable[Entry]:
        if not is_campaign(corpus):
            return read_entries(corpus, reading)
        return [stop.named_entry() for stop in read_campaign(corpus).stops]

    if out is None:
        raise SettingsError(f"--to {form} needs --out DIR, the folder for the maps")
    if limit is not None:
        read_number("limit", limit, 1, MAX_SEED + 1)
    with progress("Exporting") as report:
        levels = export_tiled(corpus, entries, out, limit, force, report, seed, form != "tiled")
    say(f"{out}: {counted(levels, 'level')} for Tiled")
