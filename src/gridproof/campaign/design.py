"""Making the levels that a campaign describes and lacks."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.campaign.plan import Listed, Plan, choices, read_plan
from gridproof.campaign.read import game_of
from gridproof.contracts.game import Game
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import (
    BuildError,
    GridproofError,
    LevelError,
    SettingsError,
    located,
    quoted,
)
from gridproof.core.options import read_number
from gridproof.core.outputs import write_whole


class Made(NamedTuple):
    file: str
    failure: str | None
    """Why the search found no such level."""


def design_campaign(path: Path) -> Iterator[Made]:
    """Write each missing level as it is found. A search that runs out does not stop the others."""
    plan = read_plan(path)
    with located(str(path)):
        game = game_of(plan)
        wanted = [one for one in plan.levels() if one.table.design is not None]
        # A mistake in the last table should not have to wait for every search before it.
        for listed in wanted:
            with _in_table(listed):
                _check(plan, game, listed)
        for listed in wanted:
            if plan.file(listed.table.file).exists():
                continue
            try:
                with _in_table(listed):
                    _make(plan, game, listed)
            except BuildError as error:
                yield Made(listed.table.file, str(error))
            else:
                yield Made(listed.table.file, None)


@contextmanager
def _in_table(listed: Listed) -> Iterator[None]:
    """A message names a setting by its flag, and a table has it as a key."""
    try:
        yield
    except GridproofError as error:
        cause = re.sub(r"(?<!\S)--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), str(error))
        error.args = (f"{listed.place}, design: {cause}",)
        raise


def _settings(listed: Listed) -> tuple[dict[str, Any], int]:
    settings = {key.replace("-", "_"): one for key, one in (listed.table.design or {}).items()}
    # Without seeds of their own, levels with the same table would be the same.
    seed = settings.pop("seed", zlib.crc32(listed.table.file.encode()) // 2)
    return settings, read_number("seed", seed, 0, MAX_SEED)


def _check(plan: Plan, game: Game, listed: Listed) -> None:
    table = listed.table
    if plan.file(table.file).exists():
        return
    if table.row or Path(table.file).suffix.lower() not in (".txt", ".json"):
        raise LevelError("a level that is designed needs a .txt or .json file of its own")
    maker = game.designer() if bool(game.designer) else game
    files, (settings, _) = game.playable().campaigning.design_files, _settings(listed)
    known = [*dict.fromkeys([*(one.name for one in maker.source.options), "seed", *files])]
    if unknown := [key for key in settings if key not in known]:
        raise LevelError(f"unknown key {quoted(unknown[0])}{choices(unknown[0], known)}")
    # A file that the table names may be that of an earlier level, which is not made yet.
    if settings.keys().isdisjoint(files):
        maker.source.settings(settings)


def _make(plan: Plan, game: Game, listed: Listed) -> None:
    table, part, (settings, seed) = listed.table, game.playable().campaigning, _settings(listed)
    files = {key: plan.existing(str(settings[key])) for key in part.design_files if key in settings}
    puzzle = part.make(settings | files, seed)
    path = plan.file(table.file)
    text: str | None = json.dumps(game.rules.write(puzzle.level, puzzle.solution))
    if path.suffix.lower() == ".txt" and (text := part.drawing(puzzle)) is None:
        raise SettingsError(f"a {game.name} level is no drawing; end its file's name in .json")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, f"{text}\n".encode(), force=False)
