"""Reading a request for a run. Saving and scoring the run is the work of `runs.py`."""

from typing import Any, Literal, Protocol, TypeVar

from pydantic import Field, create_model

from gridproof.campaign.shelf import source_of
from gridproof.contracts.game import Game
from gridproof.contracts.playable import DAILY, IMPORTED, Stage, Strict, Upload
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError
from gridproof.core.puzzle import Puzzle
from gridproof.play import schemas
from gridproof.play.errors import NotFoundError
from gridproof.play.runs import Runs, Wish, todays_seed
from gridproof.play.saves import Saves
from gridproof.play.uploads import uploaded_level


class Corpus(Protocol):
    """The file that `play --corpus` opens."""

    name: str

    def document(self, row: int, /) -> Document: ...


C = TypeVar("C", bound=Corpus)


def opened(index: C | None) -> C:
    if index is None:
        raise NotFoundError("no corpus is open; start the server with `play --corpus FILE`")
    return index


def request_models(runs: Runs) -> tuple[Any, Any]:
    playable, name = runs.playable, runs.name.title()
    modes: Any = Literal[playable.modes + playable.old_modes]
    start = create_model(
        f"{name}Start",
        __base__=Strict,
        mode=(modes | None, None),
        seed=(schemas.Seed | None, Field(None, description="Without one, one is picked.")),
        options=(playable.options_model, Field(default_factory=playable.options_model)),
        level=(dict[str, Any] | None, Field(None, description="A level as a document.")),
        file=(Upload | None, None),
        row=(schemas.Count | None, Field(None, description="A row of the open corpus.")),
        campaign=(str | None, Field(None, max_length=80, description="A campaign's key.")),
        number=(schemas.Count, Field(1, description="The campaign's level, counted from 1.")),
        fresh=(bool, Field(False, description="Begin anew even if there is a run to resume.")),
        revisit=(bool, Field(False, description="If such a run is finished, answer with it.")),
        link=(bool, Field(False, description="Keep the run and its scores apart, as a link's.")),
        draft=(
            str | None,
            Field(None, max_length=64, description="Names a maker's level. No list shows its run."),
        ),
    )
    moves = playable.move_model, Field(discriminator="kind")
    move = create_model(f"{name}MoveRequest", __base__=schemas.AtRevision, move=moves)
    return start, move


def wish_of(runs: Runs, saves: Saves, start: Any, index: Corpus | None) -> Wish:
    puzzle = _puzzle_of(start, runs.game, index)
    key, number = start.campaign, start.number
    if key is not None and (puzzle or start.mode):
        raise SettingsError("a campaign goes with a number, and with no mode or level")
    if start.mode in runs.playable.old_modes and puzzle is None:
        old = runs.playable.upgrade_mode(start.mode, start.options.number)
        key, number = old["campaign"], old["number"]
    if key is not None:
        return _level_wish(runs, saves, key, number, start.fresh, start.revisit)
    level = None if puzzle is None else runs.game.rules.write(puzzle.level)
    solution = None if puzzle is None else puzzle.solution
    mode = start.mode or (runs.playable.modes[0] if level is None else IMPORTED)
    source: Document = {}
    if (mode == IMPORTED) != (level is not None):
        raise SettingsError(f"the mode {IMPORTED} goes with a level, a file or a corpus row")
    seed = todays_seed() if mode == DAILY and start.seed is None else start.seed
    if start.draft is not None and level is not None:
        source = {"draft": start.draft}
    elif start.row is not None:
        source = {"corpus": opened(index).name, "row": start.row}
    elif start.link and mode not in (IMPORTED, DAILY):
        source = {"link": True}
    options = start.options
    if start.link and start.mode and start.seed is not None:
        # Share writes a mode and a seed, and has not always written the builder.
        given = options.model_dump(exclude_unset=True)
        options = options.model_copy(update=runs.playable.upgrade_options(mode, given))
    return Wish(mode, seed, options, level, source, start.fresh, start.revisit, solution)


def _puzzle_of(start: Any, game: Game, index: Corpus | None) -> Puzzle[Any, Any] | None:
    if sum(given is not None for given in (start.level, start.file, start.row)) > 1:
        raise SettingsError("give only one of level, file and row")
    document = start.level if start.row is None else opened(index).document(start.row)
    if start.file is not None:
        document = uploaded_level(start.file, game)
    return None if document is None else game.rules.read(document)


def _level_wish(
    runs: Runs, saves: Saves, key: str, number: int, fresh: bool, revisit: bool
) -> Wish:
    campaign = runs.shelf.get(key)
    stop, earlier = campaign.stop(number), campaign.stops[: number - 1]
    before = runs.last_win(saves, [one.id for one in earlier[::-1]]) if runs.carries_over else None
    return Wish(
        IMPORTED,
        int(stop.id, 16) % MAX_SEED,
        runs.playable.options_model(),
        runs.game.rules.write(stop.puzzle.level),
        source_of(key, stop),
        fresh,
        revisit,
        stop.puzzle.solution,
        Stage(number, stop is campaign.stops[-1], stop.adventure, before),
    )
