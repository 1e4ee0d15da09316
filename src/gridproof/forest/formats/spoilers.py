"""A board from a chat, where each hidden cell is a spoiler: `||:bomb:||` or `>!1!<`.

It holds every mine, so with a start it is a level. Without one it is the position that a reader of
the chat sees.
"""

from __future__ import annotations

import re

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, located
from gridproof.core.files import UserFile
from gridproof.core.readings import Fit, Format
from gridproof.forest.formats.boards import Facts, document_of, given
from gridproof.forest.formats.lines import check_count, read_lines
from gridproof.forest.formats.marks import MEANINGS, plain, write_marks
from gridproof.forest.level import checked_rows
from gridproof.forest.position import DIGITS, HIDDEN, KNOWN_TRAP

_MARK = r"<a?:\w{1,40}:[0-9]{1,24}>|:\w{1,40}:|[^\s|`]"
_SPOILER = re.compile(rf"(?:\|\||>!)[ `]{{0,4}}({_MARK})[ `]{{0,4}}(?:\|\||!<)")
_CELL = re.compile(rf"{_SPOILER.pattern}|({_MARK})")
_TITLE = re.compile(r"[0-9]{1,2}|[0-9]+x[0-9]+|[-_*#=\s,;]*")
_PADDING = re.compile(r'[,;"]')

Row = list[tuple[str, bool]]
"""Each cell's mark, and whether it is hidden."""


def _fit(file: UserFile) -> Fit:
    head = file.text[:20_000]
    return Fit.of(not head.lstrip().startswith("{") and len(_SPOILER.findall(plain(head))) > 1)


def _read(file: UserFile) -> list[Document]:
    facts = given(file)
    boards: list[list[Row]] = [[]]
    for line in read_lines(file.text):
        cells = _CELL.findall(_PADDING.sub("", line.marks))
        row = [(hidden or shown, bool(hidden)) for hidden, shown in cells]
        is_known = all(mark in MEANINGS or mark in facts.marks for mark, _ in row)
        is_open_row = row and is_known and not _TITLE.fullmatch(line.text)
        if is_open_row or any(is_hidden for _, is_hidden in row):
            boards[-1].append(row)
        elif row:
            boards.append([])
    if not (boards := [board for board in boards if board]):
        raise LevelError("no cell is in a spoiler, such as ||:one:||")
    check_count(len(boards), sum(len(row) for board in boards for row in board))
    documents = []
    for number, board in enumerate(boards, start=1):
        with located(f"board {number}"):
            documents.append(_document(board, facts))
    return documents


def _document(board: list[Row], facts: Facts) -> Document:
    marks = {mark for row in board for mark, _ in row}
    meanings = {mark: facts.marks.get(mark) or _meaning(mark, marks) for mark in marks}
    unknown = sorted(mark for mark in marks if not meanings[mark])
    # Bots let their users choose the mine's picture. The numbers will show if this is wrong.
    if len(unknown) > 1 or (unknown and KNOWN_TRAP in meanings.values()):
        raise LevelError(f"{unknown[0]} is not a known mark; give {write_marks({unknown[0]: '0'})}")
    rows = ["".join(meanings[mark] or KNOWN_TRAP for mark, _ in row) for row in board]
    checked_rows("rows", rows, DIGITS + KNOWN_TRAP)
    if facts.start or all(is_hidden for row in board for _, is_hidden in row):
        return document_of(rows, facts)
    view = [
        "".join(HIDDEN if is_hidden else mark for mark, (_, is_hidden) in zip(*pair, strict=True))
        for pair in zip(rows, board, strict=True)
    ]
    return document_of(view, Facts(total="".join(rows).count(KNOWN_TRAP)))


def _meaning(mark: str, marks: set[str]) -> str:
    """No mark means a hidden cell here, which leaves one meaning at most."""
    meanings = [one for one in MEANINGS.get(mark, "") if one in DIGITS + KNOWN_TRAP]
    unused = [one for one in meanings if one == mark or one not in marks]
    return next(iter(unused or meanings), "")


SPOILERS = Format("spoilers", "a chat's board of spoilers", _fit, _read)
