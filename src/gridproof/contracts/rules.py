"""Rules: what `show` and `replay` need of a game, and every other part builds on."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from gridproof.core.documents import Document
from gridproof.core.drawing.picture import Picture, text_picture
from gridproof.core.options import Option
from gridproof.core.puzzle import LevelT, MoveT, Puzzle, Report, StateT
from gridproof.core.readings import Format


class Shown(NamedTuple):
    """A level in each of the forms that `show` writes."""

    text: str
    picture: Picture
    document: Document


class Rules(Protocol[LevelT, StateT, MoveT]):
    formats: tuple[Format, ...] = ()
    """The game's formats other than our JSON."""
    read_options: tuple[Option, ...] = ()
    """Flags that commands pass on to the formats, for what the game's files leave out."""

    @abstractmethod
    def read(self, document: Document) -> Puzzle[LevelT, MoveT]:
        """Check a document in full. Keys that belong to a corpus row are ignored."""

    @abstractmethod
    def write(self, level: LevelT, solution: Sequence[MoveT] | None = None) -> Document: ...

    @abstractmethod
    def start(self, level: LevelT) -> StateT: ...

    @abstractmethod
    def legal_moves(self, state: StateT) -> Sequence[MoveT]:
        """Empty once the level is over."""

    @abstractmethod
    def apply(self, state: StateT, move: MoveT) -> tuple[StateT, Sequence[object]]:
        """The next state and the events on the way. Raises IllegalMoveError."""

    @abstractmethod
    def view(self, state: StateT) -> Document:
        """All that the player sees and nothing else. `status` is `playing`, `won` or `lost`."""

    @abstractmethod
    def draw(self, level: LevelT, solution: Sequence[MoveT] | None) -> str:
        """A drawing for the terminal."""

    def picture(self, level: LevelT, solution: Sequence[MoveT] | None) -> Picture:
        return text_picture(self.draw(level, solution))

    def scene(self, state: StateT) -> Picture | None:
        """A game in play, for the replays in a report. Without one they show text."""
        return None

    def unspoiled(self, level: LevelT) -> Shown:
        """The level as a player meets it. A game that hides anything must write its own."""
        return Shown(self.draw(level, None), self.picture(level, None), self.write(level))

    def size(self, level: Any) -> str:
        """The size for a chart, such as `7x7`."""
        return f"{level.width}x{level.height}"

    def replay(self, level: LevelT, solution: Sequence[MoveT], trace: bool = False) -> Report:
        """Play a solution. Fields: `outcome`, `trace` if asked, and the game's own."""
        states = [self.start(level)]
        for move in solution:
            states.append(self.apply(states[-1], move)[0])
        status = self.view(states[-1])["status"]
        outcome = "unfinished" if status == "playing" else status
        steps = {"trace": [self.view(state) for state in states]} if trace else {}
        return Report(outcome == "won", outcome, {"outcome": outcome, **steps})
