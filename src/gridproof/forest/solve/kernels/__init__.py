"""The fast path: the solver and the builder, compiled by Numba. `workspace` has the layout."""
