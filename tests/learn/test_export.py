import shutil
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec

import gridproof
from gridproof import learn
from tests.learn.support import PLAIN, RING, joined, rows_of, write_lines
from tests.support import FIXTURES, run


@pytest.fixture(autouse=True)
def datasets_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))


def test_minari_reads_back_episodes_that_its_environment_repeats(game, corpus_of):
    import minari

    result = run("export", corpus_of(game.name), "--to minari --limit 2")
    assert result.out == f"gridproof/{game.name}/corpus-train-v0\n", result.err
    assert list(minari.list_local_datasets()) == [result.out.strip()]
    dataset = minari.load_dataset(result.out.strip())
    env = dataset.recover_environment()
    assert (dataset.total_episodes, dataset.observation_space) == (2, env.observation_space)
    for episode, facts in zip(dataset, dataset.storage.get_episode_metadata(range(2)), strict=True):
        seen, info = env.reset(options=facts["options"])
        steps = [env.step(action) for action in episode.actions]
        np.testing.assert_array_equal(episode.observations, [seen, *(step[0] for step in steps)])
        masks = [one["action_mask"] for one in (info, *(step[-1] for step in steps))]
        np.testing.assert_array_equal(episode.infos["action_mask"], masks)
        ends = zip(episode.rewards, episode.terminations, episode.truncations, strict=True)
        assert list(ends) == [step[1:4] for step in steps]
        assert episode.rewards[-1] == 1


STORED = sorted(path.parents[1] for path in FIXTURES.glob("minari/*/*/data/metadata.json"))


@pytest.mark.parametrize("stored", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_dataset_of_an_earlier_release_has_episode_i_as_level_i(stored, tmp_path):
    """The first release named a corpus in /tmp/corpora, so the copy is told the new place."""
    import minari

    folder = shutil.copytree(stored.parent, tmp_path / "minari")
    facts = folder / stored.name / "data/metadata.json"
    if "carried" not in facts.read_text():
        facts.write_text(facts.read_text().replace("/tmp/corpora", folder.as_posix()))
    dataset = minari.load_dataset(stored.name)
    env = dataset.recover_environment()
    assert env.observation_space == dataset.observation_space
    assert env.unwrapped.pool_size == dataset.total_episodes
    for index, episode in enumerate(dataset):
        first, _ = env.reset(options={"index": index})
        steps = [env.step(action) for action in episode.actions]
        np.testing.assert_array_equal(episode.observations, [first, *(step[0] for step in steps)])
        assert steps[-1][1:3] == (1, True)
    envs = gymnasium.make_vec(dataset.env_spec, 2)
    np.testing.assert_array_equal(envs.reset(options={"index": index})[0], [first, first])


@pytest.mark.parametrize(("more", "shape"), [({}, (17, 9, 9)), ({"env_version": 1}, (17 * 81,))])
def test_the_environment_of_a_dataset_that_its_user_collected_still_resolves(more, shape):
    spec = EnvSpec("old-v0", "gridproof.learn.env:GameEnv", kwargs={"game": "forest"} | more)
    assert gymnasium.make(spec).reset()[0].shape == shape


def test_a_dataset_is_replaced_only_by_force_and_only_by_a_whole_one(tmp_path):
    import minari

    good = write_lines(tmp_path / "good.jsonl", RING, RING)
    bad = write_lines(tmp_path / "bad.jsonl", RING, RING | {"solution": []})
    options = "--to minari --split all --id ring-v0"
    assert run("export", good, options).code == 0
    assert "--force" in run("export", good, options).err
    assert "row 1: solution: does not win" in run("export", bad, options, "--force").err
    assert minari.load_dataset("ring-v0").total_episodes == 2
    assert run("export", good, options, "--force --limit 1").code == 0
    assert minari.load_dataset("ring-v0").total_episodes == 1
    assert [path.name for path in (tmp_path / "minari").iterdir()] == ["ring-v0"]


@pytest.mark.parametrize(
    ("options", "message"),
    [("--to hdf5", "--to takes minari"), ("--to minari --id ../up-v0", "is not a dataset id")],
)
def test_bad_options_are_refused(corpus, options, message):
    result = run("export", corpus, options)
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_missing_extra_names_its_install_command(corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "minari", None)
    result = run("export", corpus, "--to minari")
    assert (result.code, 'pip install ".[minari]"' in result.err) == (2, True)


def test_parquet_opens_in_pandas_and_loads_again_once_pandas_has_saved_it(corpus, tmp_path):
    import pandas as pd

    frame = pd.read_parquet(corpus)
    assert frame["hash"].tolist() == [row["hash"] for row in rows_of(corpus)]
    chosen = frame[frame["length"] == 2]
    chosen.to_parquet(tmp_path / "two.parquet")
    assert len(joined(learn.Loader(tmp_path / "two.parquet", "all")).row) == 3 * len(chosen) > 0


def test_parquet_opens_in_hugging_face_datasets(game, corpus_of, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    import datasets

    corpus = corpus_of(game.name)
    dataset = datasets.Dataset.from_parquet(str(corpus), cache_dir=str(tmp_path))
    assert dataset.to_list() == rows_of(corpus)


def test_exports_combine_have_their_namespaces_and_name_no_folder(corpus, corpus_of, tmp_path):
    import minari

    names = [
        learn.export_minari(corpus, limit=3),
        learn.export_minari(corpus_of("rockets", **PLAIN), split="test", limit=2),
    ]
    both = minari.combine_datasets(list(map(minari.load_dataset, names)), "both-v0")
    assert both.total_episodes == 5
    assert both.recover_environment().reset()[0] in both.observation_space
    assert minari.namespace.list_local_namespaces() == ["gridproof", "gridproof/rockets"]
    for file in (tmp_path / "minari").rglob("*.json"):
        assert str(tmp_path.parent) not in file.read_text()


def test_a_limit_takes_the_fair_sample_that_a_pool_of_that_size_does(corpus):
    import minari

    dataset = minari.load_dataset(learn.export_minari(corpus, side=6, limit=4, seed=2))
    with pytest.raises(gridproof.SettingsError, match="has no pool"):
        dataset.recover_environment().reset()
    env = dataset.recover_environment(corpus=corpus, pool_size=4, pool_seed=2)
    for index, episode in enumerate(dataset):
        first, _ = env.reset(options={"index": index})
        np.testing.assert_array_equal(first, episode.observations[0])
    head = dataset.recover_environment(corpus=corpus).reset(options={"index": 3})[0]
    assert not np.array_equal(first, head)
