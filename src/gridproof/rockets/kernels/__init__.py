"""The fast path of Rockets. `search.py` explains the solver, and `board.py` the data layout."""
