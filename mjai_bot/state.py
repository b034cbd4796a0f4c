"""A game as its events tell it. An event that cannot happen is refused.

Hands are followed as far as the events show them: one for a client, all four in a log.
"""

from dataclasses import dataclass, field
from typing import Final

from mahjong_core.counts import Counts
from mahjong_core.shanten import riichi_useful
from mahjong_core.tiles import FIRST_WIND, KINDS, Tile
from mjai_bot.errors import MjaiError
from mjai_bot.faces import HIDDEN, KIND, NAMES, Face, counts_of, dora_of
from mjai_bot.protocol import CALLS, KANS, Deal, Event, Message, read_deal, read_event

DRAWS: Final = 70
DEPOSIT: Final = 1000
STARTING_SCORE: Final = 25_000


@dataclass(frozen=True, slots=True)
class Meld:
    """``type`` is that of the event that made it."""

    type: str
    faces: tuple[Face, ...]

    @property
    def tile(self) -> Tile:
        """The lowest tile."""
        return min(KIND[face] for face in self.faces)

    @staticmethod
    def of(event: Event) -> "Meld":
        called = () if event.type == "ankan" else (event.face,)
        return Meld(event.type, (*called, *event.consumed))


def melds_after(melds: tuple[Meld, ...], event: Event) -> tuple[Meld, ...]:
    """The melds once a call or kan is made. An added kan takes its pon's place."""
    new = Meld.of(event)
    if event.type == "kakan":
        return tuple(new if (m.type, m.tile) == ("pon", new.tile) else m for m in melds)
    return (*melds, new)


def from_hand(event: Event) -> tuple[Face, ...]:
    """The tiles that a call or kan takes out of the hand."""
    return (event.face,) if event.type == "kakan" else event.consumed


def is_closed(melds: tuple[Meld, ...]) -> bool:
    return all(meld.type == "ankan" for meld in melds)


def waits_of(counts: Counts) -> int:
    """The mask of tiles that complete the shape, with bit ``1 << tile`` for each."""
    shanten, useful = riichi_useful(counts)
    return useful if shanten == 0 else 0


@dataclass(slots=True)
class Player:
    hand: list[Face]
    melds: tuple[Meld, ...] = ()
    river: list[Event] = field(default_factory=list)
    """Every discard, called ones included."""
    riichi_at: int | None = None
    """The place in the river of the riichi tile, from the moment of the declaration."""
    deposited: bool = False
    discarded: int = 0
    """The mask of the river."""
    passed: int = 0
    """The mask of tiles let go by since the last discard, or since riichi."""

    @property
    def riichi(self) -> bool:
        return self.riichi_at is not None

    @property
    def safe(self) -> int:
        """The tiles that this player cannot ron. A wait among them is furiten."""
        return self.discarded | self.passed


class Round:
    """One hand in play. ``last`` is the latest move, which says who may do what."""

    def __init__(self, deal: Deal, scores: list[int]) -> None:
        self.number = deal.number
        self.honba = deal.honba
        self.deposits = deal.deposits
        self.dealer = deal.dealer
        self.scores = scores
        self.players = [Player(list(hand)) for hand in deal.hands]
        self.indicators: list[Face] = []
        self.tiles_left = DRAWS
        self.kans = 0
        self.last = Event("start_kyoku")
        self.replacement = False
        """Whether the latest draw followed a kan."""
        self.drawn: Face | None = None
        self._known = [0] * KINDS
        self._public = [0] * KINDS
        for hand in deal.hands:
            for face in hand:
                self._learn(face)
        self._indicate(deal.indicator)

    @property
    def over(self) -> bool:
        return self.last.type in ("hora", "ryukyoku")

    @property
    def wind(self) -> Tile:
        return FIRST_WIND + self.number // 4

    def seat_wind(self, seat: int) -> Tile:
        return FIRST_WIND + (seat - self.dealer) % 4

    def dora(self) -> list[Tile]:
        return [dora_of(indicator) for indicator in self.indicators]

    def unseen(self, seat: int) -> list[int]:
        """The copies of each tile that this seat cannot see, whatever a log shows."""
        unseen = [4 - copies for copies in self._public]
        for face in self.players[seat].hand:
            unseen[KIND[face]] -= 1
        return unseen

    def apply(self, event: Event) -> None:
        kind = event.type
        if self.over and not kind == self.last.type == "hora":
            raise MjaiError(f"{kind} after the hand has ended")
        if kind == "dora":
            _require(len(self.indicators) <= self.kans, event, "no kan is owed an indicator")
            self._indicate(event.face)
            return
        if kind == "reach_accepted":
            self._accept_riichi(event)
            return
        if kind == "tsumo":
            self._draw(event)
        elif kind == "dahai":
            self._discard(event)
        elif kind == "reach":
            self._declare(event)
        elif kind in CALLS or kind in KANS:
            self._meld(event)
        else:
            self._end(event)
        self.last = event

    def _draw(self, event: Event) -> None:
        last = self.last
        due = {"start_kyoku": self.dealer, "dahai": (last.actor + 1) % 4}.get(last.type)
        self.replacement = last.type in KANS
        _require(event.actor == (last.actor if self.replacement else due), event, "out of turn")
        _require(self.tiles_left > 0, event, "the wall is empty")
        self._learn(event.face)
        self._let_pass()
        self.tiles_left -= 1
        self.players[event.actor].hand.append(event.face)
        self.drawn = event.face

    def _discard(self, event: Event) -> None:
        self._require_turn(event, ("tsumo", "reach", "chi", "pon"))
        player = self.players[event.actor]
        locked = player.riichi and self.last.type != "reach"
        if event.tsumogiri or locked:
            why = "riichi allows only the drawn tile" if locked else "that tile was not drawn"
            _require(self.drawn in (event.face, HIDDEN), event, why)
        self._show(event, (event.face,))
        player.river.append(event)
        player.discarded |= 1 << KIND[event.face]
        if not locked:
            player.passed = 0
        self.drawn = None

    def _declare(self, event: Event) -> None:
        self._require_turn(event, ("tsumo",))
        player = self.players[event.actor]
        _require(not player.riichi, event, "already in riichi")
        _require(is_closed(player.melds), event, "the hand is open")
        if HIDDEN not in player.hand:
            _require(riichi_useful(counts_of(player.hand))[0] <= 0, event, "the hand is not ready")
        player.riichi_at = len(player.river)

    def _accept_riichi(self, event: Event) -> None:
        player = self.players[event.actor]
        declared = player.riichi_at == len(player.river) - 1 and not player.deposited
        _require(declared, event, "no riichi awaits acceptance")
        player.deposited = True
        self.deposits += 1
        cost = tuple(-DEPOSIT * (seat == event.actor) for seat in range(4))
        self._pay(event if event.deltas else event._replace(deltas=cost))

    def _meld(self, event: Event) -> None:
        player, meld = self.players[event.actor], Meld.of(event)
        if event.type in CALLS:
            offered = self.last.type == "dahai" and self.last.actor == event.target != event.actor
            _require(offered and self.last.face == event.face, event, "that tile is not on offer")
            _require(not player.riichi, event, "riichi allows no call")
        else:
            self._require_turn(event, ("tsumo",))
        _require(self.tiles_left > 0, event, "the wall is empty")
        steps = sorted(KIND[face] - meld.tile for face in meld.faces)
        if event.type == "chi":
            _require(event.actor == (event.target + 1) % 4, event, "not from the left player")
            is_run = steps == [0, 1, 2] and meld.tile < FIRST_WIND and meld.tile % 9 < 7
            _require(is_run, event, "the tiles are not a run")
        else:
            _require(not any(steps), event, "the tiles are not alike")
        melds = melds_after(player.melds, event)
        _require(melds != player.melds, event, "there is no pon to add to")
        if event.type in KANS:
            _require(self.kans < 4, event, "four kans are already made")
            self.kans += 1
        self._show(event, from_hand(event))
        self._let_pass()
        player.melds = melds
        self.drawn = None

    def _end(self, event: Event) -> None:
        last = self.last
        if event.type == "hora":
            if last.type == "hora":
                fits = event.target == last.target not in (event.actor, last.actor)
                fits = fits and event.actor != last.actor
            elif event.actor == event.target:
                fits = (last.type, last.actor) == ("tsumo", event.actor)
            else:
                fits = last.type in ("dahai", "kakan", "ankan") and last.actor == event.target
            _require(fits, event, "there is no tile to win on")
        self._pay(event)

    def _pay(self, event: Event) -> None:
        if event.scores:
            self.scores[:] = event.scores
        elif event.deltas:
            self.scores[:] = (a + b for a, b in zip(self.scores, event.deltas, strict=True))

    def _require_turn(self, event: Event, after: tuple[str, ...]) -> None:
        _require(self.last.type in after and self.last.actor == event.actor, event, "out of turn")

    def _let_pass(self) -> None:
        if self.last.type in ("dahai", "kakan"):
            for seat, player in enumerate(self.players):
                if seat != self.last.actor:
                    player.passed |= 1 << KIND[self.last.face]

    def _show(self, event: Event, faces: tuple[Face, ...]) -> None:
        hand = self.players[event.actor].hand
        for face in faces:
            if face in hand:
                hand.remove(face)
            else:
                _require(HIDDEN in hand, event, f"the hand holds no {NAMES[face]} for it")
                self._learn(face)
                hand.remove(HIDDEN)
            self._public[KIND[face]] += 1

    def _indicate(self, face: Face) -> None:
        self._learn(face)
        self._public[KIND[face]] += 1
        self.indicators.append(face)

    def _learn(self, face: Face) -> None:
        if face != HIDDEN:
            self._known[KIND[face]] += 1
            if self._known[KIND[face]] > 4:
                raise MjaiError(f"a fifth {NAMES[KIND[face]]} appears")


class Game:
    """The scores, and the hand in play if there is one."""

    def __init__(self) -> None:
        self.scores = [STARTING_SCORE] * 4
        self.round: Round | None = None

    def apply(self, message: Message) -> Event:
        """Follow one message between start_game and the next."""
        if message["type"] == "start_kyoku":
            deal = read_deal(message)
            if self.round and not self.round.over:
                raise MjaiError("start_kyoku while a hand is in play")
            self.scores = list(deal.scores or self.scores)
            self.round = Round(deal, self.scores)
            return self.round.last
        event = read_event(message)
        if event.type in ("end_kyoku", "end_game"):
            self.round = None
            self.scores = list(event.scores or self.scores)
        elif self.round is None:
            raise MjaiError(f"{event.type} while no hand is in play")
        else:
            self.round.apply(event)
        return event


def _require(holds: bool, event: Event, otherwise: str) -> None:
    if not holds:
        who = f" by seat {event.actor}" if event.actor >= 0 else ""
        raise MjaiError(f"{event.type}{who} is impossible: {otherwise}")
