import re
from types import SimpleNamespace
from xml.etree import ElementTree

import gridproof
from gridproof.corpus.make.pack import choose
from tests.support import QUICK, generate, manifest_of, run

ROWS = SimpleNamespace(difficulty_columns=("length",), variety_columns=("cats",), label_column="")
GAME = SimpleNamespace(rows=ROWS)


def test_rare_hard_levels_get_their_share_and_picks_vary():
    rows = [{"length": 3, "cats": 0}] + [{"length": 1, "cats": n % 4 == 3} for n in range(40)]
    picked = [rows[place] for place in choose(GAME, rows, 3)]
    assert [(row["length"], row["cats"]) for row in picked] == [(1, False), (1, True), (3, 0)]


def test_a_pack_is_a_corpus_with_a_contact_sheet(tmp_path, game):
    pack = tmp_path / "pack.jsonl"
    command = (
        "pack",
        game.name,
        QUICK[game.name],
        "--count 3 --candidates 6 --workers 1 --out",
        pack,
    )
    assert run(*command).code == 0
    verdict = gridproof.verify(pack)
    assert (verdict.faults, verdict.rows) == ([], 3)
    sheet = ElementTree.parse(tmp_path / "pack.jsonl.svg")
    assert len(sheet.findall("{*}svg")) == 3
    assert run(*command).code == 2
    assert len(list(tmp_path.iterdir())) == 3


def test_a_rockets_pack_is_tight_and_rises(tmp_path):
    assert run("pack rockets", QUICK["rockets"], "--count 12 --out", tmp_path / "a.jsonl").code == 0
    puzzles = list(gridproof.load(tmp_path / "a.jsonl"))
    lengths = [len(puzzle.solution) for puzzle in puzzles]
    assert lengths == sorted(lengths) == [puzzle.level.arrows for puzzle in puzzles]
    assert 1 == lengths[0] < lengths[-1]


def test_the_audit_charts_the_corpus_and_needs_no_other_file(tmp_path, game):
    corpus = generate(tmp_path / "<b>&.csv", 5, "--workers 1", game.name)
    assert run("audit", corpus, "--out", tmp_path / "a.html").code == 0
    page = (tmp_path / "a.html").read_text()
    for heading in ("Labels", "Solution lengths", "Sizes", "Discards", "Samples: "):
        assert f"<h2>{heading}" in page
    for label, count in manifest_of(corpus)["labels"].items():
        assert re.search(f">{label}</th>.*?</svg></td><td>([0-9]+)<", page)[1] == str(count)
    assert "<figure><svg" in page
    assert not re.search('<b>|<script|src=|href="(?!data:)', page)
