"""A view for a hand that comes without a game, so that a bot can be asked about it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Final

from mahjong_core.counts import size
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_FLOWER, Tile
from mcr_rulepack.analysis import unseen_counts
from mcr_rulepack.errors import HandError
from mcr_rulepack.hand import Hand, check_hand
from mcr_rulepack.notation import parse_shown
from mcr_rulepack.play import HIDDEN, Act, Event, SeatView
from mcr_rulepack.scoring import GREEN_BOOK, Profile

LAST_TURN: Final = 21
PLACES: Final = {"right": 1, "across": 2, "left": 3}
"""How many seats after ours each opponent sits."""
_WALL: Final = 4 * LAST_TURN
"""The tiles left after the deal, flowers aside."""


@dataclass(frozen=True, slots=True)
class Opponent:
    """What an opponent has on the table."""

    melds: tuple[Meld, ...] = ()
    discards: tuple[Tile, ...] = ()
    """Those that nobody has claimed, the oldest first."""

    def __post_init__(self) -> None:
        if len(self.melds) > 4:
            raise HandError("bad_meld", f"a player has at most 4 melds, not {len(self.melds)}")

    @staticmethod
    def parse(text: str) -> "Opponent":
        """Read melds and then discards, in any notation: ``[123p][777p] 9m1sN``."""
        discards, melds = parse_shown(text)
        return Opponent(melds, discards)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return (*(tile for meld in self.melds for tile in meld.tiles), *self.discards)


_UNKNOWN: Final = Opponent()


def view_of(
    hand: Hand,
    profile: Profile = GREEN_BOOK,
    seen: Iterable[Tile] = (),
    *,
    turn: int | None = None,
    offered: Tile | None = None,
    source: int = 3,
    left: Opponent = _UNKNOWN,
    across: Opponent = _UNKNOWN,
    right: Opponent = _UNKNOWN,
) -> SeatView:
    """14 tiles after a draw, or 13 and a discard ``offered`` by the player ``source`` seats on.

    ``seen`` are the tiles on view besides that discard and the opponents' own; nothing is known of
    whose they are. ``turn`` counts from 1, and is by default what the discards would make it.
    """
    _check_size(hand, offered)
    seat = hand.context.seat
    opponents = {"right": right, "across": across, "left": left}
    loose = [tile for tile in seen if tile < FIRST_FLOWER]
    in_play = [] if offered is None else [offered]
    theirs = [tile for each in opponents.values() for tile in each.tiles]
    unseen = size(unseen_counts(hand, [*loose, *in_play, *theirs]))  # refuses a fifth copy
    rounds = _rounds(turn, len(loose), len(hand.melds), opponents)

    players = {(seat + PLACES[place]) % 4: each for place, each in opponents.items()}
    melds = [hand.melds if n == seat else _exposed(players[n].melds) for n in range(4)]
    rivers = [loose if n == seat else [*players[n].discards] for n in range(4)]
    history = list(_past(seat, players, rounds))
    # Each discard follows a draw, or a chow or pung. A kong draws a tile besides.
    drawn = sum(event.act is Act.DISCARD for event in history) + 1
    drawn -= sum(event.act in (Act.CHOW, Act.PUNG) for event in history)
    held = sum(13 - 3 * len(each.melds) for each in opponents.values())
    if theirs and (drawn > _WALL or unseen < held):
        raise HandError("tile_count", "more tiles are on view than the wall could have given")
    if offered is None:
        history.append(Event(Act.DRAW, seat, hand.concealed[-1]))
    else:
        history.append(Event(Act.DISCARD, (seat + source) % 4, offered))
        rivers[(seat + source) % 4].append(offered)
    return SeatView(
        profile,
        seat,
        hand.context.prevalent,
        hand.concealed,
        (_WALL - drawn,),
        tuple(history),
        tuple(melds),
        tuple(map(tuple, rivers)),
        tuple([hand.context.flowers * (other == seat) for other in range(4)]),
    )


def _check_size(hand: Hand, offered: Tile | None) -> None:
    check_hand(hand)
    tiles = len(hand.concealed) + 3 * len(hand.melds)
    if tiles != (14 if offered is None else 13):
        need = "advice needs 14 tiles, or 13 and a discard to answer"
        besides = "" if offered is None else " and a discard"
        raise HandError("tile_count", f"{need}; this hand has {tiles}{besides}")
    if offered is not None and offered >= FIRST_FLOWER:
        raise HandError("bad_tile", "a flower cannot be claimed")


def _rounds(turn: int | None, loose: int, own_melds: int, opponents: Mapping[str, Opponent]) -> int:
    """How many times play has gone round the table."""
    discards = {place: len(each.discards) for place, each in opponents.items()}
    if turn is None:
        # Each meld has taken a discard from the table.
        melds = [len(each.melds) for each in opponents.values()]
        by_count = (loose + sum(discards.values()) + sum(melds)) // 4
        return min(max(by_count, *discards.values(), *melds), LAST_TURN - 1)
    # Only a claim, which skips players, lets anyone get ahead of our own turns.
    claims = own_melds + sum(len(each.melds) for each in opponents.values())
    for place, count in discards.items():
        if count > turn + claims:
            cause = f"the {place} player cannot have made {count} discards by turn {turn}"
            raise HandError("bad_turn", cause)
    return min(turn, LAST_TURN) - 1


def _exposed(melds: Iterable[Meld]) -> tuple[Meld, ...]:
    """A kong whose tile we are told is on view, however it was written."""
    return tuple([meld if meld.exposed else Meld(MeldKind.KONG, meld.tile) for meld in melds])


def _past(seat: int, opponents: Mapping[int, Opponent], rounds: int) -> Iterator[Event]:
    """A likely history. The discards given are a player's latest, and melds are spread evenly."""
    turns = {
        player: _turns(player, opponents.get(player, _UNKNOWN), rounds)
        for player in [(seat + step) % 4 for step in range(4)]
    }
    for ago in range(max(map(len, turns.values())), 0, -1):
        for own in turns.values():
            if ago <= len(own):
                yield from own[-ago]


def _turns(player: int, shown: Opponent, rounds: int) -> list[list[Event]]:
    count = max(rounds, len(shown.discards), len(shown.melds))
    discards = [HIDDEN] * (count - len(shown.discards)) + [*shown.discards]
    turns = [[Event(Act.DISCARD, player, tile)] for tile in discards]
    for number, meld in enumerate(_exposed(shown.melds), 1):
        call = Event(Act[meld.kind.name], player, meld.tile)
        turns[number * count // (len(shown.melds) + 1)].insert(-1, call)
    return turns
