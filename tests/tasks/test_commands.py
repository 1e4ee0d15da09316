"""`tasks`, and `evaluate --replies`."""

import base64
import json
import re
from dataclasses import replace
from itertools import combinations

import pandas as pd
import pyarrow.parquet as pq
import pytest

import gridproof
from gridproof import learn, rockets, tasks
from gridproof.tasks.verl import compute_score
from tests.support import FIXTURES, generate, manifest_of, rows_of, run
from tests.tasks.support import DETOUR, SIDE_DOOR

SAMPLES = FIXTURES / "tasks"
WIN, LOSS = f"<answer>{DETOUR}</answer>", "<answer>none</answer>"


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def load(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    kinds = {".jsonl": "json", ".parquet": "parquet"}
    return lambda path: datasets.load_dataset(
        kinds[path.suffix], data_files=str(path), split="train", cache_dir=str(tmp_path / "cache")
    )


def test_datasets_loads_the_rows_and_their_answers_win(game, tmp_path, load):
    more = "--min-arrows 1" * (game.name == "rockets")
    corpus = generate(tmp_path / "a.parquet", 3, f"--workers 1 {more}", game.name)
    loaded = []
    for out in (tmp_path / "tasks.jsonl", tmp_path / "tasks.parquet"):
        assert (
            run("tasks", corpus, "--split all --reasoning --images --out", out).out
            == f"{out}: 3 tasks\n"
        )
        loaded.append(load(out))
    sources = zip(gridproof.load(corpus), pq.read_table(corpus).to_pylist(), strict=True)
    for text, row, (puzzle, columns) in zip(*loaded, sources, strict=True):
        assert row.pop("image").format == "PNG"
        assert base64.b64decode(text.pop("image").split(",")[1]).startswith(b"\x89PNG")
        assert text.keys() == row.keys()
        assert all(text[key] == row[key] for key in ("prompt", "completion", "level", "hash"))
        assert all(row[key] == columns[key] for key in ("seed", "hash", "split", "length"))
        assert row["prompt"] == [{"role": "user", "content": tasks.prompt(puzzle)}]
        assert tasks.prompt(row["level"]) == tasks.prompt(puzzle)
        assert row["reasoning"].splitlines()[0] in row["completion"][0]["content"]
        for reply in (row["answer"], row["completion"], row["prompt"] + row["completion"]):
            assert tasks.grade(row["level"], reply).won
            assert tasks.grade(puzzle, reply).won
    rows = tasks.dataset(corpus, split="all", limit=2)
    assert set(rows["id"]) < set(loaded[0]["id"])
    assert tasks.reward(list(rows["completion"]), list(rows["level"]), seed=[0, 1]) == [1, 1]


def test_a_picture_does_not_depend_on_what_is_hidden(tmp_path):
    tops = (["*..*", "...."], ["$...", "!*.."])
    boards = ({"rows": [*top, "....", "*.*.", "....", "S..."]} for top in tops)
    head = {"format": "gridproof/1", "game": "forest"}
    solved = {"solution": [[1, 3, "dig"]]}
    corpus = write_lines(tmp_path / "a.jsonl", [head | board | solved for board in boards])
    assert run("tasks", corpus, "--split all --images --out", tmp_path / "b.jsonl").code == 0
    one, other = rows_of(tmp_path / "b.jsonl")
    assert [one[key] == other[key] for key in ("image", "level", "hash")] == [True, True, False]


@pytest.fixture
def corpus(tmp_path):
    """Three levels that `WIN` wins, one that needs no arrow, and one that cannot be won."""
    levels = [replace(SIDE_DOOR, walls=[(x, 1, "south")]) for x in (0, 3)]
    levels = [SIDE_DOOR, *levels, replace(SIDE_DOOR, rockets=[(1, 0)])]
    documents = [rockets.write(one, rockets.Solver().solve(one).solution) for one in levels]
    documents.append(rockets.write(replace(SIDE_DOOR, arrows=0, holes=[(2, 0)])))
    return write_lines(tmp_path / "levels.jsonl", documents)


@pytest.fixture
def hashes(corpus):
    done = run("tasks", corpus, "--split all --out", out := corpus.with_name("tasks.jsonl"))
    assert done.out == (
        f"{out}: 3 tasks; skipped 1 level where no move is needed; "
        "skipped 1 level where no solution is known\n"
    )
    return [row["hash"] for row in rows_of(out)]


def test_a_refusal_leaves_no_file(corpus, tmp_path):
    wrong = write_lines(tmp_path / "wrong.jsonl", [rockets.write(SIDE_DOOR, [(0, 1, "east")])])
    idle = write_lines(tmp_path / "idle.jsonl", rows_of(corpus)[3:4])
    for source, out, message in [
        (wrong, "a.parquet", "row 0: the stored solution does not win"),
        (idle, "a.jsonl", "gives no task; skipped 1 level"),
        (corpus, "a.csv", "must end in .jsonl or .parquet"),
        (corpus, "levels.jsonl", "is an input"),
        (corpus, "wrong.jsonl", "give --force"),
    ]:
        done = run("tasks", source, "--split all --out", tmp_path / out)
        assert (done.code, message in done.err) == (2, True), done.err
    assert len(list(tmp_path.iterdir())) == 3


def evaluated(corpus, replies, more=""):
    if corpus.suffix == ".jsonl":
        corpus = write_lines(corpus.with_name("three.jsonl"), rows_of(corpus)[:3])
    done = run("evaluate", corpus, "--split all --json --replies", replies, more)
    assert done.code == 0, done.err
    return done.objects[0]


def test_pass_at_k_is_the_share_of_k_subsets_that_hold_a_win(corpus, hashes, tmp_path):
    tries = [[WIN, LOSS, "", WIN, "<answer>9,9,n"], [LOSS, LOSS, LOSS, "<answer>1,0,s"]]
    rows = [
        {"hash": at, "reply": one} for at, some in zip(hashes, tries, strict=False) for one in some
    ]
    rows.append({"hash": "0" * 16, "reply": WIN})
    found = evaluated(corpus, replies := write_lines(tmp_path / "r.jsonl", rows), "--by length")
    wins = [[1, 0, 0, 1, 0], [0, 0, 0, 1]]
    for k in range(1, 5):
        shares = [[any(some) for some in combinations(level, k)] for level in wins]
        rate = found["pass_at_k"].pop(str(k))
        assert rate["rate"] == pytest.approx(sum(sum(one) / len(one) for one in shares) / 3)
        assert 0 < rate["low"] < rate["rate"] < rate["high"] < 1
    assert found["pass_at_k"] == {}
    assert found["verdicts"] == {"won": 3, "lost": 4, "unreadable": 1, "illegal": 1}
    assert (found["optimal"], found["missing"]) == (1, 1)
    assert found["by"]["length"]["1"]["rate"] == pytest.approx(0.65 / 3)
    assert found["problems"] == [f"{replies}: line 10: {'0' * 16} is not in the corpus"]
    text = run("evaluate", corpus, "--split all --replies", replies).out
    assert re.search(r"pass@4 +50.0%", text)
    assert "skipped, as no move is needed: 1 level" in text


def test_replies_read_alike_in_every_form(corpus, hashes, tmp_path):
    tries = [f'I say "so",\n\nthen "more".\n{WIN}', LOSS]
    flat = [{"hash": at, "reply": one} for at in hashes for one in tries]
    nested = [{"hash": at, "replies": tries} for at in hashes]
    chats = [row | {"reply": [{"role": "assistant", "content": row["reply"]}]} for row in flat]
    files = [
        write_lines(tmp_path / f"{n}.jsonl", one) for n, one in enumerate((flat, nested, chats))
    ]
    for n, rows in enumerate((flat, nested, chats)):
        files += [tmp_path / f"{n}.parquet", tmp_path / f"{n}.csv"]
        pd.DataFrame(rows).to_parquet(files[-2])
        pd.DataFrame(rows).to_csv(files[-1], encoding="utf-8-sig")
    files.append(tmp_path / "by-hash.json")
    files[-1].write_text(json.dumps(dict.fromkeys(hashes, tries), indent=2), encoding="utf-16")
    for file in files:
        found = evaluated(corpus, file)
        assert (found["verdicts"], found["problems"]) == ({"won": 3, "lost": 3}, []), file.name


def test_a_row_whose_hash_is_empty_is_a_level_without_a_reply(tmp_path):
    source = generate(tmp_path / "a.parquet", 3, "--workers 1 --min-arrows 1", "rockets")
    rows = pd.read_parquet(source)
    replies = write_lines(tmp_path / "r.jsonl", [{"hash": at, "reply": LOSS} for at in rows.hash])
    rows.loc[0, "hash"] = None
    rows.to_parquet(edited := tmp_path / "edited.parquet")
    found = evaluated(edited, replies)
    assert (found["missing"], found["verdicts"]) == (1, {"lost": 2})


def test_bad_replies_and_flags_are_named(corpus, hashes, tmp_path):
    replies = write_lines(tmp_path / "r.jsonl", [{"hash": hashes[0], "reply": WIN}])
    replies.write_text(replies.read_text() + f'{{"hash": "{hashes[0]}", "reply": "cut\n')
    found = evaluated(corpus, replies)
    assert found["verdicts"] == {"won": 1, "unreadable": 1}
    assert "line 2: column" in found["problems"][0]
    for words, message in [
        (["--replies", str(corpus.with_name("tasks.jsonl"))], "holds no row with an `id` or a"),
        (["--replies", str(replies), "--policy", "random"], "give one of --policy"),
    ]:
        done = run("evaluate", corpus, words)
        assert (done.code, message in done.err) == (2, True), done.err


def test_replies_are_graded_on_the_suite(suite, tmp_path):
    rows = []
    for track in ("rockets-gaps", "forest-tier2"):
        written = tasks.dataset(suite / f"{track}.parquet", split="test", limit=2)
        rows += [{"id": row["id"], "replies": [row["answer"], "?"]} for row in written]
    command = (
        "evaluate --suite",
        suite,
        "--limit 4 --replies",
        write_lines(tmp_path / "r.jsonl", rows),
    )
    found = run(*command, "--json").objects[0]
    played = {
        name: one["evaluation"] for name, one in found["tracks"].items() if not one["not_run"]
    }
    assert list(played) == ["rockets-gaps", "forest-tier2"]
    for track in played.values():
        assert [rate["rate"] for rate in track["pass_at_k"].values()] == [0.25, 0.5]
    done = run(*command, "--track dungeon")
    assert (done.code, "dungeon-fair  not run: no level has an answer" in done.out) == (1, True)


@pytest.mark.parametrize("version", [1, 2])
def test_stored_rows_still_grade(version):
    rows = rows_of(SAMPLES / f"tasks-{version}.jsonl")
    assert [row["game"] for row in rows] == ["rockets", "forest", "dungeon"]
    assert (
        tasks.reward([row["completion"] for row in rows], [row["level"] for row in rows]) == [1] * 3
    )


def test_a_list_in_a_csv_cell_is_several_tries_or_is_refused(shared_data, tmp_path):
    folder = shared_data / "reports"
    levels, printed = folder / "four.jsonl", folder / "replies-numpy.csv"
    (one := tmp_path / "a.csv").write_text(printed.read_text().replace("replies", "reply"))
    for replies in (printed, one):
        assert learn.evaluate(levels, replies=replies, split="all").overall.rate == 0.25
    one.write_text(one.read_text().replace("' '", ", ").replace("'", ""))
    with pytest.raises(gridproof.LevelError, match="line 2: reply: this looks like a list"):
        learn.evaluate(levels, replies=one, split="all")


def test_a_providers_response_is_read_and_any_other_object_is_named(corpus, hashes, tmp_path):
    ends = [(WIN, "stop"), (WIN, "length"), (LOSS, "stop")]
    choices = [{"message": {"content": text}, "finish_reason": why} for text, why in ends]
    rows = [{"hash": hashes[0], "response": {"body": {"choices": choices}}}]
    pd.DataFrame(rows).to_csv(tmp_path / "r.csv")
    for path in (write_lines(tmp_path / "r.jsonl", rows), tmp_path / "r.csv"):
        assert evaluated(corpus, path)["verdicts"] == {"won": 1, "unreadable": 1, "lost": 1}
    write_lines(path, [{"hash": hashes[0], "reply": WIN, "finish_reason": "length"}] * 2)
    assert evaluated(corpus, path)["verdicts"] == {"unreadable": 2}
    write_lines(path, [{"hash": hashes[0], "reply": {"generation": WIN}}] * 2)
    done = run("evaluate", corpus, "--split all --replies", path)
    assert (done.code, "with the keys generation" in done.err) == (2, True)


def test_tasks_are_of_the_train_split_and_hold_what_verl_reads(tmp_path):
    corpus = generate(tmp_path / "a.parquet", 60, game="forest")
    assert run("tasks", corpus, "--out", tmp_path / "b.parquet").code == 0
    rows = pq.read_table(tmp_path / "b.parquet").to_pylist()
    assert len(rows) == manifest_of(corpus)["splits"]["train"] < 60
    for reply, score in ((rows[0]["answer"], 1), (rows[0]["prompt"][0]["content"], 0)):
        assert score == compute_score(
            data_source=rows[0]["data_source"],
            solution_str=reply,
            ground_truth=rows[0]["reward_model"]["ground_truth"],
            extra_info=rows[0]["extra_info"],
        )
    first_cell = rows[0]["answer"].split(";")[0]
    assert tasks.reward([first_cell], [rows[0]["level"]]) == [";" not in rows[0]["answer"]]
