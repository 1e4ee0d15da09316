"""A corpus's stored solutions as episodes of its environment, in a Minari dataset."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import numpy as np

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.samples import episode
from gridproof.contracts.shown import environment_id
from gridproof.core.calls import PathLike, Progress, expect, none_means_default, read_limit
from gridproof.core.errors import GridproofError, SettingsError, quoted
from gridproof.core.extras import import_extra
from gridproof.core.options import Options
from gridproof.corpus.read.levels import Labels, Levels
from gridproof.evaluate.evaluation import describe
from gridproof.learn.pool import carry

_DATASET_ID = re.compile(r"(?:[-\w]{2,}/)*[-\w]+-v[0-9]{1,9}", re.ASCII)
_EPISODES_AT_ONCE = 256
_COLUMNS = ("level", "solution")


@none_means_default
def export_minari(
    corpus: PathLike,
    dataset_id: str | None = None,
    *,
    root: PathLike | None = None,
    split: str = "train",
    label: Labels = None,
    side: int | None = None,
    limit: int | None = None,
    force: bool = False,
    progress: Progress | None = None,
    reading: Options | None = None,
) -> str:
    """Write an episode for each row, and return the id that `minari.load_dataset` takes.

    `root` is the folder of all datasets. By default it is Minari's own. `reading` holds the
    options of `gridproof.load`.
    """
    minari = import_extra("minari", "minari")
    import_extra("PIL", "minari")
    expect("progress", progress, Callable | None, "a function")
    most = read_limit(limit)
    rows = Levels(corpus, split, label, reading)
    if dataset_id is None:
        stem = re.sub(r"[^-\w]+", "-", Path(rows.name).stem, flags=re.ASCII)
        dataset_id = f"gridproof/{rows.game.name}/{stem}-{rows.selection.split}-v0"
    folder = _folder(Path(root or minari.storage.get_dataset_path()).resolve(), dataset_id, force)
    total, encoding = rows.count_and_encoding(side)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        storage = _new_storage(draft / "data", encoding)
        # Minari measures the whole folder after every episode, which takes quadratic time.
        measure, storage.get_size = storage.get_size, lambda: 0
        episodes = islice(_episodes(rows, encoding), most)
        while batch := list(islice(episodes, _EPISODES_AT_ONCE)):
            storage.update_episodes(batch)
            if progress is not None:
                progress(storage.total_episodes, min(total, most or total))
        storage.update_metadata(
            {
                "dataset_id": dataset_id,
                # It comes last, as Minari writes the metadata again with each batch of episodes.
                "env_spec": _environment(rows, encoding, most).to_json(),
                "dataset_size": measure(),
                "minari_version": minari.__version__,
                "algorithm_name": "The solutions stored in a Gridproof corpus",
                "gridproof": describe(rows, encoding),
            }
        )
        _check_free(folder, force)  # Another export may have finished meanwhile.
        if force and folder.exists():
            shutil.move(folder, Path(scratch, "old"))
        draft.rename(folder)
    return dataset_id


def _folder(root: Path, dataset_id: str, force: bool) -> Path:
    if not _DATASET_ID.fullmatch(dataset_id):
        raise SettingsError(f"{quoted(dataset_id)} is not a dataset id like mine/puzzles-v0")
    _check_free(root / dataset_id, force)
    return root / dataset_id


def _check_free(folder: Path, force: bool) -> None:
    if folder.exists() and not (folder / "data" / "metadata.json").exists():
        raise GridproofError(f"{folder} exists and is not a Minari dataset; choose another --id")
    if folder.exists() and not force:
        raise GridproofError(f"{folder} exists; give --force to replace it")


def _new_storage(folder: Path, encoding: Encoding) -> Any:
    return import_extra("minari.dataset.minari_storage", "minari").MinariStorage.new(
        folder,
        observation_space=encoding.space,
        action_space=gymnasium.spaces.Discrete(encoding.actions),
        data_format="arrow",
    )


def _environment(corpus: Levels, encoding: Encoding, limit: int | None) -> Any:
    """The corpus's own, in which episode i is level i. It carries those levels with it."""
    files = [os.fspath(Path(file.name).resolve()) for file in corpus.files]
    levels = {
        "game": corpus.game.name,
        "corpus": files[0] if len(files) == 1 else files,
        "split": corpus.selection.split,
        "label": corpus.selection.labels,
        "side": encoding.side,
        "pool_size": limit,
    }
    puzzles = map(corpus.playable_puzzle, islice(corpus.rows(_COLUMNS), limit))
    documents = (corpus.game.rules.write(one.level, one.solution) for one in puzzles)
    keywords = levels | {"carried": carry(documents, levels)}
    return replace(gymnasium.spec(environment_id(corpus.game.name)), kwargs=keywords)


def _episodes(corpus: Levels, encoding: Encoding) -> Iterator[Any]:
    buffer = import_extra("minari.data_collector", "minari").EpisodeBuffer
    for index, row in enumerate(corpus.rows(_COLUMNS)):
        seen, masks, actions = episode(encoding, corpus, row)
        is_last = np.arange(len(actions)) == len(actions) - 1
        yield buffer(
            options={"index": index},
            observations=seen,
            actions=actions,
            rewards=is_last.astype(float),
            terminations=is_last,
            truncations=np.zeros(len(actions), bool),
            infos={"action_mask": np.vstack([masks, np.ones(encoding.actions)]).astype(np.int8)},
        )
