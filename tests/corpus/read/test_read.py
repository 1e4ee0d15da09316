import contextlib
import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridproof
from gridproof import GridproofError, LevelError
from gridproof.core.files import MAX_LEVEL_BYTES, UserFile
from gridproof.corpus.read.entries import source_records
from tests.support import FIXTURES

STORED = sorted(path for path in (FIXTURES / "corpus").glob("*/*") if path.suffix != ".json")
SHEETS = [path for path in STORED if path.suffix == ".csv"]
ROCKETS = FIXTURES / "corpus" / "1" / "rockets.csv"


def name_of(path):
    return f"{path.parent.name}-{path.name}"


def sheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def puzzles(name, data):
    return [record.entry().puzzle() for record in source_records(UserFile(name, data))]


SAVED = {
    "mark and CRLF": lambda rows: sheet(rows).encode("utf-8-sig"),
    "semicolons": lambda rows: sheet(rows, delimiter=";").encode("cp1252"),
    "separator line": lambda rows: ("sep=;\n" + sheet(rows, delimiter=";")).encode(),
    "Unicode text": lambda rows: sheet(rows, delimiter="\t").encode("utf-16"),
    "all quoted": lambda rows: sheet(rows, quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
    "title": lambda rows: sheet([["Énigmes", ""], [], *rows]).encode("cp1252"),
    "blank rows": lambda rows: sheet([*rows[:2], [""] * 11, [], *rows[2:], [" "]]).encode(),
    "capitals": lambda rows: sheet([[f" {c.upper()} " for c in rows[0]], *rows[1:]]).encode(),
    "reordered": lambda rows: sheet([["", *row[::-1], "note"] for row in rows]).encode(),
    "floats": lambda rows: sheet([rows[0], *([f"{r[0]}.0", *r[1:]] for r in rows[1:])]).encode(),
    "header again": lambda rows: sheet([*rows[:2], rows[0], *rows[2:]]).encode(),
}


@pytest.mark.parametrize("path", STORED, ids=name_of)
def test_every_stored_corpus_still_verifies(path):
    verdict = gridproof.verify(path)
    assert (verdict.faults, verdict.has_manifest) == ([], True)
    assert verdict.rows > 0


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("path", SHEETS, ids=name_of)
def test_a_csv_reads_the_same_however_it_was_saved(path, way):
    rows = list(csv.reader(path.read_text().splitlines()))
    assert puzzles("saved.txt", SAVED[way](rows)) == list(gridproof.load(path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_reads_the_same_as_lines_as_a_list_and_indented(encoding):
    path = ROCKETS.with_suffix(".jsonl")
    clean, documents = (
        list(gridproof.load(path)),
        list(map(json.loads, path.read_text().splitlines())),
    )
    spaced = path.read_text().replace("\n", " \r\n\r\n").encode(encoding)
    assert puzzles("a.jsonl", spaced) == puzzles("a.json", spaced) == clean
    assert puzzles("a.json", json.dumps(documents).encode(encoding)) == clean
    assert puzzles("a.jsonl", json.dumps(documents[0], indent=2).encode(encoding)) == clean[:1]


HEADER, FIRST = ROCKETS.read_bytes().splitlines(keepends=True)[:2]
BAD_FILES = {
    "line 2: seed: '4.29E.09' is not a whole": (
        "a.csv",
        HEADER + b"4.29E+09" + FIRST[FIRST.index(b",") :],
    ),
    "line 3: has 2 cells, but the header has 11": ("a.csv", HEADER + FIRST + b"7,5\n"),
    "line 1: the header lacks num_cats": ("a.csv", HEADER.replace(b"num_cats,", b"")),
    "the column 'seed' is there twice": ("a.csv", b"seed," + HEADER),
    "no header": ("a.csv", FIRST),
    "line 2: column 2: not valid JSON": ("a.jsonl", b"\n{oops}\n"),
    "game: 'chess' is not a game": ("a.json", b'{"game": "chess"}'),
    "game: missing": ("a.json", b"{}"),
    "a level is a JSON object": ("a.json", b"7"),
    "the file is empty": ("a.txt", b"\n"),
    "save the sheet as CSV": ("a.xlsx", b"PK\x03\x04"),
    "not readable as Parquet": ("a.parquet", b"PAR1 and no more"),
    "line 1: longer than 4 MiB": ("a.jsonl", b"{}" + b" " * MAX_LEVEL_BYTES),
    "at most 4 MiB": ("a.json", b"{" + b" " * MAX_LEVEL_BYTES),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_named_with_the_place_and_the_cause(tmp_path, message):
    name, data = BAD_FILES[message]
    (tmp_path / name).write_bytes(data)
    with pytest.raises(LevelError, match=f"{name}: .*{message}"):
        list(gridproof.load(tmp_path / name))


EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 6),
        st.binary(max_size=3) | st.text('0123456789-.,;"[]{}()e\n', max_size=12).map(str.encode),
    ),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("path", STORED, ids=name_of)
@settings(max_examples=60)
@given(edits=EDITS)
@pytest.mark.filterwarnings("ignore:.*unknown key")
def test_a_damaged_corpus_gives_a_verdict_or_a_clear_error(tmp_path_factory, path, edits):
    data = bytearray(path.read_bytes())
    for where, length, replacement in edits:
        place = int(where * len(data))
        data[place : place + length] = replacement
    damaged = tmp_path_factory.getbasetemp() / f"damaged{path.suffix}"
    damaged.write_bytes(data)
    with contextlib.suppress(GridproofError):
        verdict = gridproof.verify(damaged)
        assert all(fault.startswith(str(damaged)) for fault in verdict.faults)


def test_a_parquet_file_that_would_not_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setattr("gridproof.corpus.read.batches.MAX_ROW_GROUP_BYTES", 100)
    with pytest.raises(LevelError, match="row group 0 unpacks"):
        list(gridproof.load(ROCKETS.with_suffix(".parquet")))
