"""The editor's long work, Review and Complete. Both stop when the page hangs up."""

import re
from collections.abc import Callable
from dataclasses import replace

from pydantic import BaseModel, Field

from gridproof import rockets
from gridproof.contracts.playable import Report, Route
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, counted
from gridproof.core.grid import Cell
from gridproof.rockets.constants import MOUSE_TICKS
from gridproof.rockets.designer import packs
from gridproof.rockets.designer.compose.sketch import Sketch
from gridproof.rockets.designer.compose.slots import Designed
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.judge import Arrows, Judge
from gridproof.rockets.designer.review import findings
from gridproof.rockets.designer.review.critique import review as review_level
from gridproof.rockets.designer.review.edits import Budget, Edit
from gridproof.rockets.designer.review.marks import GAP, WALL
from gridproof.rockets.designer.settings import LARGEST, SMALLEST, DesignSettings
from gridproof.rockets.formats.document import write_directed
from gridproof.rockets.web.editor import RocketsDraft, RocketsPuzzle, playable_level, winning
from gridproof.rockets.web.views import place_name

Stop = Callable[[], bool]
REVIEW_TIMEOUT_MS = 8_000
COMPLETIONS, _PATIENCE = 3, 2
_MEASURES = {
    "rating": ("g", "How hard the solution is to find. Higher is harder."),
    "order": (".0%", "How much of the board is mirrored or repeated."),
    "formation": (".0%", "How many of the mice start beside another."),
    "under": (",", "The solution's arrows that lie under a mouse or a cat, and are easy to find."),
    "ticks": (",", f"How long the winning run takes. A mouse crosses a tile in {MOUSE_TICKS}."),
    "crossed": (".0%", "How much of the board the mice and cats cross in that run."),
}


class RocketsNote(BaseModel):
    """A finding or a suggestion, and what to mark on the board for it."""

    kind: str
    text: str
    cells: list[list[int]]
    sides: list[list[int | str]]
    arrows: list[list[int | str]]
    edited: RocketsPuzzle | None = Field(description="The draft once the remedy is applied.")


class RocketsReview(BaseModel):
    summary: str
    findings: list[RocketsNote]
    suggestions: list[RocketsNote]
    footnote: str
    measures: list[dict[str, str]] = Field(description="Each has a name, a value and a meaning.")


class RocketsSketch(RocketsDraft):
    seed: int = Field(0, ge=0, le=MAX_SEED, description="Another seed gives other completions.")
    idea: str = Field("", max_length=100, description="A name from `/ideas`, or none for any.")
    count: int = Field(COMPLETIONS, ge=1, le=COMPLETIONS, description="How many to look for.")


class RocketsCompletion(RocketsPuzzle):
    text: str


class RocketsCompletions(BaseModel):
    completions: list[RocketsCompletion]
    obstacle: str | None = Field(description="If there is no completion, what stands in the way.")


def review(draft: RocketsPuzzle, stop: Stop, report: Report) -> Document:
    """What `gridproof critique` finds, in the page's words, with each edit ready to apply."""
    from gridproof.rockets.solve.fast import giving_up_when

    level = playable_level(draft.level)
    # An edit may have spoilt the solution that came with the level, which is then no fault.
    intended = winning(level, draft.solution)

    def watch() -> bool:
        report(f"{judge.spent:.0%} of the longest search")
        return stop()

    judge = Judge(REVIEW_TIMEOUT_MS, watch)
    with giving_up_when(stop):
        found = review_level(level, intended, judge)

    def edited(edit: Edit | Budget) -> Document:
        return {"level": rockets.write(edit.applied(level)), "solution": draft.solution}

    def told(one: findings.Finding) -> str:
        """The editor's Solution shows the solver's, so the level's own is spelt out."""
        own = f" The original is {findings.listed(intended or ())}."
        return one.text + own * (one.kind == "shortcut")

    return {
        "summary": findings.summary(found),
        "findings": [
            _note(one.kind, told(one), one.cells, one.arrows)
            | {"edited": one.remedy and edited(one.remedy)}
            for one in findings.findings(found)
        ],
        "suggestions": [
            _note(one.goal, findings.advice(one)) | _marks(one.edit) | {"edited": edited(one.edit)}
            for one in found.suggestions
        ],
        "footnote": findings.caveat(found),
        "measures": [
            {"name": name.capitalize(), "value": f"{value:{shape}}", "meaning": meaning}
            for name, (shape, meaning) in _MEASURES.items()
            if (value := {"rating": found.rating, **found.measures}[name]) is not None
        ],
    }


def ideas() -> Document:
    """The ideas that a completion can be built around, each with its sentence."""
    return {name: idea.sentence for name, idea in IDEAS.items()}


def complete(draft: RocketsSketch, stop: Stop, report: Report) -> Document:
    """A few different levels that keep every wall and piece of a draft, which may be unfinished."""
    from gridproof.rockets.solve.fast import giving_up_when

    sketch = Sketch.of(draft.level)
    playable_level(rockets.write(sketch.level))
    # Without walls there is no shape to build on, so the themes lend theirs.
    is_bare = not sketch.level.walls and all(SMALLEST <= side <= LARGEST for side in sketch.size)
    options = {"sketch": sketch, "seed": draft.seed, "theme": tuple(THEMES) * is_bare}
    try:
        settings = DesignSettings.of(options, {"idea": draft.idea})
    except SettingsError as error:
        return {"completions": [], "obstacle": _sentence(str(error).replace("--", ""))}
    with giving_up_when(stop):
        found: list[Designed] = []
        for one in packs.designs(settings, draft.count, stop, patience=_PATIENCE):
            found.append(one)
            report(f"{len(found)} of {draft.count} found")
        obstacle = None if found or stop() else _obstacle(settings, stop)
    completions = [_completion(one, sketch.level) for one in found]
    return {"completions": completions, "obstacle": obstacle and _sentence(obstacle)}


def _obstacle(settings: DesignSettings, stop: Stop) -> str:
    """The designer's account, without its advice on flags."""
    cause = packs.obstacle(settings, stop).rpartition(";")[0]
    return f"No completion was found. {_sentence(cause)} Change the draft or its arrows."


def _completion(designed: Designed, draft: rockets.Level) -> Document:
    level = replace(designed.level, name=draft.name)
    budget = f" It changes your arrows to {level.arrows}." * (level.arrows != draft.arrows)
    needs = f"{counted(len(designed.solution), 'arrow')}, rating {designed.rating:g}."
    return {
        "level": rockets.write(level),
        "solution": write_directed(designed.solution),
        "text": f"{needs} {_sentence(designed.idea)}{budget}",
    }


def _sentence(text: str) -> str:
    return _in_page_words(f"{text[:1].upper()}{text[1:].removesuffix('.')}.")


def _note(kind: str, text: str, cells: tuple[Cell, ...] = (), arrows: Arrows = ()) -> Document:
    marks = {"cells": [list(cell) for cell in cells], "sides": [], "arrows": write_directed(arrows)}
    return {"kind": kind, "text": _in_page_words(text), **marks}


def _marks(edit: Edit | Budget) -> Document:
    if isinstance(edit, Budget):
        return {}
    if edit.kind in (WALL, GAP):
        return {"sides": [[*edit.cell, str(edit.direction)]]}
    return {"cells": [list(edit.cell)]}


def _in_page_words(text: str) -> str:
    text = text.replace("the stored solution", "the level's original solution")
    return re.sub(r"\[(\d+), (\d+)\]", lambda at: place_name(Cell(int(at[1]), int(at[2]))), text)


ROUTES = (
    Route("/review", review, RocketsPuzzle, RocketsReview, is_long=True),
    Route("/ideas", ideas),
    Route("/complete", complete, RocketsSketch, RocketsCompletions, is_long=True),
)
