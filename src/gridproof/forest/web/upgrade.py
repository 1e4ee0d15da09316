"""What earlier releases left unsaid in the runs and links of Forest."""

from gridproof.contracts.playable import IMPORTED, check_version
from gridproof.core.documents import Document
from gridproof.forest.web.run import SAVE_VERSION


def upgrade_save(saved: Document) -> Document:
    """The run inside has a format of its own, which `load_run` brings up to date."""
    check_version(saved, SAVE_VERSION)
    return saved


def upgrade_options(mode: str, options: Document) -> Document:
    return options if mode == IMPORTED else {"builder": 1} | options
