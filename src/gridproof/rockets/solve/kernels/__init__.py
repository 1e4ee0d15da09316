"""The fast path of Rockets. `search.py` explains the solver, and `workspace.py` its memory."""
