from tests.learn.conftest import corpus_of  # noqa: F401
