"""The campaign file as it is written. Its levels need not exist yet."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator

from gridproof.contracts.campaigning import Table
from gridproof.core.documents import MAX_NAME_LENGTH, Document, nearest
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import read_file

FORMAT = "gridproof-campaign/1"
FILE_NAME = "campaign.toml"
MAX_LEVELS = 1000
COVERS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")

_LIGHTEST_BACKGROUND, _DARKEST_ACCENT = 0.07, 0.25
_KINDS = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "list_type": "a list in [brackets], or tables that each begin with [[double brackets]]",
    "dict_type": "a table in {braces}",
    "model_type": "a table",
}

T = TypeVar("T", bound=Table)
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Text = Annotated[str, Field(max_length=2000)]
File = Annotated[str, Field(min_length=1, max_length=255)]


class LevelTable(Table):
    file: File
    row: Annotated[int, Field(ge=0)] | None = None
    name: Name | None = None
    tip: Text = ""
    hints: list[Text] = Field(default=[], max_length=20)
    design: Document | None = None
    adventure: Document = Field(default={})


class ChapterTable(Table):
    title: Name
    about: Text = ""
    tip: Text = ""
    emblem: str = ""
    adventure: Document = Field(default={})
    level: list[LevelTable] = Field(min_length=1)


class Colours(Table):
    background: str | None = None
    accent: str | None = None

    @field_validator("background", "accent")
    @classmethod
    def _legible(cls, colour: str, about: Any) -> str:
        """Light text lies on the background, and dark text on the accent."""
        if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
            raise ValueError(f'expected a colour such as "#204060", found {quoted(colour)}')
        digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
        red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(digits))
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue
        if about.field_name == "background" and light > _LIGHTEST_BACKGROUND:
            raise ValueError(f"{colour} is too light for white text; choose a darker colour")
        if about.field_name == "accent" and light < _DARKEST_ACCENT:
            raise ValueError(f"{colour} is too dark for black text; choose a lighter colour")
        return f"#{digits}"


class CampaignTable(Table):
    format: Literal["gridproof-campaign/1"]
    id: Name | None = None
    title: Name
    game: str | None = None
    author: Text = ""
    about: Text = ""
    ending: Text = ""
    cover: File | None = None
    colours: Colours = Colours()
    adventure: Document = Field(default={})
    chapter: list[ChapterTable] = Field(min_length=1)


class Listed(NamedTuple):
    """A level where the file lists it."""

    place: str
    chapter: int
    table: LevelTable


@dataclass(frozen=True)
class Plan:
    path: Path
    table: CampaignTable

    @cached_property
    def _folder(self) -> Path:
        return self.path.parent.resolve()

    def levels(self) -> Iterator[Listed]:
        for index, chapter in enumerate(self.table.chapter):
            for number, level in enumerate(chapter.level, start=1):
                yield Listed(f"chapter {index + 1}, level {number}", index, level)

    def file(self, name: str) -> Path:
        """Where a file that the campaign names lies, which may be nowhere but in its folder."""
        path = self.path.parent / name.replace("\\", "/")
        try:
            is_inside = path.resolve().is_relative_to(self._folder)
        except (OSError, RuntimeError, ValueError):
            raise LevelError(f"{quoted(name)} cannot be the name of a file") from None
        if not is_inside or re.match(r"[/\\]|[A-Za-z]:", name):
            raise LevelError(
                f"{quoted(name, 80)} is not a path inside the campaign's folder; copy it there"
            )
        return path

    def existing(self, name: str) -> Path:
        if not (path := self.file(name)).is_file():
            beside = {other.name.lower(): other.name for other in path.parent.glob("*")}
            meant = beside.get(nearest(path.name, tuple(beside), 0.8) or "")
            advice = f'; did you mean "{meant}"?' if meant and meant != path.name else ""
            raise LevelError(f"there is no file {quoted(name, 80)}{advice}")
        return path


def read_plan(path: Path) -> Plan:
    with located(str(path)):
        if not path.is_file():
            raise LevelError("no such file")
        text = read_file(path).text
        try:
            written = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise LevelError(_not_toml(str(error), text)) from None
        except (RecursionError, ValueError):
            raise LevelError("not valid TOML: a value is too long or too deeply nested") from None
        if str(found := written.get("format", FORMAT)).startswith(FORMAT[:-1]) and found != FORMAT:
            raise LevelError(f"format: {quoted(found)} needs a newer Gridproof")
        plan = Plan(path, checked(CampaignTable, written))
        if (count := sum(1 for _ in plan.levels())) > MAX_LEVELS:
            raise LevelError(f"a campaign may have {MAX_LEVELS:,} levels, not {count:,}")
    return plan


def in_quotes(text: str) -> str:
    """As a string of TOML."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def checked(model: type[T], written: Document) -> T:
    """A table as its model. A misspelt key is named before the key that it leaves missing."""
    try:
        return model.model_validate(written)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    steps, kind = problem["loc"], problem["type"]
    if kind == "extra_forbidden":
        *steps_before, key = steps
        cause = f"unknown key {quoted(key)}{choices(str(key), _keys(model, steps_before))}"
        steps = tuple(steps_before)
    elif kind == "missing":
        cause = "missing" + f'; begin with format = "{FORMAT}"' * (steps == ("format",))
    elif kind == "value_error":
        cause = problem["msg"].removeprefix("Value error, ")
    else:
        rule = f"expected {_KINDS[kind]}" if kind in _KINDS else problem["msg"]
        cause = f"{rule[0].lower()}{rule[1:]}; found {quoted(problem['input'])}"
    place = "".join(f" {step + 1}" if isinstance(step, int) else f", {step}" for step in steps)
    raise LevelError(f"{place[2:]}: {cause}" if place else cause)


def choices(word: str, known: Sequence[str]) -> str:
    """What follows the refusal of a word: the nearest right one, or else all of them."""
    if meant := nearest(word[:40], tuple(known)):
        return f'; did you mean "{meant}"?'
    return f"; choose from {', '.join(known)}" if known else "; this game has none"


def _keys(model: type[BaseModel], steps: Sequence[int | str]) -> list[str]:
    for step in steps:
        if isinstance(step, str):
            kind: Any = model.model_fields[step].annotation
            model = next(iter(get_args(kind)), kind)
    return list(model.model_fields)


def _not_toml(cause: str, text: str) -> str:
    if (at := re.fullmatch(r"(.*) \(at line ([0-9]+), column ([0-9]+)\)", cause)) is None:
        return f"not valid TOML: {cause}"
    line = text.split("\n")[int(at[2]) - 1]
    advice = ""
    if line[int(at[3]) - 1 :].startswith("\xa0"):
        advice = "; that is a no-break space, so type a plain one in its place"
    elif "\\" in line:
        advice = "; write a path with / in place of \\"
    elif at[1] == "Invalid value":
        advice = '; put text in straight quotes, as in name = "Side door"'
    return f"line {at[2]}, column {at[3]}: {at[1].lower()} in {quoted(line.strip(), 60)}{advice}"
