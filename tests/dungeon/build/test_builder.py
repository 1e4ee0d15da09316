import json
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import dungeon
from gridproof.core.errors import BuildError, SettingsError
from gridproof.core.puzzle import Puzzle
from gridproof.dungeon import BoardBuilder, Settings, settings
from gridproof.dungeon.game import GAME
from gridproof.dungeon.settings import DIFFICULTIES, oil_for
from tests.dungeon.boards import expedition, first_steps
from tests.support import FIXTURES, run


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("heroes", range(1, 6))
def test_every_built_expedition_replays_to_a_win(heroes, difficulty):
    builder = BoardBuilder(Settings(heroes=heroes, difficulty=difficulty))
    for seed in (0, 100, 200):
        proved = builder.first_from(seed)
        assert len(proved.level.heroes) == heroes
        assert dungeon.replay(proved.level, proved.plan.solution).won
        assert proved.plan.par <= proved.level.oil == oil_for(heroes, 12, difficulty)


def test_the_largest_expedition_is_won_too():
    proved = BoardBuilder(Settings(heroes=5, tiles=40)).first_from(0)
    assert dungeon.replay(proved.level, proved.plan.solution).won


def test_seeds_keep_their_levels():
    pinned = json.loads((FIXTURES / "dungeon" / "seeds.json").read_text())
    for entry in pinned["levels"]:
        level = BoardBuilder(Settings(**entry["settings"])).deal(entry["seed"])
        assert (dungeon.write(level), GAME.source.digest(level)) == (
            entry["level"],
            entry["digest"],
        )
    for difficulty, table in pinned["oil"].items():
        assert [[oil_for(h, t, difficulty) for t in (12, 25, 40)] for h in range(1, 6)] == table


def test_oil_rises_with_the_party_and_the_deck_and_falls_with_difficulty():
    for heroes in range(1, 6):
        for tiles in range(12, 41):
            easy, normal, hard = (oil_for(heroes, tiles, name) for name in DIFFICULTIES)
            assert easy > normal > hard >= oil_for(heroes, tiles - 1, "hard")
            assert heroes == 1 or normal > oil_for(heroes - 1, tiles, "normal")


def test_a_seed_that_the_planner_cannot_win_is_discarded(monkeypatch):
    monkeypatch.setitem(settings._OIL, "hard", ((12, 40),))
    hard = Settings(difficulty="hard")
    block = GAME.rows.build_block(hard, 0, 10)
    lost = [seed for seed, outcome in enumerate(block.outcomes) if outcome]
    assert 0 < len(lost) == 10 - len(block.digests) < 10
    with pytest.raises(BuildError, match=f"no win for seed {lost[0]}"):
        BoardBuilder(hard).build(lost[0])
    assert BoardBuilder(hard).first_from(lost[0]).seed > lost[0]


def test_ranges_and_names_choose_the_party():
    builder = BoardBuilder(Settings(heroes="2-4", tiles=(12, 13)))
    sizes = {(len(lv.heroes), len(lv.deck)) for lv in map(builder.deal, range(60))}
    assert sizes == {(heroes, tiles) for heroes in (2, 3, 4) for tiles in (12, 13)}
    assert BoardBuilder(Settings(heroes="Maud, pike")).deal(0).heroes == ("maud", "pike")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"heroes": 6}, "--heroes must lie between 1 and 5"),
        ({"heroes": "quinn,zed"}, "'zed' is not a hero"),
        ({"tiles": 8}, "--tiles must lie between 12 and 40"),
        ({"difficulty": "brutal"}, "easy or normal or hard"),
        ({"scenario": "first-steps", "heroes": 2}, "Quinn alone"),
        ({"scenario": "first-steps", "tiles": 12}, "has 8 tiles"),
        ({"scenario": "first-steps", "difficulty": "hard"}, "always easy"),
        ({"builder": 2}, "--builder"),
        ({"mice": 2}, "no setting 'mice'"),
    ],
)
def test_bad_settings_say_what_to_change(options, message):
    with pytest.raises(SettingsError, match=message):
        GAME.source.settings(options)


@given(
    st.dictionaries(
        st.sampled_from([option.name for option in GAME.source.options]),
        st.text("0123459-, quinhard", max_size=6)
        | st.sampled_from(["first-steps", "hard", "maud"]),
        max_size=2,
    )
)
def test_any_options_are_refused_or_describe_themselves(options):
    try:
        chosen = GAME.source.settings(GAME.rows.pack_options, options)
    except SettingsError:
        return
    assert GAME.source.settings(GAME.source.describe(chosen)) == chosen
    assert BoardBuilder(chosen).deal(1).scenario == chosen.scenario


def test_the_hash_covers_shapes_and_relics_but_not_looks_party_or_oil():
    level = expedition()
    assert GAME.source.digest(level) == GAME.source.digest(
        replace(level, heroes=("maud", "pike"), oil=3)
    )
    moved = (*level.relics[:2], 8 + (level.relics[2] + 1) % 4)
    assert GAME.source.digest(level) != GAME.source.digest(replace(level, relics=moved))
    steps = first_steps()
    orders = permutations(sorted(steps.deck)[:5])
    decks = (replace(steps, deck=(*order, *sorted(steps.deck)[5:])) for order in orders)
    assert len(set(map(GAME.source.digest, decks))) == 120 // 2 // 2


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"label": "hard"}, "label is 'hard' but should be 'normal'"),
        ({"par": 1}, "par is 1"),
        ({"seed": 1}, "not the one that seed 1 gives"),
    ],
)
def test_a_row_that_lies_is_caught_without_a_manifest(change, fault):
    proved = BoardBuilder().prove(0)
    puzzle = Puzzle(proved.level, proved.plan.solution)
    row = {"seed": 0, "label": "normal", "par": proved.plan.par}
    assert not list(GAME.rows.check_row(row, puzzle, None))
    (found,) = GAME.rows.check_row(row | change, puzzle, None)
    assert fault in found


def test_with_no_settings_generate_makes_normal_expeditions(tmp_path):
    out = tmp_path / "dungeon.jsonl"
    assert run("generate dungeon --count 2 --workers 1 --out", out).code == 0
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [(row["scenario"], row["label"]) for row in rows] == [("expedition", "normal")] * 2
    for report in run("replay --json", out).objects:
        assert report["outcome"] == "won"
        assert len(report["tiles"]) + len(report["tile_deck"]) == 13
        assert bool(report["unexplored_edges"]) == bool(report["tile_deck"])
