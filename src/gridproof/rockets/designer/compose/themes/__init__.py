"""The themes. Each draws a board from a few numbers. To add one, write one more function."""

from gridproof.rockets.designer.compose.pen import THEMES
from gridproof.rockets.designer.compose.themes import patterns, places

__all__ = ["THEMES", "patterns", "places"]
