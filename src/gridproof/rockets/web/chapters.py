"""What the chapters of each campaign are called, and what they tell the player."""

from typing import NamedTuple


class Chapter(NamedTuple):
    title: str
    about: str
    tips: tuple[str, ...]
    """One for each of its first puzzles. The last serves for the rest."""


CLASSIC_CHAPTERS = {
    "turns": Chapter(
        "Turns",
        "Learn how a mouse thinks.",
        (
            "Click a tile on the mouse's way, until the arrow aims at the rocket. Then Start.",
            "At a wall a mouse turns right if it can, else left, else back.",
            "One arrow can steer every mouse. Look for a tile that they all cross.",
            "Not sure where they go? Press Start and watch. Trying is free.",
            "Walls steer for nothing. Let them do most of the work.",
        ),
    ),
    "holes": Chapter(
        "Holes",
        "Mind the drop.",
        (
            "One mouse down a hole, and the launch is off.",
            "Find the mouse that falls first, and save that one first.",
            "An arrow may lie under a mouse, and turns it at once.",
            "A good arrow does two jobs: away from a hole, and towards the rocket.",
        ),
    ),
    "cats": Chapter(
        "Cats",
        "Slow, hungry and obedient.",
        (
            "A cat eats any mouse that it meets. Mice run three tiles to its two.",
            "Cats obey arrows too. Send one away, or down a hole.",
            "Paths may cross, as long as cat and mouse are not there at the same time.",
        ),
    ),
    "breaking": Chapter(
        "Breakages",
        "Some arrows are made to be broken.",
        (
            "A cat that meets an arrow head-on cracks it. A second hit breaks it.",
            "A cat still obeys the arrow that it breaks.",
            "An arrow will break here. What happens once it has gone?",
        ),
    ),
    "stocks": Chapter(
        "Stocks",
        "Make do with what you are dealt.",
        (
            "Now each direction has its own stock of arrows. The tray shows what you have.",
            "An arrow that points at a wall turns a mouse to the arrow's right.",
            "You will need every arrow in the tray. Their directions are a clue.",
        ),
    ),
    "gaps": Chapter(
        "Gaps",
        "Out one side, in the other.",
        (
            "Whoever leaves through a gap in the border comes in at the far side.",
            "The short way to the rocket may lead off the board.",
        ),
    ),
}


VOYAGE_CHAPTERS = {
    "turns": CLASSIC_CHAPTERS["turns"],
    "holes": CLASSIC_CHAPTERS["holes"],
    "crowds": Chapter(
        "Crowds",
        "Many mice, few arrows.",
        (
            "One arrow here must catch mice that come from two sides.",
            "Follow each group to the loop that it ends up in. Where do the loops touch?",
            "The two halves may look alike, but mice turn right in both, so they play apart.",
        ),
    ),
    "cats": Chapter(
        "Cats",
        "Slow and hungry.",
        (
            "A cat eats any mouse that it meets. Mice run three tiles to its two.",
            "Paths may cross, as long as cat and mouse are not there at the same time.",
            "If the cat is in the way, a longer way round may change the timing.",
        ),
    ),
    "traps": Chapter(
        "Traps",
        "Cats obey arrows too.",
        (
            "A cat follows arrows just as a mouse does. Steer this one into a hole.",
            "An arrow that sends a cat to a hole will send mice there too. Mind who crosses it.",
            "A cat must fall here. The mice may wait for that by going the long way.",
        ),
    ),
    "gaps": CLASSIC_CHAPTERS["gaps"],
    "breaking": CLASSIC_CHAPTERS["breaking"],
    "stocks": CLASSIC_CHAPTERS["stocks"],
    "finale": Chapter(
        "Lift-off",
        "All that you have learnt.",
        ("Find what goes wrong first and mend it. Then look for arrows that do two jobs.",),
    ),
}
