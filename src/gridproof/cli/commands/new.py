from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridproof.cli.terminal import say, tell
from gridproof.games import game_named


def new(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where to write the campaign.")],
    game: Annotated[str | None, Option("--game", metavar="GAME", help="Whose levels.")] = None,
    pack: Annotated[
        Path | None, Option("--from", metavar="PACK", help="Start with the levels of this file.")
    ] = None,
) -> None:
    """Start a campaign of your own."""
    from gridproof.campaign.new import new_campaign

    path = new_campaign(folder, None if game is None else game_named(game), pack)
    say(str(path))
    tell(f"Edit it in any text editor, and try it with `gridproof play {path}`.")
