"""Making the levels that a campaign describes and lacks."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridproof.campaign.plan import Listed, Plan, choices, read_plan
from gridproof.campaign.read import game_of
from gridproof.contracts.game import Game
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import BuildError, LevelError, SettingsError, located, quoted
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
            with located(listed.place):
                _check(plan, game, listed)
        for listed in wanted:
            if plan.file(listed.table.file).exists():
                continue
            try:
                with located(f"{listed.place}, design"):
                    _make(plan, game, listed)
            except BuildError as error:
                yield Made(listed.table.file, str(error))
            else:
                yield Made(listed.table.file, None)


def _check(plan: Plan, game: Game, listed: Listed) -> None:
    table = listed.table
    if plan.file(table.file).exists():
        return
    if table.row or Path(table.file).suffix.lower() not in (".txt", ".json"):
        raise LevelError("a level that is designed needs a .txt or .json file of its own")
    maker = game.designer() if bool(game.designer) else game
    known = [*dict.fromkeys([*(one.name for one in maker.source.options), "seed", "sketch"])]
    for key in table.design or {}:
        if key.replace("-", "_") not in known:
            raise LevelError(f"design: unknown key {quoted(key)}{choices(key, known)}")


def _make(plan: Plan, game: Game, listed: Listed) -> None:
    table, part = listed.table, game.playable().campaigning
    settings = {key.replace("-", "_"): value for key, value in (table.design or {}).items()}
    # Without seeds of their own, levels with the same table would be the same.
    seed = settings.pop("seed", zlib.crc32(table.file.encode()) // 2)
    sketch = plan.existing(str(settings.pop("sketch"))) if "sketch" in settings else None
    puzzle = part.make(settings, read_number("seed", seed, 0, MAX_SEED), sketch)
    path = plan.file(table.file)
    text: str | None = json.dumps(game.rules.write(puzzle.level, puzzle.solution))
    if path.suffix.lower() == ".txt" and (text := part.drawing(puzzle)) is None:
        raise SettingsError(f"a {game.name} level is no drawing; end its file's name in .json")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, f"{text}\n".encode(), force=False)
