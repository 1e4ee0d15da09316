from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridproof.cli.terminal import progress, say, tell


def publish(
    out: Annotated[Path, Option(metavar="PATH", help="A folder, or a file that ends in .zip.")],
    campaign: Annotated[
        Path | None,
        Argument(metavar="[CAMPAIGN]", help="A campaign file or a pack. Default: all the games."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace an earlier site, wholly.")] = False,
) -> None:
    """Write the games, or your campaign, as a site that needs no Python."""
    import shlex

    from gridproof.campaign.shelf import Watched
    from gridproof.publish.campaign import check_proved
    from gridproof.publish.output import check_place, is_zip, write_site
    from gridproof.publish.site import site_files

    opened = None if campaign is None else Watched(campaign)
    check_place(out, force, opened.last.files if opened else ())
    if opened:
        with progress("Proving") as report:
            check_proved(opened.last, report)
    files = site_files(opened)
    write_site(files, out, force)
    say(str(out))
    serve = f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(out))}"
    onward = "Upload it to itch.io as an HTML game." if is_zip(out) else f"Try it with: {serve}"
    tell(f"The site has {len(files)} files. {onward}")
