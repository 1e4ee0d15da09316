import pytest

import gridproof

SETTINGS = {
    "rockets": {
        "size": "4-6x3-5",
        "walls": "0-5",
        "mice": "1-3",
        "rockets": "1-2",
        "cats": "0-2",
        "holes": "0-3",
        "gaps": "0-2",
        "arrows": "1-3",
        "all_solutions": True,
    },
    "forest": {"level": "1-40"},
    "dungeon": {"heroes": "1-3", "tiles": 12},
}
ROWS = {"rockets": 300, "forest": 40, "dungeon": 3}
_MADE = {}


@pytest.fixture(scope="session")
def corpus_of(tmp_path_factory):
    """A small Parquet corpus of a game, made once. Other settings replace the usual ones."""

    def corpus(game, suffix=".parquet", **settings):
        key = repr((game, suffix, settings))
        if key not in _MADE:
            path = tmp_path_factory.mktemp(game) / f"corpus{suffix}"
            gridproof.generate(game, ROWS[game], path, workers=1, **settings or SETTINGS[game])
            _MADE[key] = path
        return _MADE[key]

    return corpus


@pytest.fixture
def corpus(corpus_of):
    return corpus_of("rockets")
