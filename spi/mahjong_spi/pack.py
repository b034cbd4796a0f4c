"""The contract that a rule pack implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic

from mahjong_spi.actions import (
    SYSTEM,
    Action,
    Choice,
    S,
    Scheduled,
    Transition,
    Violation,
    ViolationCode,
)
from mahjong_spi.descriptor import Descriptor
from mahjong_spi.results import Results
from mahjong_spi.setup import MatchSetup
from mahjong_spi.views import PrivateView, PublicView


@dataclass(frozen=True, slots=True)
class Scenario(Generic[S]):
    """A rare state for the conformance kit to play on from."""

    name: str
    setup: MatchSetup
    state: S
    script: tuple[tuple[int, str], ...] = ()
    """Actors and action keys that lead through the rare part; random play follows."""


class RulePack(ABC, Generic[S]):
    """The rules of one mahjong variant, as pure functions of an immutable state.

    No method may change its arguments, keep anything that alters a later answer, or use a clock,
    a socket, ambient randomness or any file but the pack's own data. Hosts call from any thread.
    """

    descriptor: Descriptor

    @abstractmethod
    def create(self, setup: MatchSetup) -> Transition[S]:
        """Deal the first hand. ``descriptor.resolve`` raises the ``RequestError`` that is due."""

    @abstractmethod
    def legal_actions(self, state: S, actor: int) -> tuple[Action, ...]:
        """What a player or ``SYSTEM`` may do now; nothing, for an outsider.

        Several players may have actions at once. Who has is a secret that the host keeps.
        """

    @abstractmethod
    def apply(self, state: S, actor: int, action: Action) -> Transition[S]:
        """Accept exactly the legal actions, told by their decision and key alone."""

    @abstractmethod
    def scheduled(self, state: S) -> Scheduled | None:
        """The system action that closes the open decision. ``None`` when the match is over."""

    @abstractmethod
    def public_view(self, state: S) -> PublicView:
        """What anyone may see."""

    @abstractmethod
    def private_view(self, state: S, player: int) -> PrivateView:
        """What this player alone may see. An outsider gets ``RequestError``."""

    @abstractmethod
    def choose(
        self,
        bot: str,
        public: PublicView,
        private: PrivateView,
        actions: tuple[Action, ...],
        seed: int,
    ) -> Choice:
        """A named bot's choice among a player's actions. An unknown bot gets ``RequestError``."""

    @abstractmethod
    def results(self, state: S) -> Results:
        """The standings and the hands that have ended."""

    @abstractmethod
    def to_bytes(self, state: S) -> bytes:
        """Canonical bytes, within the descriptor's limit. They hold every secret of the match."""

    @abstractmethod
    def from_bytes(self, data: bytes) -> S:
        """Restore a state, checking every invariant. Raises ``BytesError`` and nothing else."""

    @abstractmethod
    def resample(self, state: S, viewer: int, seed: bytes) -> S:
        """Deal anew all that the viewer cannot see, the hands still to come included.

        The viewer's views and actions stay as they are. The others' pending answers are cleared
        and their actions worked out again. This is how the kit proves that nothing leaks.
        """

    def scenarios(self) -> Iterable[Scenario[S]]:
        """States that random play seldom reaches. Optional."""
        return ()

    def violation(self, state: S, actor: int, action: Action) -> Violation | None:
        """Why ``apply`` must reject this action, or ``None`` if it is legal."""
        offered = self.legal_actions(state, actor)
        if any(legal[:2] == action[:2] for legal in offered):
            return None
        if actor not in range(SYSTEM, len(self.results(state).scores)):
            return Violation(ViolationCode.UNKNOWN_PLAYER, "no such player is in this match")
        scheduled = self.scheduled(state)
        if scheduled is None:
            return Violation(ViolationCode.MATCH_OVER, "the match is over")
        if action.decision != scheduled.action.decision:
            return Violation(ViolationCode.STALE, "the action belongs to another decision")
        if not offered:
            return Violation(ViolationCode.NOT_YOUR_TURN, "you have nothing to decide now")
        return Violation(ViolationCode.NOT_OFFERED, "that action was not offered")
