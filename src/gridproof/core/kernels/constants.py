"""Numbers that the games' learning kernels share with the learning kit."""

MOST = 255
"""A count in a plane stops here."""

STATUS = 0
"""The first column of every game's row. MASKED is lost by an action that was not legal."""
PLAYING, WON, LOST, MASKED, CUT_OFF = range(5)
NOTHING = -1
"""In place of an action, a level's number or a value."""
