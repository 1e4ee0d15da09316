"""Seeds to levels, and levels to the rows of a corpus."""
