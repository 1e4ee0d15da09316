"""What `evaluate --json` printed, for any kind of tries, on a corpus or the suite."""

from typing import Any

from gridproof.core.documents import Document

_ONE_CORPUS = ("gridproof-evaluation/1", "gridproof-replies/1")
_SUITE = ("gridproof-suite-evaluation/1", "gridproof-suite-replies/1")


def upgrade_report(stored: Document) -> Document:
    if stored.get("format") in _ONE_CORPUS:
        return _evaluation(stored, stored.get("replies"))
    if stored.get("format") not in _SUITE or not isinstance(stored.get("tracks"), dict):
        return stored
    for track in stored["tracks"].values():
        if isinstance(track, dict) and isinstance(track.get("evaluation"), dict):
            track["evaluation"] = _evaluation(track["evaluation"], stored.get("replies"))
    today = {"format": "gridproof-suite-evaluation/2"}
    return {"policy": stored.get("replies")} | stored | today


def upgrade_result(stored: Document) -> Document:
    """One of a report's `levels`. An older id matches only those of its own release."""
    if "tries" in stored:
        return stored
    if "replies" not in stored:
        return stored | {"tries": 1, "won": int(stored.get("ending") == "won")}
    ending = "missing" if stored["replies"] == 0 else "graded"
    return stored | {"id": stored.get("hash"), "tries": stored["replies"], "ending": ending}


def _evaluation(stored: Document, replies: Any) -> Document:
    """The first release kept no result for each level."""
    return {"policy": replies, "levels": []} | stored | {"format": "gridproof-evaluation/2"}
