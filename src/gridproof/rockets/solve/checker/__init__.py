"""A second search for the fewest arrows. It shares no code with the solver, which it checks."""
