"""Seeds to boards, and boards to the rows of a corpus."""
