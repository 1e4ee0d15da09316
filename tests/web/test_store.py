import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from gridproof.contracts.playable import Score, Standing
from gridproof.play.errors import StorageError
from gridproof.play.saves import Saves, Stored
from gridproof.play.store import SCHEMA_VERSION
from gridproof.web import Limits
from gridproof.web.store import FILE_NAME, FileStore
from tests.rockets.web.campaigns import PATTERNS, RANDOM
from tests.rockets.web.scenes import CORNER, START, WINNING_ARROW
from tests.web.clients import Player, accepted, client_for, refused

SAMPLES = Path(__file__).parents[1] / "fixtures" / "web"
# What the visitor in saves-2.sql holds.
COOKIE = {"gridproof-fb7d6b9d": "47pyQ9UsseluTpl5DIuDkWje8pcdlp6dfkh_dXt0-eQ"}
CODE = "R8VR-71EG-3XK5-78D2-C549"


def execute(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_an_earlier_schema_version_opens_and_plays_on(tmp_path, version):
    execute(tmp_path, (SAMPLES / f"saves-{version}.sql").read_text())
    client = client_for(tmp_path)
    progress = accepted(client.get("/api/rockets/progress"))
    key = f"level-{(RANDOM if version == 1 else PATTERNS).stop(1).id}"
    assert [(best["key"], best["points"]) for best in progress["bests"]] == [(key, 2)]
    player = Player(client, "rockets", level=CORNER)
    assert [run["id"] for run in progress["unfinished"]] == [player.id]
    assert player.view["arrows"] == [[1, 0, "south"]]
    assert player.move(START)[0]["outcome"] == "won"


def test_a_visitor_of_schema_version_2_is_known_by_cookie_and_by_code(tmp_path):
    execute(tmp_path, (SAMPLES / "saves-2.sql").read_text())
    laptop, phone = (client_for(tmp_path, visitors=Limits()) for _ in range(2))
    laptop.cookies = COOKIE
    accepted(phone.post("/api/visitor/join", json={"code": CODE}))
    for client in (laptop, phone):
        runs = accepted(client.get("/api/rockets/progress"))["unfinished"]
        assert [run["source"] for run in runs] == [{"link": True}, {}]
    daily = Player(phone, "rockets", mode="daily", seed=20261225, options={"pool": 1})
    assert daily.snapshot["source"] == {"replay": True}


@pytest.mark.parametrize("occasion", ["start", "new run"])
def test_only_a_run_with_no_move_is_pruned_and_only_after_30_days(tmp_path, client, occasion):
    def aged(days, *moves):
        player = Player(client, "rockets", level=CORNER, fresh=True)
        for move in moves:
            player.move(move)
        return (
            player,
            f"UPDATE runs SET updated = updated - {days} * 86400 WHERE id = '{player.id}'",
        )

    runs = [aged(30.1), aged(29.9), aged(999, WINNING_ARROW), aged(999, WINNING_ARROW, START)]
    execute(tmp_path, ";".join(update for _, update in runs))
    client_for(tmp_path) if occasion == "start" else aged(0)
    assert [client.get(player.path).status_code for player, _ in runs] == [404, 200, 200, 200]


def test_a_file_from_a_newer_release_is_refused_and_kept(tmp_path):
    execute(tmp_path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(StorageError, match="newer Gridproof"):
        client_for(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION + 1,)


def test_a_best_score_is_kept_in_words_that_sqlite_before_3_35_takes(tmp_path):
    statements = []
    with closing(FileStore(tmp_path)) as store:
        store._db.set_trace_callback(statements.append)
        for points in (2, 3, 1):
            standing = Standing("", True, [Score("key", "", points, "")])
            Saves(store).add(Stored(str(points), "game", "slot", "{}", "{}", 0, "{}"), standing)
        assert [best.points for best in Saves(store).bests("game")] == [3]
    assert any("ON CONFLICT (" in statement for statement in statements)
    assert not any(re.search("ON CONFLICT DO|RETURNING", statement) for statement in statements)


@pytest.mark.parametrize("script", ["", "PRAGMA journal_mode = WAL"])
@pytest.mark.parametrize("system", ["ext4", "nfs4"])
def test_servers_may_first_open_a_folder_together_and_share_memory_only_on_a_local_disk(
    tmp_path, monkeypatch, script, system
):
    mount = SimpleNamespace(mountpoint=str(tmp_path), fstype=system, opts="rw")
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [mount])
    execute(tmp_path, script)
    with ThreadPoolExecutor(6) as pool:
        stores = list(pool.map(FileStore, [tmp_path] * 6))
    assert len({store.name for store in stores}) == 1
    assert bool(list(tmp_path.glob("*-shm"))) == (system == "ext4")


def test_a_damaged_file_is_named_and_kept(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 20)
    with pytest.raises(StorageError, match=f"{FILE_NAME} cannot hold saved games"):
        client_for(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "not a database" * 20


def test_a_move_that_cannot_be_saved_is_not_acknowledged(tmp_path, client, caplog):
    player = Player(client, "rockets", level=CORNER)
    failure = "BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
    execute(tmp_path, f"CREATE TRIGGER full BEFORE UPDATE ON runs {failure}")
    assert str(tmp_path) not in refused(player.attempt(WINNING_ARROW), 507)
    assert f"{tmp_path / FILE_NAME} failed (disk is full)" in caplog.text
    assert player.reload()["arrows"] == []
    execute(tmp_path, "DROP TRIGGER full")
    player.move(WINNING_ARROW)


def test_a_run_saved_by_a_newer_release_says_so(tmp_path, client):
    player = Player(client, "rockets", level=CORNER)
    execute(tmp_path, "UPDATE runs SET saved = json_set(saved, '$.version', 99), revision = 1")
    assert "newer Gridproof" in refused(client.get(player.path), 422)
