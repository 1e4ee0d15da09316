"""Level files: our JSON, a drawing that people can type, and other programs' levels."""

from gridproof.rockets.formats.ccr_ai import CCR_AI
from gridproof.rockets.formats.chuchusolver import CHUCHUSOLVER
from gridproof.rockets.formats.document import read, write
from gridproof.rockets.formats.drawing import DRAWING, draw
from gridproof.rockets.formats.shoko import SHOKO

__all__ = ["draw", "read", "write"]

FORMATS = (SHOKO, DRAWING, CCR_AI, CHUCHUSOLVER)
