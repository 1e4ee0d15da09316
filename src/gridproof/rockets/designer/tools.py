"""A maker's tools, as `gridproof.rockets` offers them."""

from gridproof.core.arguments import check_arguments
from gridproof.rockets.build.mutate import mutate
from gridproof.rockets.designer.packs import design
from gridproof.rockets.designer.review.critique import Critique, critique

__all__ = ["Critique", "critique", "design", "mutate"]

check_arguments(globals())
