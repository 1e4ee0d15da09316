"""A campaign as a site holds it: proved, and with only the levels that it lists."""

import json
from collections.abc import Callable

from gridproof.campaign.plan import FILE_NAME, in_quotes
from gridproof.campaign.read import Campaign, read_campaign
from gridproof.campaign.verify import prove
from gridproof.contracts.game import Game
from gridproof.core.errors import LevelError
from gridproof.publish.code import PACKAGE
from gridproof.publish.tools import Files

_LEVELS = "levels.jsonl"


def check_proved(campaign: Campaign, progress: Callable[[int, int | None], None]) -> None:
    for stop in campaign.stops:
        if fault := prove(campaign, stop).fault:
            raise LevelError(
                f"{stop.title} ({stop.file}) has no proof, so nothing was published: {fault}"
            )
        progress(stop.number, len(campaign.stops))


def campaign_files(campaign: Campaign) -> Files:
    """Its levels may be rows of a large corpus, or in a format that a browser cannot read."""
    table = campaign.table.model_dump(exclude_defaults=True)
    table["game"] = campaign.game.name
    listed = (level for chapter in table["chapter"] for level in chapter["level"])
    lines = []
    for row, (level, stop) in enumerate(zip(listed, campaign.stops, strict=True)):
        level.pop("design", None)
        level |= {"file": _LEVELS, "row": row}
        lines.append(json.dumps(campaign.game.rules.write(stop.puzzle.level, stop.puzzle.solution)))
    files = {_LEVELS: "\n".join(lines).encode()}
    if campaign.cover:
        # The worker only tells the page that there is one. The picture lies with the pages.
        table["cover"] = cover_name(campaign)
        files[table["cover"]] = b""
    text = "".join(f"{key} = {_as_toml(value)}\n" for key, value in table.items())
    return files | {FILE_NAME: text.encode()}


def own_levels(game: Game) -> Files:
    """The campaigns and the other data that lie beside a game's pages, under their usual paths."""
    playable = game.playable()
    folder, home = playable.pages.parent, PACKAGE.parent
    data = (path for path in folder.iterdir() if path.is_file() and path.suffix != ".py")
    files = {path: path.read_bytes() for path in data}
    for path in playable.campaigning.shipped():
        made = campaign_files(read_campaign(path))
        files |= {path.with_name(name): data for name, data in made.items()}
    return {path.relative_to(home).as_posix(): data for path, data in files.items()}


def cover_name(campaign: Campaign) -> str:
    return f"cover{campaign.cover.suffix.lower()}" if campaign.cover else ""


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{in_quotes(key)} = {_as_toml(one)}" for key, one in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return in_quotes(value) if isinstance(value, str) else json.dumps(value)
