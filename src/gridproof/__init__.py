"""Grid games in which every level comes with proof that it can be won."""

__version__ = "0.1.0"
