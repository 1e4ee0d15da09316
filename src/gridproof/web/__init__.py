"""The games in a browser: an HTTP API over saved runs, and the pages that use it."""

from gridproof.web.app import create_app
from gridproof.web.limits import Limits

__all__ = ["Limits", "create_app"]
