"""What `design`, `verify` and `show` do with a campaign file."""

from pathlib import Path

import typer

from gridproof.cli.terminal import NEGATIVE, progress, say
from gridproof.core.errors import counted


def is_campaign(name: str | Path) -> bool:
    return Path(name).suffix.lower() == ".toml"


def design_missing(path: Path) -> None:
    from gridproof.campaign.design import design_campaign

    made = failed = 0
    for file, failure in design_campaign(path):
        say(f"{file}: {'made' if failure is None else f'NOT MADE: {failure}'}")
        made, failed = made + (failure is None), failed + (failure is not None)
    rest = f"; {failed:,} could not be made" if failed else "; every design has its file"
    say(f"{path}: made {counted(made, 'level')}{rest}")
    if failed:
        raise typer.Exit(NEGATIVE)


def verify_levels(path: Path) -> None:
    from gridproof.campaign.read import read_campaign
    from gridproof.campaign.verify import verify_campaign

    campaign = read_campaign(path)
    with progress("Verifying") as report:
        proofs, remarks = verify_campaign(campaign, report)
    for stop, fault, difficulty in proofs:
        proved = "proved" if difficulty is None else f"proved, difficulty {difficulty:.1f}"
        say(f"{stop.title} ({stop.file}): {proved if fault is None else f'FAILED: {fault}'}")
    for remark in remarks:
        say(f"note: {remark}")
    levels, faults = counted(len(proofs), "level"), sum(one.fault is not None for one in proofs)
    if faults:
        say(f"{path}: FAILED, with no proof for {faults:,} of {levels}")
        raise typer.Exit(NEGATIVE)
    say(f"{path}: ok, {levels} can be won")
