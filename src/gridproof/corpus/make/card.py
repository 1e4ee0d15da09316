"""The card that tells Hugging Face `datasets` which files of a folder hold rows.

Without one, it takes `FILE.parquet.manifest.json` for Parquet.
"""

from contextlib import suppress
from pathlib import Path

NAME = ".huggingface.yaml"
_CARD = """\
# Gridproof wrote this, so that `datasets.load_dataset` passes over the manifests in this folder.
configs:
  - config_name: default
    data_files: "*{suffix}"
"""


def write_card(corpus: Path) -> None:
    """A folder that has a card keeps it, whether it is this file or the head of a README."""
    readme = corpus.with_name("README.md")
    with suppress(OSError):
        if not (readme.is_file() and readme.read_bytes().lstrip().startswith(b"---")):
            with corpus.with_name(NAME).open("x") as file:
                file.write(_CARD.format(suffix=corpus.suffix))
