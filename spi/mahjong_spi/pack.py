"""The contract that a rule pack implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from inspect import CO_VARARGS, unwrap
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TextIO, TypeVar

from mahjong_spi.actions import (
    PICKED,
    SYSTEM,
    Action,
    Choice,
    S,
    Scheduled,
    Transition,
    Violation,
    ViolationCode,
)
from mahjong_spi.descriptor import Descriptor, admits
from mahjong_spi.errors import RequestError
from mahjong_spi.notes import Notes
from mahjong_spi.records import Record
from mahjong_spi.results import Results
from mahjong_spi.setup import MatchSetup
from mahjong_spi.views import PrivateView, PublicView
from mahjong_textio.quoting import quote

P = ParamSpec("P")
R = TypeVar("R")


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

    # Optional

    def notes(self, state: S, viewer: int | None) -> Notes:
        """The badges, marks and counters that a player, or with ``None`` a spectator, sees."""
        return Notes()

    def picks(self, state: S, player: int) -> Mapping[str, int]:
        """The keys of the player's actions that mean "pick some of these tiles", and how many.

        Any such set is legal, as ``action.picking(ids)``. The bare action picks the first ones.
        """
        return {}

    def remembered(self, state: S, player: int) -> Collection[int]:
        """Ids of tiles that the player has seen in this hand and that now lie hidden elsewhere.

        ``resample`` keeps their faces, and the player's private view may show them.
        """
        return ()

    def scenarios(self) -> Iterable[Scenario[S]]:
        """States that random play seldom reaches."""
        return ()

    def recognises(self, head: str) -> bool:
        """Whether a file that begins so is for ``read_records``.

        It gets 4,096 characters, and if no pack knows those, about a million.
        """
        return False

    def read_records(self, text: TextIO) -> Iterator[Record[S]]:
        """The games in another site's file, one at a time. Raises ``RecordError``."""
        raise RequestError(f"pack {self.descriptor.id} reads no records")

    def export(self, form: str, states: Iterable[S]) -> Iterator[str]:
        """The lines of a match in one of the descriptor's ``exports``, given its every state."""
        raise RequestError(f"pack {self.descriptor.id} does not write {quote(form)}")

    # Provided

    def offered(self, state: S, actor: int, action: Action) -> Action | None:
        """The action with the pack's own label and tiles, or ``None`` if it is not legal.

        A pick comes back completed, with the picked tiles alone.
        """
        stem, _, ids = str(action.key).rpartition(PICKED)
        for legal in self.legal_actions(state, actor):
            if legal.decision != action.decision or legal.key not in (action.key, stem):
                continue
            picks = {} if actor == SYSTEM else optional_method(self, RulePack.picks)(state, actor)
            count = picks.get(legal.key)
            if legal.key == action.key:
                return legal.picking(legal.tiles[:count]) if count else legal
            named = ids.split(",")
            picked = legal.picking(tile for tile in legal.tiles if str(tile) in named)
            if picked.key == action.key and len(picked.tiles) == count:
                return picked
        return None

    def violation(self, state: S, actor: int, action: Action) -> Violation | None:
        """Why ``apply`` must reject this action, or ``None`` if it is legal."""
        offered = self.legal_actions(state, actor)
        if any(legal[:2] == action[:2] for legal in offered):
            return None
        # Not self.offered: a pack written for 1.0 may have used that name for something else.
        if PICKED in str(action.key) and RulePack.offered(self, state, actor, action):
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


def optional_method(
    pack: RulePack[Any], method: Callable[Concatenate[RulePack[Any], P], R]
) -> Callable[P, R]:
    """A pack's form of a method that 1.1 added, such as ``RulePack.notes``.

    A pack written for 1.0 was free to use that name for something else. If its range of versions
    admits 1.0 and its parameters are not the contract's, this gives the contract's default.
    """
    own: Callable[P, R] = getattr(pack, method.__name__)
    if admits(pack.descriptor.contract, "1.0") and not _takes_the_same(own, method):
        return MethodType(method, pack)
    return own


def _takes_the_same(own: Callable[..., object], method: Callable[..., object]) -> bool:
    # inspect.signature is too slow for every view.
    theirs, ours = getattr(unwrap(own), "__code__", None), method.__code__
    return theirs is not None and (
        bool(theirs.co_flags & CO_VARARGS)
        or theirs.co_varnames[: theirs.co_argcount] == ours.co_varnames[: ours.co_argcount]
    )
