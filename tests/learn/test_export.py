import shutil
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from gridproof import learn
from tests.learn.support import RING, joined, rows_of, write_lines
from tests.support import FIXTURES, run


@pytest.fixture(autouse=True)
def datasets_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))


def test_minari_reads_back_episodes_that_its_environment_repeats(game, corpus_of):
    import minari

    result = run("export", corpus_of(game.name), "--to minari --limit 4")
    assert result.out == f"gridproof/{game.name}/corpus-train-v0\n", result.err
    assert list(minari.list_local_datasets()) == [result.out.strip()]
    dataset = minari.load_dataset(result.out.strip())
    env = dataset.recover_environment()
    assert (dataset.total_episodes, dataset.observation_space) == (4, env.observation_space)
    for episode, facts in zip(dataset, dataset.storage.get_episode_metadata(range(4)), strict=True):
        seen, info = env.reset(options=facts["options"])
        steps = [env.step(action) for action in episode.actions]
        np.testing.assert_array_equal(episode.observations, [seen, *(step[0] for step in steps)])
        masks = [one["action_mask"] for one in (info, *(step[-1] for step in steps))]
        np.testing.assert_array_equal(episode.infos["action_mask"], masks)
        ends = zip(episode.rewards, episode.terminations, episode.truncations, strict=True)
        assert list(ends) == [step[1:4] for step in steps]
        assert episode.rewards[-1] == 1


@pytest.mark.parametrize("name", ["rockets", "forest"])
def test_a_dataset_of_the_first_release_recovers_its_environment(name, tmp_path):
    """Its corpus was in /tmp/corpora when it was exported, so the copy is told the new place."""
    import minari

    folder = shutil.copytree(Path(__file__).parents[1] / "fixtures/minari/1", tmp_path / "minari")
    facts = folder / f"{name}-v0/data/metadata.json"
    facts.write_text(facts.read_text().replace("/tmp/corpora", folder.as_posix()))
    dataset = minari.load_dataset(f"{name}-v0")
    (episode,), env = dataset, dataset.recover_environment()
    first, steps = env.reset()[0], [env.step(action) for action in episode.actions]
    np.testing.assert_array_equal(episode.observations, [first, *(step[0] for step in steps)])
    assert steps[-1][1:3] == (1, True)
    envs = gymnasium.make_vec(dataset.env_spec, 2, "vector_entry_point")
    np.testing.assert_array_equal(envs.reset()[0], [first, first])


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


def test_a_dataset_recovers_its_environment_after_it_and_its_corpus_have_moved(corpus, tmp_path):
    import minari

    copy = shutil.copy(corpus, tmp_path / "copy.parquet")
    learn.export_minari(copy, "moved-v0", root=tmp_path / "old", limit=3)
    (tmp_path / "old").rename(tmp_path / "minari")
    dataset = minari.load_dataset("moved-v0")
    other_split = dataset.recover_environment(split="all", pool_size=None)
    assert other_split.unwrapped.pool_size == len(rows_of(corpus))
    Path(copy).unlink()
    env = dataset.recover_environment()
    for index, episode in enumerate(dataset):
        first, _ = env.reset(options={"index": index})
        np.testing.assert_array_equal(first, episode.observations[0])
    assert gymnasium.make_vec(dataset.env_spec, 2).pool_size == 3


def test_a_stored_dataset_that_carries_its_levels_opens(monkeypatch):
    import minari

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(FIXTURES / "minari" / "2"))
    dataset = minari.load_dataset("rockets-v0")
    first, _ = dataset.recover_environment().reset()
    np.testing.assert_array_equal(first, dataset[0].observations[0])
