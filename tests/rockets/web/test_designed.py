"""The designed levels that ship: the campaign, and the pool of endless and daily play."""

import hashlib
import json
import tomllib
from datetime import date, timedelta

import pytest

from gridproof import rockets
from gridproof.rockets.designer.checks import check_row
from gridproof.rockets.designer.ideas import IDEAS, true_ideas
from gridproof.rockets.designer.story import Story
from gridproof.rockets.web import pool
from gridproof.rockets.web.campaigning import SHIPPED as CAMPAIGNS
from gridproof.rockets.web.playable import PLAYABLE
from tests.rockets.web.campaigns import PATTERNS, chapter_of
from tests.support import FIXTURES, rows_of
from tests.web.clients import Player

SHIPPED = {
    PATTERNS.files[1]: "82ee1164a91eeda4",
    pool.pool_file(1): "c0ec6490087e4733",
    pool.pool_file(2): "3a8ea7e835037c9a",
}


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_shipped_levels_never_change_and_keep_the_designers_promises(path):
    assert hashlib.sha256(path.read_bytes()).hexdigest()[:16] == SHIPPED[path]
    designer = 2 if path == pool.pool_file(2) else 1
    for number, row in enumerate(rows_of(path)):
        puzzle = rockets.read(row)
        assert rockets.replay(puzzle.level, puzzle.solution).won
        if number % 10 == 0:
            assert list(check_row(row | {"designer": designer}, puzzle, None)) == []


def test_the_campaign_starts_gently_and_each_chapter_has_its_subject():
    ideas = {
        "crowds": "merge",
        "cats": "dodge",
        "traps": "trap",
        "gaps": "wrap",
        "breakages": "break",
    }
    rows = rows_of(PATTERNS.files[1])
    assert len(rows) >= 60
    assert (rows[0]["width"], rows[0]["arrows"], rows[-1]["width"]) == (5, 1, 12)
    for row, stop in zip(rows, PATTERNS.stops, strict=True):
        subjects = {name: row["idea"] == IDEAS[idea].sentence for name, idea in ideas.items()} | {
            "turns": not row["holes"] and not row["cats"],
            "holes": row["holes"] and not row["cats"],
            "stocks": isinstance(row["arrows"], dict),
            "lift-off": row["arrows"] in (4, 5, 6),
        }
        assert subjects[chapter_of(PATTERNS, stop).lower()]


def test_each_lesson_needs_all_its_arrows_and_the_idea_that_its_tip_tells_of():
    folder = CAMPAIGNS / "lessons"
    chapters = tomllib.loads((folder / "campaign.toml").read_text())["chapter"]
    entries = [entry for chapter in chapters for entry in chapter["level"]]
    assert {entry["design"]["idea"] for entry in entries} == IDEAS.keys() - {"home"}
    for entry in entries:
        puzzle = rockets.read_drawing((folder / entry["file"]).read_text())
        solutions = rockets.Solver().solve_all(puzzle.level).solutions
        assert puzzle.solution in solutions
        assert len(puzzle.solution) == puzzle.level.budget
        assert entry["design"]["idea"] in true_ideas(Story.of(puzzle.level, s) for s in solutions)


@pytest.mark.parametrize("number", [1, 2])
def test_endless_ratings_climb_and_no_daily_puzzle_returns_within_months(number):
    ratings = [pool.for_stage(number, 7, stage)["rating"] for stage in range(1, 100)]
    assert ratings[:30] == sorted(ratings[:30])
    assert min(ratings[30:]) >= ratings[9]
    days = (date(2026, 12, 1) + timedelta(days) for days in range(240))
    assert len({json.dumps(pool.for_day(number, int(f"{day:%Y%m%d}"))) for day in days}) == 240


@pytest.mark.parametrize(
    ("mode", "seed", "name"),
    [("endless", 7, "Hidden Hourglass"), ("daily", 20261225, "Hasty Windmill")],
)
def test_a_link_to_the_pool_keeps_its_level(client, mode, seed, name):
    assert (
        Player(client, "rockets", mode=mode, seed=seed, options={"pool": 1}).view["level"]["name"]
        == name
    )


def test_a_saved_run_from_the_pool_opens_and_leads_on_within_the_pool():
    saved = json.loads((FIXTURES / "web" / "rockets-run-2.json").read_text())
    run = PLAYABLE.load(PLAYABLE.upgrade_save(saved))
    view = PLAYABLE.view(run)
    assert view["next"] == {"mode": "endless", "options": {"number": 3, "pool": 1}}
    assert view["tip"].endswith(run.idea)
    assert run.idea in [idea.sentence for idea in IDEAS.values()]
