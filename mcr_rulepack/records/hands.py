"""What every format comes down to: games as they were written, and their hands as we play them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, Protocol

from mahjong_textio.quoting import printable
from mcr_rulepack.botzone import Decision, Foul, LogError, Problem
from mcr_rulepack.play import Game, HandState, SeatView

NO_SEED: Final = bytes(32)
"""A recorded game deals no hand of its own."""
_MAX_NAME: Final = 64


@dataclass(frozen=True, slots=True)
class PlayedHand:
    """A recorded hand on our engine, up to where the two parted if they did.

    *Players* run in the record's order. *Seats* are this hand's winds, 0 for East.
    """

    file: str
    line: int
    match: str | None
    """The site's id for the game, where it has one."""
    players: tuple[str, ...]
    start: Game
    """Just after the deal, with the hand's number and the scores so far."""
    decisions: tuple[Decision, ...]
    """Every move in turn, and every known answer of a seat that had a choice."""
    end: HandState
    scores: tuple[int, ...]
    """Each player's change over the hand as we compute it, penalties included."""
    recorded: tuple[int, ...] | None
    """The same as the record has it, if it does."""
    problems: tuple[Problem, ...] = ()
    fouls: tuple[Foul, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def seating(self) -> tuple[int, ...]:
        """The players East to North."""
        return self.start.seating

    def view(self, decision: Decision) -> SeatView:
        """What the player knew at a decision, the standings included."""
        return self.start.with_hand(decision.state).view(self.seating[decision.seat])

    def checked(self) -> "PlayedHand":
        """This hand, if it has no problem. Otherwise its first is raised as a ``LogError``."""
        if self.problems:
            raise LogError(str(self.problems[0]), self.file, self.line)
        return self


class WrittenGame(Protocol):
    """A game that has been read but not yet played, which is the costly part."""

    @property
    def source(self) -> str: ...
    @property
    def remarks(self) -> tuple[str, ...]: ...
    def __len__(self) -> int:
        """How many hands it has."""

    def play(self) -> Iterator[PlayedHand]: ...


def player_names(given: Sequence[str]) -> tuple[str, ...]:
    """Four names that are fit to show. A player without one goes by their number."""
    names = [printable(name.strip())[:_MAX_NAME] for name in given] if len(given) == 4 else [""] * 4
    return tuple(name or f"Player {player}" for player, name in enumerate(names))
