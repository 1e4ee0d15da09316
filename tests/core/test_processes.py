"""A worker of `multiprocessing.Pool` may have no children, so it does the work itself."""

import multiprocessing

import pytest

import gridproof
from gridproof import rockets
from gridproof.corpus.check.audit import audit
from gridproof.corpus.make import workers


@pytest.fixture
def as_in_a_pool(monkeypatch):
    """The flag that marks a pool's worker, set here to spare a process its imports."""
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    monkeypatch.setattr(workers, "_ITEMS_PER_TASK", 1)


def test_a_dungeon_corpus_is_made_verified_and_audited(tmp_path, as_in_a_pool):
    corpus = tmp_path / "a.jsonl"
    assert gridproof.generate("dungeon", 8, corpus, workers=2, heroes=1, tiles=12)["rows"] == 8
    assert gridproof.verify(corpus, workers=2).ok
    assert "<svg" in audit(corpus, 2, lambda done, total: None)


def test_levels_are_designed(as_in_a_pool):
    assert len(rockets.design(2, workers=2, size="6x6", arrows=2, cats=0)) == 2
