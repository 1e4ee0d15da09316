from tests.learn.conftest import corpus, corpus_of  # noqa: F401
