"""Optional dependencies."""

from importlib import import_module
from typing import Any

from gridproof.core.errors import GridproofError


def import_extra(module: str, extra: str) -> Any:
    """Import a module that an extra provides, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise GridproofError(
            f"this needs the `{extra}` extra ({error}). In a clone of Gridproof, run: "
            f'pip install ".[{extra}]" (for scripts/run: GRIDPROOF_EXTRAS={extra} scripts/run ...)'
        ) from None
