"""Numbers that the games' learning kernels share with the learning kit."""

MOST = 255
"""A count in a plane stops here."""

# How a game in a vector environment stands.
PLAYING, WON, LOST = range(3)
NOTHING = -1
"""In place of an action or of a new level: leave this game as it is."""
