"""One hand as its events tell it: the view that the rules, the bots and the Mjai client share.

The engine's `Round` shows all four hands. A player's shows `HIDDEN` for the others' tiles.
`after` trusts its event: whether that may happen is for `legal_moves` to say.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from mahjong_core.counts import Counts, TileMask
from mahjong_core.shanten import riichi_shanten, riichi_useful
from mahjong_core.tiles import FIRST_WIND, KINDS, Tile
from mahjong_core.tuples import make
from riichi_rulepack.faces import HIDDEN, KIND, ONE_OF, Face, counts_of, dora_of
from riichi_rulepack.moves import CALLS, CLAIMABLE, DISCARD, DRAW, KANS, SEATS, Act, Event, Meld

DRAWS: Final = 70
DEPOSIT: Final = 1000
STARTING_SCORE: Final = 25_000
MOST_KANS: Final = 4

ALONE: Final = tuple(bytes((number,)) for number in range(256))
"""``ALONE[n]`` is ``bytes([n])``, made once."""


class Rules(NamedTuple):
    """What Tenhou's lobbies differ in."""

    rounds: int = 8
    """Deals before any extension, repeats aside: 4 for East only, 8 for a half game."""
    red_fives: bool = True
    open_tanyao: bool = True


TENHOU: Final = Rules()


class Deal(NamedTuple):
    """How a hand begins. ``number`` counts from 0 for East 1, so South 1 is 4."""

    number: int
    honba: int
    deposits: int
    dealer: int
    indicator: Face
    hands: Sequence[Sequence[Face]]
    scores: tuple[int, ...]


class Player(NamedTuple):
    hand: bytes
    """The concealed faces."""
    counts: Counts
    """Those of them that are not hidden."""
    waits: TileMask
    """The tiles that complete the shape held between turns, with or without a yaku."""
    melds: tuple[Meld, ...] = ()
    river: tuple[Event, ...] = ()
    """Every discard, called ones included."""
    discarded: TileMask = 0
    riichi_at: int | None = None
    """The place in the river of the riichi tile, from the moment of the declaration."""
    deposited: bool = False

    @property
    def riichi(self) -> bool:
        return self.riichi_at is not None

    @property
    def closed(self) -> bool:
        return is_closed(self.melds)


class Round(NamedTuple):
    rules: Rules
    number: int
    dealer: int
    honba: int
    deposits: int
    scores: tuple[int, ...]
    indicators: tuple[Face, ...]
    kans: int
    # A draw or a discard changes only the fields from here on.
    players: tuple[Player, ...]
    passed: tuple[TileMask, ...]
    """The tiles that each seat has let go by since its last discard, or since its riichi."""
    tiles_left: int
    last: Event
    """The latest move or draw, which says who may do what."""
    drawn: Face | None
    """The tile just drawn, until its player discards or makes a kan."""
    replacement: bool
    """Whether the latest draw followed a kan."""

    @property
    def over(self) -> bool:
        return self.last.act in (Act.WIN, Act.NO_WIN)

    @property
    def wind(self) -> Tile:
        return FIRST_WIND + self.number // 4

    def seat_wind(self, seat: int) -> Tile:
        return FIRST_WIND + (seat - self.dealer) % 4

    def dora(self) -> list[Tile]:
        return [dora_of(indicator) for indicator in self.indicators]

    def safe(self, seat: int) -> TileMask:
        """The tiles that this seat cannot ron."""
        return self.players[seat].discarded | self.passed[seat]

    def furiten(self, seat: int) -> bool:
        """Whether one of the seat's waits is safe against it, which bars ron on all of them."""
        return self.players[seat].waits & self.safe(seat) != 0

    def first_turn(self, seat: int) -> bool:
        """Whether the seat has yet to discard, and nobody has called or made a kan."""
        return not self.players[seat].river and not any(other.melds for other in self.players)

    def unseen(self, seat: int) -> list[int]:
        """The copies of each tile that this seat cannot see, whichever hands the round shows."""
        seen = [*self.indicators, *self.players[seat].hand]
        for player in self.players:
            seen += [discard.face for discard in player.river]
            for meld in player.melds:
                # A called tile is still in its river, and comes first in its meld.
                seen += meld.faces if meld.act is Act.CLOSED_KAN else meld.faces[1:]
        unseen = [4] * KINDS
        for face in seen:
            unseen[KIND[face]] -= 1
        return unseen

    def seen_by(self, seat: int) -> "Round":
        """The round with the other hands, and another's draw, face down."""
        players = tuple(
            player if other == seat else _holding(player, ALONE[HIDDEN] * len(player.hand))
            for other, player in enumerate(self.players)
        )
        if self.drawn is None or self.last.seat == seat:
            return self._replace(players=players)
        return self._replace(players=players, last=self.last._replace(face=HIDDEN), drawn=HIDDEN)

    def showing(self, seat: int, hand: bytes) -> "Round":
        """The round with a hidden hand turned up. A tile just drawn comes last in it."""
        has_drawn = self.drawn is not None and self.last.seat == seat
        waits = _holding(self.players[seat], hand[:-1] if has_drawn else hand).waits
        player = _holding(self.players[seat], hand)._replace(waits=waits)
        shown = self._replace(players=_with(self.players, seat, player))
        if not has_drawn:
            return shown
        last = self.last._replace(face=hand[-1]) if self.last.act is DRAW else self.last
        return shown._replace(last=last, drawn=hand[-1])


_SETTLED: Final = Round._fields.index("players")
_OPPONENTS: Final = tuple(tuple((seat + step) % 4 for step in (1, 2, 3)) for seat in SEATS)


def opponents(seat: int) -> tuple[int, ...]:
    """The other seats, in turn order."""
    return _OPPONENTS[seat]


def begin(deal: Deal, rules: Rules = TENHOU) -> Round:
    """The round before the dealer's first draw."""
    return Round(
        rules=rules,
        number=deal.number,
        dealer=deal.dealer,
        honba=deal.honba,
        deposits=deal.deposits,
        scores=deal.scores,
        indicators=(deal.indicator,),
        kans=0,
        players=tuple(_holding(Player(b"", 0, 0), bytes(hand)) for hand in deal.hands),
        passed=(0, 0, 0, 0),
        tiles_left=DRAWS,
        last=Event(Act.DEAL),
        drawn=None,
        replacement=False,
    )


def after(round_: Round, event: Event) -> Round:
    """The round once an event has happened. A hand's end changes no score here."""
    act = event.act
    if act is DRAW:
        return _after_draw(round_, event)
    if act is DISCARD:
        return _after_discard(round_, event)
    if act in CALLS or act in KANS:
        return _after_meld(round_, event)
    if act is Act.DORA:
        return round_._replace(indicators=(*round_.indicators, event.face))
    if act is Act.RIICHI:
        player = round_.players[event.seat]
        player = player._replace(riichi_at=len(player.river))
        return round_._replace(players=_with(round_.players, event.seat, player), last=event)
    if act is Act.DEPOSIT:
        player = round_.players[event.seat]._replace(deposited=True)
        return round_._replace(
            players=_with(round_.players, event.seat, player),
            deposits=round_.deposits + 1,
            scores=tuple(s - DEPOSIT * (n == event.seat) for n, s in enumerate(round_.scores)),
        )
    return round_._replace(last=event, drawn=None)


def _after_draw(round_: Round, draw: Event) -> Round:
    player = round_.players[draw.seat]
    held = player.hand + ALONE[draw.face], player.counts + ONE_OF[draw.face]
    changed = (
        _with(round_.players, draw.seat, make(Player, held + player[2:])),
        _passed(round_),
        round_.tiles_left - 1,
        draw,
        draw.face,
        round_.last.act in KANS,
    )
    return make(Round, round_[:_SETTLED] + changed)


def _after_discard(round_: Round, discard: Event) -> Round:
    seat, face = discard.seat, discard.face
    hand, counts, waits, melds, river, discarded, riichi_at, deposited = round_.players[seat]
    held = face if face in hand else HIDDEN
    hand, counts = hand.replace(ALONE[held], b"", 1), counts - ONE_OF[held]
    if held != round_.drawn:
        waits = 0 if HIDDEN in hand else waits_of(counts)
    passed = round_.passed
    if riichi_at is None or riichi_at == len(river):
        passed = (*passed[:seat], 0, *passed[seat + 1 :])
    river, discarded = (*river, discard), discarded | (1 << KIND[face])
    player = make(Player, (hand, counts, waits, melds, river, discarded, riichi_at, deposited))
    players = _with(round_.players, seat, player)
    changed = players, passed, round_.tiles_left, discard, None, round_.replacement
    return make(Round, round_[:_SETTLED] + changed)


def _after_meld(round_: Round, event: Event) -> Round:
    player = round_.players[event.seat]
    player = _holding(player, without(player.hand, from_hand(event)))
    player = player._replace(melds=melds_after(player.melds, event))
    return round_._replace(
        kans=round_.kans + (event.act in KANS),
        players=_with(round_.players, event.seat, player),
        passed=_passed(round_),
        last=event,
        drawn=None,
    )


def _passed(round_: Round) -> tuple[TileMask, ...]:
    """Play goes on, so everyone else has let the tile on offer go by."""
    last = round_.last
    if last.act not in CLAIMABLE:
        return round_.passed
    passed, tile = list(round_.passed), 1 << KIND[last.face]
    for seat in _OPPONENTS[last.seat]:
        passed[seat] |= tile
    return tuple(passed)


def waits_of(counts: Counts) -> TileMask:
    """The tiles that complete a shape. A tile of which it holds all four is not one."""
    return riichi_useful(counts)[1] if riichi_shanten(counts) == 0 else 0


def is_closed(melds: tuple[Meld, ...]) -> bool:
    return not melds or all(meld.act is Act.CLOSED_KAN for meld in melds)


def from_hand(event: Event) -> tuple[Face, ...]:
    """The tiles that a call or kan takes out of the hand."""
    return (event.face,) if event.act is Act.ADDED_KAN else event.consumed


def without(hand: bytes, faces: Iterable[Face]) -> bytes:
    """The hand less these tiles. One that it does not show was among its hidden ones."""
    for face in faces:
        hand = hand.replace(ALONE[face if face in hand else HIDDEN], b"", 1)
    return hand


def melds_after(melds: tuple[Meld, ...], event: Event) -> tuple[Meld, ...]:
    """The melds once a call or kan is made. An added kan takes its pon's place."""
    if event.act is not Act.ADDED_KAN:
        return (*melds, Meld.of(event))
    return tuple(
        Meld(event.act, (*meld.faces, event.face), meld.giver)
        if (meld.act, meld.tile) == (Act.PON, KIND[event.face])
        else meld
        for meld in melds
    )


def _holding(player: Player, hand: bytes) -> Player:
    counts = counts_of(hand)
    between_turns = len(hand) % 3 == 1 and HIDDEN not in hand
    return player._replace(hand=hand, counts=counts, waits=waits_of(counts) if between_turns else 0)


def _with(players: tuple[Player, ...], seat: int, player: Player) -> tuple[Player, ...]:
    changed = list(players)
    changed[seat] = player
    return tuple(changed)
