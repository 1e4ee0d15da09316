"""Campaigns: a maker's levels in chapters, as a text file beside them."""
