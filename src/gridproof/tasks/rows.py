"""A corpus as rows of tasks, and those rows as a file."""

from __future__ import annotations

import base64
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from gridproof.contracts.words import Words
from gridproof.core.calls import Progress
from gridproof.core.documents import Document, dump_json
from gridproof.core.drawing.png import png
from gridproof.core.errors import LevelError, SettingsError, counted, located
from gridproof.core.outputs import drafted
from gridproof.corpus.read.batches import in_batches
from gridproof.corpus.read.levels import ROW, Levels
from gridproof.tasks.conversation import Conversation
from gridproof.tasks.moves import write_answer
from gridproof.tasks.replies import judge, prompt

FORMAT = "gridproof-task/2"
SUFFIXES = (".jsonl", ".parquet")
NO_MOVE, NO_SOLUTION = "no move is needed", "no solution is known"

_TIMEOUT_MS = 2_000
_ROWS_AT_ONCE = 500
_MESSAGES = pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))
_REWARD_MODEL = pa.struct([("style", pa.string()), ("ground_truth", pa.string())])
_EXTRA_INFO = pa.struct([("index", pa.int64()), ("split", pa.string())])
"""verl reads these two columns, with `data_source` and `ability`."""
_IMAGE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])
_AS_PICTURE = {"huggingface": dump_json({"info": {"features": {"image": {"_type": "Image"}}}})}


def needs_a_move(words: Words, level: Any, solution: Sequence[Any] | None) -> bool:
    if solution is not None and not solution:
        return False
    return words.question is None or words.question.pose(level) is not None


class TaskRows:
    """The selected levels as tasks. `skipped` counts those that make none, by the reason."""

    def __init__(self, corpus: Levels, reasoning: bool, images: bool) -> None:
        self._corpus, self._game = corpus, corpus.game
        self._words: Words = corpus.game.words()
        self.skipped: Counter[str] = Counter()
        own = {"format": pa.string(), "game": pa.string(), "prompt_version": pa.int64()}
        own |= {"prompt": _MESSAGES, "completion": _MESSAGES}
        own |= {"answer": pa.string(), "level": pa.string()}
        own |= {"data_source": pa.string(), "ability": pa.string()}
        own |= {"reward_model": _REWARD_MODEL, "extra_info": _EXTRA_INFO}
        own |= {"reasoning": pa.string()} if reasoning else {}
        own |= {"image": _IMAGE} if images else {}
        filled = corpus.filled_columns()
        kept = {one.name: one.type for one in corpus.schema if one.name in filled}
        self._columns = [name for name in kept if name not in own]
        fields = own | {name: kept[name] for name in self._columns}
        self.schema = pa.schema(fields, _AS_PICTURE if images else None)

    def __iter__(self) -> Iterator[Document]:
        is_empty = True
        for row in self._rows():
            is_empty = False
            yield row
        if is_empty:
            why = "".join(f"; {line}" for line in self.notes)
            raise SettingsError(f"{self._corpus.name}: gives no task{self._corpus.selection}{why}")

    @property
    def notes(self) -> list[str]:
        return [f"skipped {counted(n, 'level')} where {why}" for why, n in self.skipped.items()]

    def tables(self, rows: Iterator[Document] | None = None) -> Iterator[pa.Table]:
        for batch in in_batches(rows or self, _ROWS_AT_ONCE, lambda row: 0):
            yield pa.Table.from_pylist(batch, self.schema)

    def _rows(self) -> Iterator[Document]:
        for cells in self._corpus.rows([*self._columns, "level", "solution"]):
            entry = self._corpus.entry(cells)
            puzzle = entry.puzzle()
            with located(entry.place):
                solution = puzzle.solution
                if solution is None:
                    solution = self._solve(puzzle.level)
                if solution is None or not needs_a_move(self._words, puzzle.level, solution):
                    self.skipped[NO_SOLUTION if solution is None else NO_MOVE] += 1
                    continue
                row = self._task(puzzle.level, solution)
            row |= {"data_source": f"gridproof/{self._game.name}", "ability": "puzzle"}
            row["reward_model"] = {"style": "rule", "ground_truth": row["level"]}
            row["extra_info"] = {"index": cells[ROW], "split": cells["split"]}
            yield {name: row.get(name, cells.get(name)) for name in self.schema.names}

    def _solve(self, level: Any) -> tuple[Any, ...] | None:
        rules, found = self._game.rules, self._game.source.solve(level, _TIMEOUT_MS)
        return rules.read(rules.write(level) | {"solution": found.fields["solution"]}).solution

    def _task(self, level: Any, solution: Sequence[Any]) -> Document:
        row = {"format": FORMAT, "game": self._game.name, "prompt_version": self._words.version}
        row["prompt"] = [_message("user", prompt(level))]
        return row | (self._one_reply if self._words.question else self._turns)(level, solution)

    def _one_reply(self, level: Any, solution: Sequence[Any]) -> Document:
        question = self._words.question
        assert question is not None
        subject = question.pose(level)
        moves = question.answer(subject, solution)
        answer = _winning(subject, write_answer(question.phrases, moves))
        reasoning = question.reasoning(subject, moves) if "reasoning" in self.schema.names else ""
        return {
            "completion": [_message("assistant", reasoning, answer)],
            "answer": answer,
            "level": dump_json(question.write(subject)),
            "reasoning": reasoning,
            "image": self._image(lambda: question.picture(level)),
        }

    def _turns(self, level: Any, solution: Sequence[Any]) -> Document:
        """One move to a reply, unless there are more moves than turns."""
        rules, words, talk = self._game.rules, self._words, Conversation(level)
        answer = _winning(level, write_answer(words.phrases, solution))
        state, size = words.begin(rules.start(level)), -(-len(solution) // talk.turns_left)
        messages, lines = [], list[str]()
        for first in range(0, len(solution), size):
            moves = solution[first : first + size]
            for move in moves if "reasoning" in self.schema.names else ():
                lines.append(words.explain(state, move))
                state, _ = rules.apply(state, move)
            reply = _message("assistant", *lines[first:], write_answer(words.phrases, moves))
            messages += [reply, _message("user", talk.step(reply))]
        return {
            "completion": messages[:-1],
            "answer": answer,
            "level": dump_json(rules.write(level)),
            "reasoning": "\n".join(filter(None, lines)),
            "image": self._image(lambda: rules.unspoiled(level).picture),
        }

    def _image(self, draw: Callable[[], Any]) -> Document | None:
        return {"bytes": png(draw()), "path": None} if "image" in self.schema.names else None


def _message(role: str, *paragraphs: str) -> dict[str, str]:
    return {"role": role, "content": "\n\n".join(filter(None, paragraphs))}


def _winning(level: Any, answer: str) -> str:
    if not (found := judge(level, answer, partial=False, seeks_optimum=False)).won:
        raise LevelError(f"the stored solution does not win. {found.reason}")
    return answer


def write_tasks(tasks: TaskRows, path: Path, force: bool, progress: Progress) -> int:
    """Write every row or, after an error, none. Gives their number."""
    count = 0

    def rows() -> Iterator[Document]:
        nonlocal count
        for count, row in enumerate(tasks, start=1):
            progress(count, None)
            yield row

    with drafted(path, force) as draft, draft.open("wb") as file:
        if path.suffix.lower() == ".jsonl":
            file.writelines(map(_line, rows()))
        else:
            with pq.ParquetWriter(file, tasks.schema, compression="zstd") as writer:
                for table in tasks.tables(rows()):
                    writer.write_table(table)
    return count


def _line(row: Document) -> bytes:
    if "image" in row:
        row["image"] = "data:image/png;base64," + base64.b64encode(row["image"]["bytes"]).decode()
    return json.dumps(row, separators=(",", ":"), default=str).encode() + b"\n"
