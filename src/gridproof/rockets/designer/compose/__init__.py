"""Composing a level: themes, pieces, and the search over them."""
