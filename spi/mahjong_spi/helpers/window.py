"""One decision, which any number of players answer in secret.

A turn is a window in which one player is asked; a discard opens one for all who may claim it. The
outcome never depends on the order of the answers, and a timeout keeps those already given.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final

from mahjong_spi.actions import Action


@dataclass(frozen=True, slots=True)
class Answer:
    """What a player may do, such as ``Answer("pung", "Pung", (4, 9, 61), priority=1)``."""

    verb: str
    """For the rules. With the tiles, it tells a player's answers apart."""
    label: str
    """For people."""
    tiles: tuple[int, ...] = ()
    priority: int = 0
    """Only the answers of the highest priority take effect."""
    pick: int = 0
    """If set, the player picks this many of the tiles, and the answer comes back with those."""

    @property
    def key(self) -> str:
        """The verb and the tiles' ids, such as ``"pung 4 9 61"``; for a pick, the verb alone."""
        return self.verb if self.pick else " ".join((self.verb, *map(str, self.tiles)))

    def action(self, decision: int) -> Action:
        return Action(decision, self.key, self.label, self.tiles)


PASS: Final = Answer("pass", "Pass")
"""It never takes effect, so the rules cannot give away who was asked."""


@dataclass(frozen=True, slots=True)
class Window:
    """What each player may answer, and what each has. A timeout gives a player's last choice."""

    choices: tuple[tuple[Answer, ...], ...]
    given: tuple[Answer | None, ...]

    @classmethod
    def open(cls, choices: Iterable[Sequence[Answer]]) -> "Window":
        """Take each player's choices in starting order. A player with none is not asked."""
        asked = tuple(map(tuple, choices))
        return cls(asked, (None,) * len(asked))

    def left_to(self, player: int) -> tuple[Answer, ...]:
        """What the player may still answer."""
        return () if self.given[player] else self.choices[player]

    @property
    def complete(self) -> bool:
        return not any(map(self.left_to, range(len(self.given))))

    def answered(self, player: int, answer: Answer | None) -> "Window":
        return replace(self, given=(*self.given[:player], answer, *self.given[player + 1 :]))

    def prevailing(self, turn: int) -> Mapping[int, Answer]:
        """The answers that take effect, by player, in the order of play after ``turn``."""
        count = len(self.given)
        answers = {}
        for player in ((turn + step) % count for step in range(1, count + 1)):
            if self.choices[player]:
                answer = self.given[player] or _by_default(self.choices[player][-1])
                if answer != PASS:
                    answers[player] = answer
        best = max((answer.priority for answer in answers.values()), default=0)
        return {player: answer for player, answer in answers.items() if answer.priority == best}


def _by_default(answer: Answer) -> Answer:
    return (
        replace(answer, tiles=tuple(sorted(answer.tiles[: answer.pick]))) if answer.pick else answer
    )
