"""Forest for learners."""
