"""A saved run of an earlier format, in today's."""

from gridproof.core.documents import Document


def upgrade_run(document: Document) -> Document:
    """Every run of the first format had its levels from builder 1."""
    if document.get("format") != "gridproof-forest-run/1":
        return document
    return document | {"format": "gridproof-forest-run/2", "builder": 1}
