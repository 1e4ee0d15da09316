"""A corpus's stored solutions as episodes of its environment, in a Minari dataset."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import numpy as np

from gridproof.contracts.encoding import AnyPuzzle, Encoding
from gridproof.contracts.shown import environment_id, shown_space
from gridproof.core.calls import PathLike, Progress, expect, none_means_default
from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, LevelError, SettingsError, located, quoted
from gridproof.core.extras import import_extra
from gridproof.core.options import Options
from gridproof.corpus.read.levels import Labels, Levels
from gridproof.corpus.read.sources import Given
from gridproof.evaluate.evaluation import describe

_DATASET_ID = re.compile(r"(?:[-\w]{2,}/)*[-\w]+-v[0-9]{1,9}", re.ASCII)
_EPISODES_AT_ONCE = 256
_COLUMNS = ("level", "solution")


@none_means_default
def export_minari(
    corpus: Given,
    dataset_id: str | None = None,
    *,
    root: PathLike | None = None,
    split: str = "train",
    label: Labels = None,
    side: int | None = None,
    limit: int | None = None,
    seed: int = 0,
    force: bool = False,
    progress: Progress | None = None,
    reading: Options | None = None,
) -> str:
    """Write an episode for each row, and return the id that `minari.load_dataset` takes.

    `root` is the folder of all datasets. By default it is Minari's own. `limit` takes a fair
    sample, which `seed` chooses. `reading` holds the options of `gridproof.load`.
    """
    minari = import_extra("minari", "minari")
    import_extra("PIL", "minari")
    expect("progress", progress, Callable | None, "a function")
    rows = Levels(corpus, split, label, reading, limit, seed)
    if dataset_id is None:
        stem = re.sub(r"[^-\w]+", "-", Path(rows.name).stem, flags=re.ASCII)
        dataset_id = f"gridproof/{rows.game.name}/{stem}-{rows.selection.split}-v0"
    home = Path(root or minari.storage.get_dataset_path()).resolve()
    folder, encoding = _folder(home, dataset_id, force), rows.encoding(side)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        storage = _new_storage(draft / "data", encoding)
        # Minari measures the whole folder after every episode, which takes quadratic time.
        measure, storage.get_size = storage.get_size, lambda: 0
        episodes = _episodes(rows, encoding)
        while batch := list(islice(episodes, _EPISODES_AT_ONCE)):
            storage.update_episodes(batch)
            if progress is not None:
                progress(storage.total_episodes, len(rows))
        storage.update_metadata(
            {
                "dataset_id": dataset_id,
                "env_spec": _environment(rows, encoding).to_json(),
                "dataset_size": measure(),
                "minari_version": minari.__version__,
                "algorithm_name": "The solutions stored in a Gridproof corpus",
                "gridproof": _without_folders(describe(rows, encoding), rows),
            }
        )
        _check_free(folder, force)  # Another export may have finished meanwhile.
        if force and folder.exists():
            shutil.move(folder, Path(scratch, "old"))
        draft.rename(folder)
    _declare_namespaces(home, dataset_id)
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
        observation_space=shown_space(encoding),
        action_space=gymnasium.spaces.Discrete(encoding.actions),
        data_format="arrow",
    )


def _declare_namespaces(home: Path, dataset_id: str) -> None:
    """`minari.create_namespace` does the same, but only in Minari's own folder."""
    name = import_extra("minari.namespace", "minari").NAMESPACE_METADATA_FILENAME
    for namespace in Path(dataset_id).parents[:-1]:
        with suppress(FileExistsError), (home / namespace / name).open("x") as file:
            json.dump({}, file)


def _without_folders(source: Document, corpus: Levels) -> Document:
    """A dataset is made to be shared, so it names its corpus and not where that lay."""
    names = [Path(file.name).name for file in corpus.files]
    return source | {"corpus": ", ".join(names), "files": names}


def _environment(corpus: Levels, encoding: Encoding) -> Any:
    """It names no corpus, since Minari combines only datasets whose environments are the same.

    So it has the default pool, or none if those boards would not fit.
    """
    keywords: Document = {"game": corpus.game.name, "side": encoding.side}
    if encoding.side < encoding.usual_side:
        keywords["corpus"] = []
    return replace(gymnasium.spec(environment_id(corpus.game.name)), kwargs=keywords)


def _episodes(corpus: Levels, encoding: Encoding) -> Iterator[Any]:
    buffer = import_extra("minari.data_collector", "minari").EpisodeBuffer
    for row in corpus.rows(_COLUMNS):
        puzzle = corpus.puzzle(row)
        with located(corpus.place(row)):
            states, actions = _played(encoding, puzzle)
        is_last = np.arange(len(actions)) == len(actions) - 1
        masks = [*map(encoding.mask, states[:-1]), np.ones(encoding.actions, bool)]
        yield buffer(
            options={"level": corpus.game.rules.write(puzzle.level)},
            observations=np.stack([encoding.observe(state).ravel() for state in states]),
            actions=actions,
            rewards=is_last.astype(float),
            terminations=is_last,
            truncations=np.zeros(len(actions), bool),
            infos={"action_mask": np.stack(masks).astype(np.int8)},
        )


def _played(encoding: Encoding, puzzle: AnyPuzzle) -> tuple[list[Any], list[int]]:
    """The states and actions of the stored solution, or else of the expert's game."""
    start, is_stored = encoding.start(puzzle.level), puzzle.solution is not None
    actions = encoding.demonstration(puzzle) if is_stored else encoding.line(start, puzzle.level)[0]
    states = list(accumulate(actions, encoding.play, initial=start))
    if encoding.status(states[-1]) != "won":
        raise LevelError(
            "solution: does not win"
            if is_stored
            else "has no stored solution, and the expert finds none"
        )
    return states, actions
