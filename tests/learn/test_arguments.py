import gymnasium
import numpy as np
import pytest

import gridproof
from gridproof import learn
from tests.learn.support import joined, make


def test_an_option_given_as_none_means_its_default(corpus, tmp_path):
    nones = dict.fromkeys(["batch_size", "seed", "rotate", "side", "rank", "world_size"])
    loader, plain = learn.Loader(corpus, None, None, **nones), learn.Loader(corpus)
    np.testing.assert_array_equal(joined(loader).row, joined(plain).row)
    assert learn.Curriculum(loader, 3, None, None).mix(1) == learn.Curriculum(plain, 3).mix(1)
    found = learn.evaluate(corpus, "random", split=None, seed=None, force=None)
    assert found.as_json() == learn.evaluate(corpus, "random").as_json()
    assert learn.export_minari(corpus, root=tmp_path, split=None, limit=1).endswith("-train-v0")
    env = make("rockets", corpus=corpus, split=None, cats=None)
    assert env.unwrapped.pool_size == plain.rows


def vector(corpus):
    return gymnasium.make_vec("gridproof/Rockets-v1", 1, corpus=corpus, pool_size=1)


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda corpus: learn.Loader(None), "levels must be paths"),
        (lambda corpus: learn.Loader(corpus, 3), "train or valid"),
        (lambda corpus: learn.Loader(corpus, label=3), "easy or medium"),
        (lambda corpus: learn.Loader(corpus, seed=[]), "a whole number"),
        (lambda corpus: learn.Curriculum(corpus, 3), "must be a learn.Loader"),
        (lambda corpus: learn.Curriculum(learn.Loader(corpus), 3, by=3), "use seed"),
        (lambda corpus: learn.Curriculum(learn.Loader(corpus), 3, stages=3), "a list"),
        (lambda corpus: learn.Curriculum(learn.Loader(corpus), 3).mix("last"), "must be a number"),
        (lambda corpus: learn.evaluate(corpus, 0), "0 cannot be called"),
        (lambda corpus: learn.evaluate(corpus, predictions=3), "PathLike"),
        (lambda corpus: learn.evaluate(corpus, "random", progress=3), "must be a function"),
        (lambda corpus: learn.export_minari(corpus, 3), "expected string"),
        (lambda corpus: learn.random_actions(None, np.random.default_rng()), "a mask for each"),
        (lambda corpus: learn.random_actions([[1]], 3), "must be a NumPy Generator"),
        (lambda corpus: make("rockets", corpus=corpus).unwrapped.reset(options=3), "be a dict"),
        (lambda corpus: vector(corpus).reset(options=3), "must be a dict"),
    ],
)
def test_a_wrong_type_is_told_what_was_wanted(corpus, call, wanted, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    with pytest.raises((TypeError, gridproof.GridproofError), match=wanted):
        call(corpus)
