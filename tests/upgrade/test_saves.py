"""Saves and runs that each release really made, beside what that release showed of them."""

import json
import sqlite3
from contextlib import closing

import pytest

from gridproof import forest
from gridproof.forest import campaign
from gridproof.web.store import FILE_NAME, FileStore
from tests.rockets.web.campaigns import RANDOM
from tests.support import FIXTURES
from tests.web.clients import Player, accepted, client_for

RELEASES = ("f624f8f", "070891a")
WON = f"level-{RANDOM.stop(1).id}"
POSITION = {
    "rockets": ("level", "arrows", "left", "fewest", "marks", "tip"),
    "forest": ("view", "level", "lives", "score", "finds"),
    "dungeon": ("tiles", "heroes", "turn", "oil", "deck_count", "par"),
}


def restore(folder, release):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript((FIXTURES / "web" / f"saves-{release}.sql").read_text())


def seen(release, game):
    lines = (FIXTURES / "web" / f"saves-{release}.seen.jsonl").read_text().splitlines()
    return [run for run in map(json.loads, lines) if run["game"] == game]


def position(game, view):
    return {key: view[key] for key in POSITION[game]}


@pytest.mark.parametrize("game", POSITION)
@pytest.mark.parametrize("release", [*RELEASES, "3"])
def test_every_run_opens_where_it_was_and_its_link_resumes_it(tmp_path, release, game):
    restore(tmp_path, release)
    client = client_for(tmp_path)
    runs = [run for run in seen(release, game) if not run["finished"]]
    progress = accepted(client.get(f"/api/{game}/progress"))
    assert {run["id"] for run in progress["unfinished"]} == {run["id"] for run in runs}
    assert [best["key"] for best in progress["bests"]] == [WON] * (game == "rockets")
    for run in runs:
        options = accepted(client.get(f"/api/{game}/runs/{run['id']}"))["origin"]["options"]
        player = Player(client, game, **run["asked"] | {"options": options})
        assert player.id == run["id"]
        assert position(game, player.view) == position(game, run["view"])
        player.move(run["next_move"])
        assert position(game, player.view) == position(game, run["next_view"])


@pytest.mark.parametrize("release", [*RELEASES, "3", "4"])
def test_a_campaigns_puzzle_keeps_its_stars_and_opens_as_it_was_won(tmp_path, release):
    restore(tmp_path, release)
    client = client_for(tmp_path)
    (won,) = (run for run in seen("3" if release == "4" else release, "rockets") if run["finished"])
    *_, listed = accepted(client.get("/api/rockets/campaigns"))["campaigns"]
    assert [level["stars"] for level in listed["chapters"][0]["levels"][:2]] == [2, 0]
    for asked in (won["asked"], {"campaign": "random"}):
        player = Player(client, "rockets", **asked, revisit=True)
        assert player.id == won["id"]
        assert position("rockets", player.view) == position("rockets", won["view"])


@pytest.mark.parametrize("game", POSITION)
def test_a_link_that_a_release_shared_keeps_its_board(tmp_path, game):
    client = client_for(tmp_path)
    for run in seen("f624f8f", game) + seen("070891a", game):
        view = Player(client, game, **run["origin"], link=True).view
        assert position(game, view) == position(game, run["first_view"])


@pytest.mark.parametrize("release", RELEASES)
def test_an_upgraded_file_has_the_tables_of_a_new_one(tmp_path, release):
    def tables(folder):
        with closing(FileStore(folder)) as store, store.reading() as db:
            columns = "sqlite_master AS m LEFT JOIN pragma_table_info(m.name) AS c"
            return set(db.execute(f"SELECT m.name, c.name, c.type, c.pk FROM {columns}"))

    restore(tmp_path, release)
    assert tables(tmp_path) == tables(tmp_path / "new")


@pytest.mark.parametrize("release", RELEASES)
def test_a_forest_run_goes_on_to_the_level_that_its_release_built(release):
    saved, shown = (
        json.loads((FIXTURES / "forest" / f"run-{release}{kind}.json").read_text())
        for kind in ("", ".seen")
    )
    run = forest.load_run(forest.save_run(forest.load_run(saved)))
    assert position("forest", campaign.view(run)) == position("forest", shown["view"])
    while run.status == "playing":
        run, _ = campaign.apply(run, forest.hint(campaign.view(run)).move)
    run, _ = campaign.apply(run, forest.Move("next"))
    assert run.state.level == forest.read(shown["next_level"]).level
