"""The planes of an observation.

Trained policies depend on these numbers, so a change to one needs a new version of the environment.
"""

# The first nine planes are the numbers 0 to 8.
HIDDEN, SPRUNG, OBSTACLE, EXIT, START, UNLOCKED, TRAPS, TRAPS_HIGH, FOREST_PLANES = range(9, 18)
