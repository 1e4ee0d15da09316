"""A campaign to start from."""

import json
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof.campaign.design import design_campaign
from gridproof.campaign.plan import FILE_NAME, FORMAT, in_quotes
from gridproof.campaign.read import pack_records, title_from
from gridproof.contracts.campaigning import Starter
from gridproof.contracts.game import Game
from gridproof.core.errors import BuildError, GridproofError, SettingsError
from gridproof.core.outputs import write_whole

_HEAD = """\
# A campaign. Edit it in any text editor, and reload the page to see the change.
#
#   gridproof design {file}    makes each level that has a design table and no file
#   gridproof verify {file}    proves that every level can be won
#   gridproof play {file}      plays it
#   gridproof publish {file} --out game.zip

format = "{format}"
id = "{id}"  # A published game keeps its players' saves under this name. Never change it.
game = "{game}"
title = {title}
author = "Your name"
about = "A line that invites people to play."
ending = "Thank you for playing!"
# cover = "cover.png"

# [colours]
# background = "#14324a"
# accent = "#ffb454"
{tables}
# Levels are played in the order below. Move them about freely: stars stay with their level.
[[chapter]]
title = "First steps"
"""


def new_campaign(folder: Path, game: Game | None, pack: Path | None = None) -> Path:
    """Write the campaign into a folder that holds none of its files yet."""
    if pack is not None:
        game, starter = _from_pack(pack, game)
    elif game is None:
        raise SettingsError("give --game, or --from with a pack of levels")
    elif not (starter := game.playable().campaigning.starter).levels:
        raise SettingsError(f"{game.name} has no levels to start from; give --from with a pack")
    title = json.dumps(title_from(folder.resolve().name), ensure_ascii=False)
    facts = {"file": FILE_NAME, "format": FORMAT, "game": game.name, "tables": starter.tables}
    head = _HEAD.format(title=title, id=secrets.token_hex(6), **facts)
    files = {**starter.files, FILE_NAME: head + starter.levels}
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        for name, text in files.items():
            _write(draft / name, text.encode(errors="replace"))
        for made in design_campaign(draft / FILE_NAME):
            if made.failure:
                raise BuildError(made.failure)
        drafts = {folder / one.relative_to(draft): one for one in sorted(draft.rglob("*.*"))}
        if taken := [path for path in drafts if path.exists()]:
            raise GridproofError(f"{taken[0]} exists; name a new folder")
        for path, one in drafts.items():
            _write(path, one.read_bytes())
    return folder / FILE_NAME


def _from_pack(pack: Path, game: Game | None) -> tuple[Game, Starter]:
    """Each level gets a file of its own, so that it can be edited alone."""
    entries = [record.entry() for record in pack_records(pack)]
    game = game or entries[0].game
    part, files, tables = game.playable().campaigning, {}, []
    for number, entry in enumerate(entries, start=1):
        entry.check_game(game)
        puzzle = entry.puzzle()
        document, drawing = game.rules.write(puzzle.level, puzzle.solution), part.drawing(puzzle)
        name = f"levels/{number:02}.{'txt' if drawing else 'json'}"
        files[name] = f"{drawing or json.dumps(document)}\n"
        told = {"file": name, "name": document.get("name"), "tip": entry.row.get("idea")}
        lines = [f"{key} = {in_quotes(text)}\n" for key, text in told.items() if text]
        tables.append("\n[[chapter.level]]\n" + "".join(lines))
    tables[0] += '# hints = ["These come before the solver\'s hints."]\n'
    return game, Starter("".join(tables), files, part.starter.tables)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data, force=False)
