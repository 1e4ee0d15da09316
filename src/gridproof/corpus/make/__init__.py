"""Making a corpus: from a plan, through blocks of seeds, to a file."""
