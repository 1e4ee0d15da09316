import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridproof
from gridproof import learn, rockets
from gridproof.core.hashing import hash_text
from gridproof.corpus.read.levels import Levels
from gridproof.rockets.symmetry import digest
from tests.learn.support import (
    PLAIN,
    RING,
    rows_of,
    write_lines,
    write_parquet,
)
from tests.support import run

HASH = hash_text(digest(rockets.read(RING).level))
ANOTHER_WIN = '[[2, 1, "west"]]'


def score(folder, content, name="p.jsonl"):
    path = Path(folder, name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    levels = write_lines(Path(folder, "levels.jsonl"), RING | {"seed": 41})
    return learn.evaluate(levels, predictions=path, split="all")


def line(answer, key="solution"):
    return f'{{"hash": "{HASH}", "{key}": {answer}}}\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.jsonl", line(ANOTHER_WIN)),
        ("p.jsonl", line("[604]", "actions")),
        ("p.jsonl", line("[604, 784]", "actions")),
        ("p.jsonl", "\n" + line(ANOTHER_WIN).upper().replace("\n", " \r\n\r\n") * 2),
        ("p.jsonl", line(ANOTHER_WIN).encode("utf-16")),
        ("p.txt", line(ANOTHER_WIN).encode("utf-8-sig")),
        ("p.json", f'{{\n "{HASH}": {ANOTHER_WIN}\n}}'),
        ("p.json", f"[\n{line(ANOTHER_WIN)}]"),
        ("p.csv", f'hash,solution\n{HASH},"[[2,1,""west""]]"\n'),
        ("p.csv", f"hash,solution\n{HASH},{ANOTHER_WIN}\n"),
        (
            "p.csv",
            f"My run;;\r\n\r\nNote;Hash ;Actions\r\n;;\r\né;{HASH.upper()};[604]\r\n".encode(
                "cp1252"
            ),
        ),
        ("p.csv", f'hash,why,solution\n{HASH},"Go\n\n""left"",\nthen",[604]\n'),
        ("p.tsv", "seed\tbfs_solution\n41\t[((2, 1), 'west')]\n"),
    ],
)
def test_any_win_counts_however_the_file_was_saved(tmp_path, name, content):
    found = score(tmp_path, content, name)
    assert (found.overall.solved, found.problems) == (1, [])


@pytest.mark.parametrize(
    ("content", "ending", "message"),
    [
        (
            line('[[2, 1, "sideways"]]'),
            "malformed",
            r"line 1: solution[0]: 'sideways' is not a direction",
        ),
        (line('[[7, 1, "west"]]'), "malformed", "off the 3x3 board"),
        (line("7"), "malformed", "solution: expected a list, found 7"),
        (line("null"), "malformed", "gives no `solution`"),
        ("\n" + line('[[2, 1, "we'), "malformed", "line 2: column"),
        (line("[604, 2.5]", "actions"), "malformed", "actions[1]: actions are whole numbers"),
        (line(ANOTHER_WIN) + line("[]"), "malformed", "line 2: a level gets one try, and line 1"),
        (line('[[1, 1, "west"]]'), "illegal", "that tile is a rocket"),
        (line("[15]", "actions"), "illegal", "action 15 is masked"),
        (line("[604, 784, 784]", "actions"), "illegal", "over after 2 actions"),
        (
            line(ANOTHER_WIN).replace(HASH, "f" * 16),
            "missing",
            "line 1: ffffffffffffffff is not in the corpus",
        ),
    ],
)
def test_a_bad_prediction_is_a_failure_reported_by_its_row(tmp_path, content, ending, message):
    found = score(tmp_path, content)
    assert [result.ending for result in found.results] == [ending]
    (problem,) = found.problems
    assert message in problem


def test_a_broken_line_spoils_no_other(tmp_path):
    for name, content in [
        ("p.jsonl", "[" * 10**5 + '\n{"hash": 5}\n' + line(ANOTHER_WIN)),
        ("p.csv", f'hash,actions\nx,"[1\n{HASH},[604]\ny,"[2\n'),
        ("p.csv", f'hash,actions\n"oops,[1]\n5,[1]\n{HASH},[604]\n'),
    ]:
        found = score(tmp_path, content, name)
        assert (found.overall.solved, len(found.problems)) == (1, 2)


def test_a_corpus_is_a_perfect_file_of_predictions_for_itself(game, corpus_of):
    corpus = corpus_of(game.name)
    found = learn.evaluate(corpus, predictions=corpus, split="train")
    assert (found.overall.rate, found.problems) == (1, [])


def test_an_eleven_column_csv_is_keyed_by_seed_or_by_the_hash_of_its_boards(corpus_of, tmp_path):
    csv = corpus_of("rockets", ".csv", **PLAIN)
    rows = rows_of(corpus_of("rockets", **PLAIN))
    answers = [{"hash": row["hash"], "actions": row["solution_actions"]} for row in rows]
    for predictions in (csv, write_parquet(tmp_path / "p.parquet", answers)):
        assert learn.evaluate(csv, predictions=predictions).overall.rate == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "header names an `id` or a `hash`"),
        (b"id,answer\n1,2\n", "header names an `id` or a `hash`"),
        (
            b'{"id": 1}\n{"id": 2}\n',
            "holds no row with an `id` or a `hash`, and a `solution` or `actions`; line 1",
        ),
        (b"PAR1 and no more", "not readable as Parquet"),
        (b"PK\x03\x04", "a zip file or a workbook"),
        (b"[" + b" " * 5 * 2**20, "at most 4 MiB; use JSON Lines"),
    ],
    ids=range(6),
)
def test_a_file_that_holds_no_predictions_is_bad_input(corpus, tmp_path, content, message):
    (path := tmp_path / "p").write_bytes(content)
    result = run("evaluate", corpus, "--predictions", path)
    assert (result.code, message in result.err) == (2, True), result.err


WORDS = st.sampled_from(
    ["west", "dig", "flag", "exit", "enter", "map", "walk", "place", "swap", "clear", "hint"]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=1),
    max_leaves=8,
)


@settings(max_examples=15)
@given(answers=st.lists(st.lists(VALUES, max_size=3) | VALUES, min_size=6, max_size=6))
def test_no_answer_crashes_the_evaluation(game, corpus_of, answers):
    corpus = corpus_of(game.name)
    pairs = zip(Levels(corpus, "all", limit=6).rows(["hash"]), answers, strict=False)
    with tempfile.TemporaryDirectory() as folder:
        rows = ({"hash": row["hash"], "solution": answer} for row, answer in pairs)
        path, lost = write_lines(Path(folder, "p.jsonl"), *rows), Path(folder, "lost.jsonl")
        found = learn.evaluate(corpus, predictions=path, split="all", limit=6, failures=lost)
        assert len(list(gridproof.load(lost))) == sum(not result.solved for result in found.results)
    spoilt = [result for result in found.results if result.ending in ("malformed", "illegal")]
    assert len(json.loads(json.dumps(found.as_json()))["problems"]) == len(spoilt)


PIECES = [
    HASH,
    "hash",
    "seed",
    "solution",
    "actions",
    "604",
    "1e999",
    "PAR1",
    "\ufeff",
    *'[]{}",;:\n\r\0 ',
]


@settings(max_examples=200)
@given(
    head=st.sampled_from(["", "hash,solution\n", "actions;seed\n", line("[]")]),
    pieces=st.lists(st.sampled_from(PIECES), max_size=14),
    tail=st.binary(max_size=2),
    name=st.sampled_from(["p.jsonl", "p.json", "p.csv"]),
)
def test_no_file_crashes_the_reader(head, pieces, tail, name):
    with tempfile.TemporaryDirectory() as folder:
        try:
            said = str(score(folder, (head + "".join(pieces)).encode() + tail, name))
        except gridproof.LevelError as error:
            said = str(error)
    assert name in said


def test_turns_of_a_level_are_told_apart_by_id_and_refused_by_hash(tmp_path):
    levels = [rockets.rotated(rockets.read(RING).level, turns) for turns in range(4)]
    keys = list(map(gridproof.identify, levels))
    moves = [rockets.write(one, rockets.Solver().solve(one).solution)["solution"] for one in levels]
    rows = [key._asdict() | {"solution": one} for key, one in zip(keys, moves, strict=True)]
    path = write_lines(tmp_path / "p.jsonl", *rows)
    assert learn.evaluate(levels, predictions=path, split="all").overall[:2] == (4, 4)
    write_lines(path, *(row | {"id": number} for number, row in enumerate(rows)))
    with pytest.raises(gridproof.LevelError, match=f"line 1: the hash {HASH} names 4 different"):
        learn.evaluate(levels, predictions=path, split="all")
    assert learn.evaluate(levels[:1], predictions=path, split="all").overall.rows == 1


def test_answers_for_other_splits_are_counted(corpus, tmp_path):
    rows = rows_of(corpus)
    others = [{"id": row["id"], "solution": []} for row in rows if row["split"] != "test"]
    assert f"not chosen: {len(others)} answers" in str(learn.evaluate(corpus, predictions=corpus))
    with pytest.raises(
        gridproof.SettingsError, match="none for a chosen level in the split `test`"
    ):
        learn.evaluate(corpus, predictions=write_lines(tmp_path / "p.jsonl", *others))
