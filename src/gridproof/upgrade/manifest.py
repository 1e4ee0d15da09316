"""Manifests, and the plans of unfinished runs, which hold the same settings."""

from gridproof.core.documents import Document
from gridproof.games import game_named


def upgrade_manifest(stored: Document) -> Document:
    """Version 1 names only the settings that its release had."""
    if stored.get("format") != "gridproof-manifest/1":
        return stored
    return _with_every_setting(stored) | {"format": "gridproof-manifest/2"}


def upgrade_plan(stored: Document) -> Document:
    """The blocks beside an older plan do not bear today's stamp, and so are computed again."""
    if stored.get("format") not in ("gridproof-parts/1", "gridproof-parts/2"):
        return stored
    plan: Document = _with_every_setting(stored) | {"format": "gridproof-parts/3"}
    if _is_sound(plan):
        source = game_named(plan["game"]).maker(plan["settings"]).source
        plan["versions"] = source.versions(source.settings(plan["settings"]))._asdict()
    return plan


def _with_every_setting(stored: Document) -> Document:
    if not _is_sound(stored):
        return stored
    maker = game_named(stored["game"]).maker(stored["settings"])
    return stored | {"settings": maker.upgrades.settings(stored["settings"], stored["versions"])}


def _is_sound(stored: Document) -> bool:
    """Any other is passed on, for its reader to name the fault."""
    kinds = {"game": str, "settings": dict, "versions": dict}
    return all(isinstance(stored.get(key), kind) for key, kind in kinds.items())
