import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import SettingsError
from gridproof.rockets import BoardBuilder, DifficultyScorer, Settings
from gridproof.rockets.game import GAME
from gridproof.rockets.solve.difficulty import label_of


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (
            {"size": "5x5", "mice": 12, "rockets": 5, "cats": 1, "holes": 8},
            r"25 tiles, but the settings need at least 26 \(12 mice, 5 rockets, 1 cat, 8 holes\)",
        ),
        ({"size": "5x5", "walls": 28}, "room for 27 walls"),
        ({"size": "5x5", "gaps": 11}, "10 rows and columns"),
        ({"width": 33}, "between 2 and 32"),
        ({"arrows": 65}, "between 0 and 64"),
        ({"mice": 0}, "--mice"),
        ({"min_arrows": 6}, "--arrows allows at most 5"),
        ({"min_arrows": 3, "depth_cap": 2}, "--depth-cap allows at most 2"),
        ({"no_freebies": True, "arrows": 0}, "--no-freebies keeps"),
        ({"cats_matter": True, "cats": 0}, "needs cats"),
        ({"weights": "1,2"}, "three numbers"),
        ({"weights": "1,nan,2"}, "numbers from 0"),
        ({"rules": "chess"}, "standard or arcade"),
        ({"builder": 2}, "--builder takes 1"),
        ({"moles": 2}, "no setting 'moles'"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_reason(options, reason):
    with pytest.raises(SettingsError, match=reason):
        GAME.source.settings(options)


def test_later_layers_override_earlier_ones():
    settings = GAME.source.settings(
        {"width": 9, "unique": True}, {"size": "6x7", "max_solutions": 4}
    )
    assert (settings.lows[:2], settings.solution_limit) == ((6, 7), 4)


@pytest.mark.parametrize(
    "option", [{"gaps": "0-1"}, {"rules": "arcade"}, {"stock": True}, {"all_solutions": True}]
)
def test_what_eleven_columns_cannot_hold_is_refused_for_csv(option):
    GAME.rows.check_csv(GAME.source.settings({"unique": True, "weights": "2,2,2"}))
    with pytest.raises(SettingsError, match=r"cannot hold .* write \.parquet"):
        GAME.rows.check_csv(GAME.source.settings(option))


def test_the_score_is_the_weighted_sum_and_its_bands_include_their_upper_ends():
    level = BoardBuilder(Settings(cats=2, holes=3)).build(0)
    assert DifficultyScorer().score(level, "abc") == 3 + 8 + 6
    assert DifficultyScorer.parse("cats = 20").label(level, "abc") == "Brutal"
    assert DifficultyScorer.parse("1, 0.5, 2") == DifficultyScorer(cats=0.5)
    assert [label_of(score) for score in (10, 10.5, 20, 21, 35, 36)] == [
        *("Easy", "Medium", "Medium", "Hard", "Hard", "Brutal")
    ]


@pytest.mark.parametrize(
    ("options", "column", "values"),
    [
        ({}, "difficulty_label", ["Easy", "Medium", "Hard"]),
        ({"weights": "1,10,2"}, "difficulty_label", ["Easy", "Medium", "Hard", "Brutal"]),
        ({"size": 3, "cats": 0, "holes": "0-99"}, "difficulty_label", ["Easy", "Medium"]),
        ({"min_arrows": 2, "depth_cap": 4}, "length", [2, 3, 4]),
        ({"size": 2}, "num_mice", [1, 2, 3]),
        ({"cats_matter": True}, "num_cats", [1, 2]),
        ({}, "hash", None),
    ],
)
def test_balance_knows_what_the_settings_can_reach(options, column, values):
    assert GAME.rows.reachable(GAME.source.settings(options), column) == values


VALUES = st.one_of(
    st.integers(-1, 40),
    st.from_regex(r"[0-9]{1,2}([-x,=][0-9]{1,2}){0,2}", fullmatch=True),
    st.booleans(),
    st.floats(),
    st.text(max_size=6),
    st.lists(st.integers(), max_size=3),
)


@given(
    st.dictionaries(
        st.sampled_from([option.name for option in GAME.source.options]), VALUES, max_size=3
    )
)
def test_any_options_are_refused_or_build_a_block(options):
    try:
        settings = GAME.source.settings(options)
    except SettingsError:
        return
    assert GAME.source.settings(GAME.source.describe(settings)) == settings
    assert len(GAME.rows.build_block(settings, 0, 2).outcomes) == 2
