"""Yaku, han, fu and their price, as the `mahjong` package counts them under Tenhou's rules."""

from collections import Counter
from collections.abc import Iterable
from enum import IntFlag
from functools import cache, lru_cache
from typing import Final, NamedTuple

from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.hand_calculating.scores import ScoresCalculator
from mahjong.meld import Meld as TheirMeld

from mahjong_core.counts import Counts, unpack_counts
from mahjong_core.tiles import Tile
from riichi_rulepack.faces import KIND, TENHOU_ORDER, Face, is_red
from riichi_rulepack.moves import Act, Meld

YAKUMAN_HAN: Final = 13

_THEIR_MELDS: Final = {Act.CHI: TheirMeld.CHI, Act.PON: TheirMeld.PON}


class Circumstance(IntFlag):
    """How a hand was won, beyond its tiles. State bytes hold these numbers."""

    NONE = 0
    SELF_DRAW = 1
    RIICHI = 2
    DOUBLE_RIICHI = 4
    IPPATSU = 8
    REPLACEMENT = 16
    ROBBED_KAN = 32
    LAST_TILE = 64
    FIRST_DRAW = 128


class WinningHand(NamedTuple):
    """All that a win's value depends on."""

    concealed: bytes
    """Without the winning tile."""
    melds: tuple[Meld, ...]
    face: Face
    seat_wind: Tile
    round_wind: Tile
    how: Circumstance = Circumstance.NONE
    indicators: bytes = b""
    ura_indicators: bytes = b""


class Value(NamedTuple):
    yaku: tuple[tuple[str, int], ...]
    """Each name with its han, dora included."""
    han: int
    fu: int
    yakuman: int
    """How many true yakuman. Thirteen han of other yaku are paid as one, and count as none."""


class Worth(NamedTuple):
    """``han`` leaves out dora and circumstances such as riichi, so 0 means no yaku."""

    han: int
    fu: int


def value_of(hand: WinningHand, *, open_tanyao: bool = True) -> Value | None:
    """The best reading of a hand, or ``None`` if it is incomplete or has no yaku."""
    melded = [face for meld in hand.melds for face in meld.faces]
    faces = [hand.face, *hand.concealed, *melded]
    ids = _their_ids(faces)
    rest = iter(ids[1 + len(hand.concealed) :])
    melds = [
        TheirMeld(
            _THEIR_MELDS.get(meld.act, TheirMeld.KAN),
            sorted([next(rest) for _ in meld.faces]),
            opened=meld.act is not Act.CLOSED_KAN,
        )
        for meld in hand.melds
    ]
    rules = OptionalRules(
        has_open_tanyao=open_tanyao, has_aka_dora=any(map(is_red, faces)), has_double_yakuman=False
    )
    result = HandCalculator.estimate_hand_value(
        ids,
        ids[0],
        melds,
        dora_indicators=_their_ids(hand.indicators),
        ura_dora_indicators=_their_ids(hand.ura_indicators),
        config=_their_config(hand, rules),
    )
    if not result.han or not result.yaku:
        return None
    is_open = any(meld.opened for meld in melds)
    yaku = [(y.name, y.han_open if is_open and y.han_open else y.han_closed) for y in result.yaku]
    return Value(tuple(yaku), result.han, result.fu or 0, sum(y.is_yakuman for y in result.yaku))


@lru_cache(maxsize=4096)
def worth_of(
    counts: Counts,
    melds: tuple[Meld, ...],
    tile: Tile,
    seat_wind: Tile,
    round_wind: Tile,
    *,
    self_draw: bool = False,
    open_tanyao: bool = True,
) -> Worth:
    """What a ready hand is worth when one of its waits completes it."""
    plain = tuple(Meld(meld.act, tuple(KIND[face] for face in meld.faces)) for meld in melds)
    how = Circumstance.SELF_DRAW if self_draw else Circumstance.NONE
    hand = WinningHand(bytes(unpack_counts(counts)), plain, tile, seat_wind, round_wind, how)
    value = value_of(hand, open_tanyao=open_tanyao)
    if value is None:
        # Without a yaku the package counts no fu. These are what most such hands have.
        return Worth(0, 40 if all(meld.act is Act.CLOSED_KAN for meld in melds) else 30)
    return Worth(value.han, value.fu or 30)


@cache
def shares(
    han: int, fu: int, *, dealer: bool, self_draw: bool, yakuman: bool = False
) -> tuple[int, int]:
    """What is paid: by the discarder, or on a self-draw by the dealer and by each other player."""
    config = HandConfig(is_tsumo=self_draw, player_wind=EAST if dealer else SOUTH)
    cost = ScoresCalculator.calculate_scores(han, fu, config, is_yakuman=yakuman)
    return cost["main"], cost["additional"]


def _their_config(hand: WinningHand, rules: OptionalRules) -> HandConfig:
    how = hand.how
    drawn, dealer = Circumstance.SELF_DRAW in how, hand.seat_wind == EAST
    return HandConfig(
        is_tsumo=drawn,
        is_riichi=Circumstance.RIICHI in how,
        is_daburu_riichi=Circumstance.DOUBLE_RIICHI in how,
        is_ippatsu=Circumstance.IPPATSU in how,
        is_rinshan=Circumstance.REPLACEMENT in how,
        is_chankan=Circumstance.ROBBED_KAN in how,
        is_haitei=Circumstance.LAST_TILE in how and drawn,
        is_houtei=Circumstance.LAST_TILE in how and not drawn,
        is_tenhou=Circumstance.FIRST_DRAW in how and dealer,
        is_chiihou=Circumstance.FIRST_DRAW in how and not dealer,
        player_wind=hand.seat_wind,
        round_wind=hand.round_wind,
        options=rules,
    )


def _their_ids(faces: Iterable[Face]) -> list[int]:
    """Four ids to a kind. The first of a five's is the red one, so plain tiles count down."""
    taken: Counter[Face] = Counter()
    ids = []
    for face in faces:
        copy = 0 if is_red(face) else 3 - taken[face]
        taken[face] += 1
        ids.append(4 * TENHOU_ORDER.index(KIND[face]) + copy)
    return ids
