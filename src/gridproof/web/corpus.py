"""The corpus that `play --corpus` opens, indexed in the background so that it can be filtered."""

import json
import math
import re
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi import Path as InPath
from fastapi.responses import Response
from pydantic import Field

from gridproof.contracts.playable import Strict
from gridproof.core.documents import Document, dump_json
from gridproof.core.errors import GridproofError, LevelError, located
from gridproof.core.ranges import ranges
from gridproof.corpus.read.entries import read_records
from gridproof.corpus.read.records import Record
from gridproof.games import game_named
from gridproof.play.errors import NotFoundError
from gridproof.play.schemas import Count
from gridproof.play.wishes import opened
from gridproof.web.errors import Json

PAGE_ROWS = 24
RANGED = ("rating", "length", "size")
"""Facets that a range may filter. A size of 7x9 counts as 9, and a rating of 4.8 as 4."""
FACETS = (*RANGED, "split", "label")
_ORDERS = {"difficulty": "difficulty, row", "file": "row"}
_MOST_CHOICES, _MOST_RANGES = 200, 8
_RANGE = re.compile("([0-9]{1,9})-([0-9]{1,9})")

Word = Annotated[str | None, Field(max_length=40)]


class Filter(Strict):
    """Rows must match everything that is given. A number may be a range, as in 5-8."""

    label: Word = None
    rating: Word = None
    length: Word = None
    size: Word = None
    split: Word = None
    seed: Word = None
    order: Literal["difficulty", "file"] = Field(
        "difficulty", description="Easiest first, by rating or else by length; or as in the file."
    )
    page: Count = 0
    row: Count | None = Field(None, description="Give the page that holds this row instead.")


class CorpusIndex:
    """Rows are numbered from 0, as `show --row` counts. They live in a temporary file."""

    def __init__(self, path: Path) -> None:
        self.name, self._path = path.name, str(path)
        self._lock = threading.Lock()
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute(
            "CREATE TABLE rows (row INTEGER PRIMARY KEY, game, rating, length, size, split, label,"
            " seed, rating_number, length_number, size_number, difficulty)"
        )
        self._db.execute("CREATE INDEX easiest_first ON rows (difficulty)")
        self._db.execute("CREATE TABLE levels (row INTEGER PRIMARY KEY, document)")
        self._choices: dict[str, set[str]] = {facet: set() for facet in FACETS}
        self._numbers: dict[str, set[int]] = {facet: set() for facet in RANGED}
        self._unreadable = 0
        self._first_problem: str | None = None
        records = read_records(path)
        first = next(records, None)
        if first is None:
            raise LevelError(f"{path}: the file holds no level")
        # A file of the wrong kind is refused now, while the user is still at the terminal.
        self._add(0, first)
        self._reader = threading.Thread(target=self._read, args=[records], daemon=True)
        self._reader.start()

    def document(self, row: int) -> Document:
        with self._lock:
            found = self._db.execute("SELECT document FROM levels WHERE row = ?", (row,)).fetchone()
        if found is None:
            raise NotFoundError(f"{self.name} has no readable row {row}")
        document: Document = json.loads(found[0])
        return document

    def search(self, wanted: Filter) -> Document:
        where, given = _condition(wanted)
        columns = ("row", "game", *FACETS, "seed")
        reading = self._reader.is_alive()
        with self._lock:
            (total,) = self._db.execute("SELECT count(*) FROM rows").fetchone()
            (found,) = self._db.execute(
                f"SELECT count(*) FROM rows WHERE {where}", given
            ).fetchone()
            page, order = wanted.page, _ORDERS[wanted.order]
            if wanted.row is not None:
                place = f"(SELECT {order} FROM rows WHERE row = {wanted.row})"
                (before,) = self._db.execute(
                    f"SELECT count(*) FROM rows WHERE {where} AND ({order}) < {place}", given
                ).fetchone()
                page = max(min(before, found - 1), 0) // PAGE_ROWS
            rows = self._db.execute(
                f"SELECT {', '.join(columns)} FROM rows WHERE {where} ORDER BY {order}"
                " LIMIT :rows OFFSET :skipped",
                given | {"rows": PAGE_ROWS, "skipped": page * PAGE_ROWS},
            ).fetchall()
            choices = {facet: sorted(self._choices[facet], key=_natural) for facet in FACETS}
            spans = {facet: ranges(self._numbers[facet], _MOST_RANGES) for facet in RANGED}
        if rows:
            labels = game_named(rows[0][1]).source.labels
            choices["label"].sort(key=lambda label: (*labels, label).index(label))
        return {
            "name": self.name,
            "reading": reading,
            "total": total,
            "unreadable": self._unreadable,
            "problem": self._first_problem,
            "choices": choices,
            "ranges": spans,
            "found": found,
            "page": page,
            "pages": -(-found // PAGE_ROWS),
            "rows": [dict(zip(columns, row, strict=True)) for row in rows],
        }

    def after(self, wanted: Filter) -> int | None:
        """The row that follows `wanted.row` in the filtered list."""
        (where, given), order = _condition(wanted), _ORDERS[wanted.order]
        later = f"({order}) > (SELECT {order} FROM rows WHERE row = :row)"
        query = f"SELECT row FROM rows WHERE {where} AND {later} ORDER BY {order} LIMIT 1"
        with self._lock:
            found = self._db.execute(query, given | {"row": wanted.row}).fetchone()
        return None if found is None else int(found[0])

    def _read(self, records: Iterator[Record]) -> None:
        try:
            for row, record in enumerate(records, start=1):
                try:
                    self._add(row, record)
                except GridproofError as error:
                    self._skip(error)
        except (GridproofError, OSError) as error:
            self._skip(error)

    def _skip(self, error: Exception) -> None:
        self._unreadable += 1
        self._first_problem = self._first_problem or str(error).replace(self._path, self.name)

    def _add(self, row: int, record: Record) -> None:
        entry = record.entry()
        game, puzzle = entry.game, entry.puzzle()
        game.playable()  # A row that cannot be played is not listed.
        rating = entry.row.get("rating")
        length = None if puzzle.solution is None else len(puzzle.solution)
        facts = {
            "rating": None if rating is None else f"{rating:.1f}",
            "length": length,
            "size": game.rules.size(puzzle.level),
            "split": entry.row.get("split"),
            "label": entry.row.get(game.rows.label_column),
            "seed": entry.row.get("seed"),
        }
        words = {name: _word(fact) for name, fact in facts.items()}
        numbers = [_largest_number(words[facet]) for facet in RANGED]
        difficulty = next(one for one in (rating, length, math.inf) if one is not None)
        document = dump_json(game.rules.write(puzzle.level, puzzle.solution))
        with self._lock, self._db:
            values = (row, game.name, *words.values(), *numbers, difficulty)
            self._db.execute(f"INSERT INTO rows VALUES ({', '.join('?' * len(values))})", values)
            self._db.execute("INSERT INTO levels VALUES (?, ?)", (row, document))
            for facet, choices in self._choices.items():
                if (word := words[facet]) is not None and len(choices) < _MOST_CHOICES:
                    choices.add(word)
            for seen, number in zip(self._numbers.values(), numbers, strict=True):
                if number is not None:
                    seen.add(number)


def corpus_routes(index: CorpusIndex | None) -> APIRouter:
    router = APIRouter(prefix="/api/corpus", tags=["corpus"])

    @router.get("", response_model=dict[str, Any])
    def search(wanted: Annotated[Filter, Query()]) -> Json:
        """A page of the rows that match, without their levels or solutions."""
        found = opened(index).search(wanted)
        for row in found["rows"]:
            row["pictured"] = game_named(row["game"]).playable().offers_pictures
        return Json(found)

    @router.get("/next", response_model=dict[str, Any])
    def following(wanted: Annotated[Filter, Query()]) -> Json:
        """The `row` and `game` that follow a row among those that match. Null after the last."""
        row = opened(index).after(wanted)
        game = None if row is None else opened(index).document(row)["game"]
        return Json({"row": row, "game": game})

    @router.get(
        "/{row}/picture",
        response_class=Response,
        responses={200: {"content": {"image/svg+xml": {}}}},
    )
    def picture(row: Annotated[int, InPath(ge=0, le=2**31)]) -> Response:
        """A row's level, if its game hides nothing from the player."""
        document = opened(index).document(row)
        game = game_named(document["game"])
        if not game.playable().offers_pictures:
            raise NotFoundError("a picture would give this level away")
        with located(f"row {row}"):
            drawn = game.rules.picture(game.rules.read(document).level, None)
        return Response(drawn.svg(), media_type="image/svg+xml")

    return router


def _condition(wanted: Filter) -> tuple[str, Document]:
    """A filter as SQL, and the values that it names."""
    given = wanted.model_dump(exclude={"order", "page", "row"}, exclude_none=True)
    terms = [
        f"{facet}_number BETWEEN {ends[1]} AND {ends[2]}"
        if facet in RANGED and (ends := _RANGE.fullmatch(word))
        else f"{facet} = :{facet}"
        for facet, word in given.items()
    ]
    return " AND ".join(["1", *terms]), given


def _largest_number(word: str | None) -> int | None:
    return max(map(int, re.findall("(?<![.0-9])[0-9]+", word or "")), default=None)


def _word(fact: object) -> str | None:
    return None if fact is None else str(fact)[:40].encode(errors="replace").decode()


def _natural(word: str) -> list[str]:
    """A key that puts 9 before 10, and 7x7 before 7x10."""
    return [part.zfill(12) for part in word.split("x")]
