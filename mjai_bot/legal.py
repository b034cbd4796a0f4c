"""What a seat may do now, from the state alone. An action is the event that it would cause."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from mahjong_core.counts import ONE, Counts, count_of
from mahjong_core.shanten import riichi_shanten
from mahjong_core.tiles import FIRST_WIND, ORPHANS
from mjai_bot.faces import KIND, Face, counts_of
from mjai_bot.judge import worth_of
from mjai_bot.protocol import Event
from mjai_bot.state import DEPOSIT, Player, Round, is_closed, waits_of

RIICHI_NEEDS_TILES: Final = 4


def legal_actions(round_: Round, seat: int) -> list[Event]:
    """Every action, or an empty list when the seat has no decision. A claim may be declined."""
    last, player = round_.last, round_.players[seat]
    if last.actor != seat:
        claims = list(_claims(round_, seat)) if last.type in ("dahai", "kakan") else []
        return [*claims, Event("none", seat)] if claims else []
    if last.type == "tsumo":
        return list(_after_draw(round_, seat))
    if last.type == "reach":
        return _discards(round_, seat, ready_discards(player.hand))
    if last.type in ("chi", "pon"):
        return _discards(round_, seat, discards_after(last, player.hand))
    return []


def ready_discards(hand: list[Face]) -> list[Face]:
    counts = counts_of(hand)
    return [face for face in sorted(set(hand)) if riichi_shanten(counts - ONE[KIND[face]]) == 0]


def discards_after(call: Event, hand: list[Face]) -> list[Face]:
    """What kuikae leaves of the hand after a chi or pon: no tile that the call merely swaps."""
    called = KIND[call.face]
    barred = {called}
    low, high = sorted(KIND[face] for face in call.consumed)
    if high == low + 1:
        other_end = high + 1 if called < low else low - 1
        if other_end // 9 == called // 9:
            barred.add(other_end)
    return [face for face in sorted(set(hand)) if KIND[face] not in barred]


def without(hand: list[Face], faces: tuple[Face, ...]) -> list[Face]:
    rest = list(hand)
    for face in faces:
        rest.remove(face)
    return rest


def _discards(round_: Round, seat: int, faces: list[Face]) -> list[Event]:
    return [Event("dahai", seat, face=face, tsumogiri=face == round_.drawn) for face in faces]


def _after_draw(round_: Round, seat: int) -> Iterator[Event]:
    player, drawn = round_.players[seat], round_.last.face
    counts = counts_of(player.hand)
    shanten = riichi_shanten(counts)
    closed = is_closed(player.melds)
    if shanten < 0:
        by_luck = closed or round_.replacement or round_.tiles_left == 0
        if by_luck or _has_yaku(round_, seat, counts - ONE[KIND[drawn]]):
            yield Event("hora", seat, seat, drawn)
    yield from _discards(round_, seat, [drawn] if player.riichi else sorted(set(player.hand)))
    if (
        shanten <= 0
        and closed
        and not player.riichi
        and round_.scores[seat] >= DEPOSIT
        and round_.tiles_left >= RIICHI_NEEDS_TILES
    ):
        yield Event("reach", seat)
    if round_.tiles_left > 0 and round_.kans < 4:
        yield from _own_kans(player, seat, counts, drawn)
    uninterrupted = not player.river and not any(other.melds for other in round_.players)
    if uninterrupted and sum(count_of(counts, tile) > 0 for tile in ORPHANS) >= 9:
        yield Event("ryukyoku", seat)


def _own_kans(player: Player, seat: int, counts: Counts, drawn: Face) -> Iterator[Event]:
    for tile in sorted({KIND[face] for face in player.hand}):
        if count_of(counts, tile) < 4:
            continue
        if player.riichi and (
            tile != KIND[drawn] or waits_of(counts - ONE[tile]) != waits_of(counts - 4 * ONE[tile])
        ):
            continue
        yield Event("ankan", seat, consumed=_alike(player.hand, tile))
    for meld in player.melds:
        if meld.type == "pon":
            for face in _alike(player.hand, meld.tile):
                yield Event("kakan", seat, face=face, consumed=tuple(sorted(meld.faces)))


def _claims(round_: Round, seat: int) -> Iterator[Event]:
    last, player = round_.last, round_.players[seat]
    tile = KIND[last.face]
    counts = counts_of(player.hand)
    if riichi_shanten(counts + ONE[tile]) < 0 and not waits_of(counts) & player.safe:
        by_luck = player.riichi or last.type == "kakan" or round_.tiles_left == 0
        if by_luck or _has_yaku(round_, seat, counts):
            yield Event("hora", seat, last.actor, last.face)
    if last.type == "kakan" or player.riichi or round_.tiles_left == 0:
        return
    alike = _alike(player.hand, tile)
    if len(alike) == 3 and round_.kans < 4:
        yield Event("daiminkan", seat, last.actor, last.face, alike)
    pairs: list[tuple[str, tuple[Face, ...]]]
    pairs = [("pon", pair) for pair in sorted(set(combinations(alike, 2)))]
    if seat == (last.actor + 1) % 4 and tile < FIRST_WIND:
        pairs += [("chi", pair) for pair in _run_partners(player.hand, tile)]
    for kind, consumed in pairs:
        call = Event(kind, seat, last.actor, last.face, consumed)
        if discards_after(call, without(player.hand, consumed)):
            yield call


def _run_partners(hand: list[Face], tile: int) -> Iterator[tuple[Face, ...]]:
    for low, high in ((-2, -1), (-1, 1), (1, 2)):
        if tile % 9 + low >= 0 and tile % 9 + high < 9:
            for first in sorted(set(_alike(hand, tile + low))):
                for second in sorted(set(_alike(hand, tile + high))):
                    yield tuple(sorted((first, second)))


def _alike(hand: list[Face], tile: int) -> tuple[Face, ...]:
    return tuple(sorted(face for face in hand if KIND[face] == tile))


def _has_yaku(round_: Round, seat: int, counts: Counts) -> bool:
    melds, last = round_.players[seat].melds, round_.last
    winds = (round_.seat_wind(seat), round_.wind)
    return worth_of(counts, melds, KIND[last.face], *winds, self_draw=last.actor == seat).han > 0
