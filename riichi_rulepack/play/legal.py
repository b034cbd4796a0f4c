"""What a seat may do. The engine, the bots and the Mjai client all ask here.

Each answer depends only on what that seat can see.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Final

from mahjong_core.counts import (
    ONE,
    ORPHAN_COUNTS,
    Counts,
    count_of,
    four_times,
    kinds,
    kinds_in,
)
from mahjong_core.shanten import riichi_shanten
from mahjong_core.tiles import FIRST_WIND, Tile
from riichi_rulepack.faces import KIND, ONE_OF, Face, counts_of
from riichi_rulepack.moves import CLAIMABLE, DISCARD, DRAW, KANS, Act, Event
from riichi_rulepack.play.round import DEPOSIT, MOST_KANS, Player, Round, waits_of, without
from riichi_rulepack.scoring import worth_of

RIICHI_NEEDS_TILES: Final = 4
"""The declarer must have another draw to come."""
_NINE_TERMINALS: Final = 9


def legal_moves(round_: Round, seat: int) -> list[Event]:
    """Every move, a win first; or none, when the seat has nothing to decide."""
    last = round_.last
    if last.seat != seat:
        moves = claims(round_, seat) if last.act in CLAIMABLE else []
        return [*moves, Event(Act.PASS, seat)] if moves else []
    discards = [
        Event(DISCARD, seat, face, as_drawn=face == round_.drawn)
        for face in sorted(set(discardable(round_)))
    ]
    moves = declarations(round_) if last.act is DRAW else []
    wins = [move for move in moves if move.act is Act.WIN]
    return wins + discards + moves[len(wins) :]


def discardable(round_: Round) -> Sequence[Face]:
    """The faces that the seat in turn may discard."""
    last = round_.last
    player = round_.players[last.seat]
    if last.act is DRAW:
        return player.hand if player.riichi_at is None else (last.face,)
    if last.act is Act.RIICHI:
        return ready_discards(player.hand)
    if last.act is Act.CHI or last.act is Act.PON:
        return discards_after(last, player.hand)
    return ()


def ready_discards(hand: Sequence[Face]) -> list[Face]:
    counts = counts_of(hand)
    return [face for face in sorted(set(hand)) if riichi_shanten(counts - ONE_OF[face]) == 0]


def discards_after(call: Event, hand: Sequence[Face]) -> list[Face]:
    """What kuikae leaves of the hand after a chi or pon: no tile that the call merely swaps."""
    called = KIND[call.face]
    barred = {called}
    low, high = sorted(KIND[face] for face in call.consumed)
    if high == low + 1:
        other_end = high + 1 if called < low else low - 1
        if other_end // 9 == called // 9:
            barred.add(other_end)
    return [face for face in sorted(set(hand)) if KIND[face] not in barred]


def declarations(round_: Round) -> list[Event]:
    """What the seat that has just drawn may do instead of discarding."""
    seat, drawn = round_.last.seat, round_.last.face
    player = round_.players[seat]
    moves = []
    if (player.waits >> KIND[drawn]) & 1:
        yaku_by_circumstance = player.closed or round_.replacement or round_.tiles_left == 0
        if yaku_by_circumstance or _has_yaku(round_, seat, player.counts - ONE_OF[drawn]):
            moves.append(Event(Act.WIN, seat, drawn, target=seat))
    if (
        player.riichi_at is None
        and player.closed
        and riichi_shanten(player.counts) <= 0
        and round_.scores[seat] >= DEPOSIT
        and round_.tiles_left >= RIICHI_NEEDS_TILES
    ):
        moves.append(Event(Act.RIICHI, seat))
    if (player.melds or four_times(player.counts)) and _may_kan(round_):
        moves += _own_kans(player, seat, KIND[drawn])
    if not player.river and round_.first_turn(seat) and _orphan_kinds(player) >= _NINE_TERMINALS:
        moves.append(Event(Act.NO_WIN, seat))
    return moves


def claims(round_: Round, seat: int) -> list[Event]:
    """What a seat may do with another's discard or added kan, passing aside."""
    last, player = round_.last, round_.players[seat]
    tile = KIND[last.face]
    moves = []
    if (player.waits >> tile) & 1 and not round_.furiten(seat):
        yaku_by_circumstance = player.riichi or last.act is Act.ADDED_KAN or round_.tiles_left == 0
        if yaku_by_circumstance or _has_yaku(round_, seat, player.counts):
            moves.append(Event(Act.WIN, seat, last.face, target=last.seat))
    copies = count_of(player.counts, tile)
    from_the_left = seat == (last.seat + 1) % 4
    if (copies >= 2 or from_the_left) and player.riichi_at is None and _may_be_called(round_):
        if copies == 3 and _may_kan(round_):
            moves.append(_call(Act.OPEN_KAN, seat, last, _alike(player.hand, tile)))
        calls = _pons(player, seat, last) if copies >= 2 else []
        if from_the_left and tile < FIRST_WIND:
            calls += _chis(player, seat, last)
        moves += [call for call in calls if _leaves_a_discard(call, player.hand)]
    return moves


def kans_are_shared(round_: Round) -> bool:
    """Whether four kans are made, and not all by one player. The next discard ends the hand."""
    return round_.kans == MOST_KANS and all(
        sum(meld.act in KANS for meld in player.melds) < MOST_KANS for player in round_.players
    )


def _may_be_called(round_: Round) -> bool:
    """An added kan's tile, and a hand's last discard, can only be won on."""
    return round_.last.act is DISCARD and round_.tiles_left > 0 and not kans_are_shared(round_)


def _may_kan(round_: Round) -> bool:
    return round_.tiles_left > 0 and round_.kans < MOST_KANS


def _own_kans(player: Player, seat: int, drawn: Tile) -> Iterator[Event]:
    for tile in kinds_in(four_times(player.counts)):
        # In riichi a kan must be of the drawn tile, and must leave the waits as they are.
        if not player.riichi or (
            tile == drawn and waits_of(player.counts - 4 * ONE[tile]) == player.waits
        ):
            yield Event(Act.CLOSED_KAN, seat, consumed=_alike(player.hand, tile))
    for meld in player.melds:
        if meld.act is Act.PON and count_of(player.counts, meld.tile):
            (face,) = _alike(player.hand, meld.tile)
            yield Event(Act.ADDED_KAN, seat, face, tuple(sorted(meld.faces)))


def _pons(player: Player, seat: int, discard: Event) -> list[Event]:
    """A red five and a plain one make different calls."""
    pairs = set(combinations(_alike(player.hand, KIND[discard.face]), 2))
    return [_call(Act.PON, seat, discard, pair) for pair in sorted(pairs)]


def _chis(player: Player, seat: int, discard: Event) -> Iterator[Event]:
    for low, high in _RUN_PARTNERS[KIND[discard.face]]:
        if count_of(player.counts, low) and count_of(player.counts, high):
            pairs = set(product(_alike(player.hand, low), _alike(player.hand, high)))
            yield from (_call(Act.CHI, seat, discard, pair) for pair in sorted(pairs))


_RUN_PARTNERS: Final = tuple(
    tuple(
        (tile + low, tile + high)
        for low, high in ((-2, -1), (-1, 1), (1, 2))
        if tile % 9 + low >= 0 and tile % 9 + high < 9
    )
    for tile in range(FIRST_WIND)
)


def _call(act: Act, seat: int, discard: Event, consumed: tuple[Face, ...]) -> Event:
    return Event(act, seat, discard.face, tuple(sorted(consumed)), discard.seat)


def _leaves_a_discard(call: Event, hand: bytes) -> bool:
    # Kuikae bars two kinds at most, so if more than eight tiles remain, one is free.
    return len(hand) > 10 or bool(discards_after(call, without(hand, call.consumed)))


def _alike(hand: bytes, tile: Tile) -> tuple[Face, ...]:
    return tuple(sorted([face for face in hand if KIND[face] == tile]))


def _orphan_kinds(player: Player) -> int:
    return (kinds(player.counts) & ORPHAN_COUNTS).bit_count()


def _has_yaku(round_: Round, seat: int, counts: Counts) -> bool:
    last = round_.last
    worth = worth_of(
        counts,
        round_.players[seat].melds,
        KIND[last.face],
        round_.seat_wind(seat),
        round_.wind,
        self_draw=last.seat == seat,
        open_tanyao=round_.rules.open_tanyao,
    )
    return worth.han > 0
