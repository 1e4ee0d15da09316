import json
import time

import pytest

from gridproof.contracts.game import Game
from gridproof.core.errors import GridproofError
from gridproof.corpus.read.entries import read_entries
from gridproof.games import game_named
from gridproof.web.corpus import FACETS
from tests.rockets.web.scenes import CORNER
from tests.web.clients import PLAYABLES, Player, accepted, client_for, refused
from tests.web.corpora import generate


def indexed(corpus):
    client = client_for(corpus.parent, corpus=corpus)
    while search(client)["reading"]:
        time.sleep(0.02)
    return client


def search(client, **wanted):
    return accepted(client.get("/api/corpus", params=wanted))


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_rows_are_filtered_paged_and_played(tmp_path, suffix):
    corpus = generate(tmp_path / f"rows.{suffix}", "rockets", 30, "--preset", "small")
    puzzles = [(entry, entry.puzzle()) for entry in read_entries(corpus)]
    client = indexed(corpus)
    assert [row["row"] for row in search(client, page=1, order="file")["rows"]] == [*range(24, 30)]
    rising = sorted(range(30), key=lambda row: len(puzzles[row][1].solution))
    assert [row["row"] for row in search(client, row=rising[24])["rows"]] == rising[24:]
    twos = [row for row, (_, puzzle) in enumerate(puzzles) if len(puzzle.solution) == 2]
    assert [row["row"] for row in search(client, length=2, size="5x5")["rows"]] == twos != []
    following = [client.get(f"/api/corpus/next?length=2&row={row}").json()["row"] for row in twos]
    assert following == [*twos[1:], None]
    entry, puzzle = puzzles[29]
    assert [row["row"] for row in search(client, seed=entry.row["seed"])["rows"]] == [29]
    assert Player(client, "rockets", row=29).view["level"] == entry.game.rules.write(puzzle.level)
    assert client.get("/api/corpus/29/picture").text.startswith("<svg")
    assert search(client, label="' OR 1 --")["found"] == 0


@pytest.mark.parametrize("game", [name for name in PLAYABLES if name != "rockets"])
def test_a_game_with_secrets_is_played_but_never_pictured(tmp_path, game):
    client = indexed(generate(tmp_path / "rows.jsonl", game, 1))
    (row,) = search(client)["rows"]
    assert set(row) == {"row", "game", *FACETS, "seed", "pictured"}
    refused(client.get("/api/corpus/0/picture"), 404)
    assert Player(client, game, row=0).snapshot["origin"]["mode"] == "imported"
    refused(client.post("/api/rockets/runs", json={"row": 0}), 422)


def test_rated_rows_go_by_their_rating_and_not_by_their_label(tmp_path):
    corpus = tmp_path / "rows.jsonl"
    rated = [(10.5, "Easy"), (4.2, "Brutal"), (4.96, "Easy")]
    rows = (CORNER | {"rating": rating, "difficulty_label": label} for rating, label in rated)
    corpus.write_text("\n".join(map(json.dumps, rows)))
    client = indexed(corpus)
    assert [row["rating"] for row in search(client)["rows"]] == ["4.2", "5.0", "10.5"]
    assert [row["row"] for row in search(client, rating="5-10")["rows"]] == [2, 0]


def test_a_bad_row_is_reported_and_the_others_keep_their_numbers(tmp_path):
    corpus = tmp_path / "rows.jsonl"
    corpus.write_text("\n".join(map(json.dumps, [CORNER, CORNER | {"width": 0}, CORNER])))
    client = indexed(corpus)
    found = search(client)
    assert [row["row"] for row in found["rows"]] == [0, 2]
    assert "line 2: width" in found["problem"]
    assert "no readable row 1" in refused(client.post("/api/rockets/runs", json={"row": 1}), 404)


def test_many_sizes_are_offered_as_a_few_ranges_that_miss_no_row(tmp_path):
    corpus = tmp_path / "rows.jsonl"
    corpus.write_text("\n".join(json.dumps(CORNER | {"height": n}) for n in range(3, 33)))
    client = indexed(corpus)
    ranges = search(client)["ranges"]["size"]
    assert (len(ranges), ranges[0], ranges[-1]) == (8, [4, 7], [30, 32])
    assert sum(search(client, size=f"{low}-{high}")["found"] for low, high in ranges) == 30


def test_a_game_without_pages_is_left_off_the_menu_and_its_corpus_refused(tmp_path, monkeypatch):
    game = game_named("rockets")
    bare = Game(game.name, game.about, game.rules, game.source, game.rows)
    monkeypatch.setattr("gridproof.rockets.game.GAME", bare)
    menu = accepted(client_for(tmp_path).get("/api/menu"))
    assert [progress["game"] for progress in menu["games"]] == ["forest", "dungeon"]
    corpus = tmp_path / "rows.jsonl"
    corpus.write_text(json.dumps(CORNER))
    with pytest.raises(GridproofError, match="rockets cannot be played in the browser"):
        client_for(tmp_path, corpus=corpus)


def test_without_a_corpus_the_answer_says_how_to_open_one(client):
    assert "play --corpus" in refused(client.get("/api/corpus"), 404)
