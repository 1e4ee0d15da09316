"""The games in a browser: an HTTP API over saved runs, and the pages that use it."""

from gridproof.web.app import create_app

__all__ = ["create_app"]
