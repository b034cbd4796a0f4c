"""Reading PyMahjongGB's arguments. Every refusal is a TypeError, with its message if it has one."""

from operator import index
from typing import Final, NoReturn, TypeAlias

from mahjong_core.counts import DIGIT, FIRST_HIGH, HALF_BITS, ONE, ONES, Counts
from mahjong_core.melds import MeldKind
from mahjong_core.tiles import CODES, KINDS, Tile
from mcr_rulepack.scoring.groups import CHOWS, MELDS, PUNGS, SINGLES, Group, Reading

Weight: TypeAlias = int
"""Tiles counted twice over in one sum: as ``Counts``, and above those in digits wide enough to
show a fifth copy, however many more follow. Add weights up, then ask ``counts_of``."""

_COUNTS_BITS: Final = 3 * KINDS + 3
_COUNTS: Final = DIGIT * ONES
_WIDE: Final = tuple(1 << (_COUNTS_BITS + 5 * tile) for tile in range(KINDS))
# A digit that starts at 11 reaches 16 with the fifth copy, and has room for all 18 tiles of a hand.
_HEADSTART: Final = 11 * sum(_WIDE)
_FIFTH_COPY: Final = 16 * sum(_WIDE)

_SINGLES: Final[dict[object, Group]] = {CODES[tile]: SINGLES[tile] for tile in range(KINDS)}
_WEIGHTS: Final[dict[object, Weight]] = {CODES[n]: ONE[n] + _WIDE[n] for n in range(KINDS)}
_IN_HALF: Final[dict[object, int]] = {
    CODES[n]: ONE[n] if n < FIRST_HIGH else -(ONE[n] >> HALF_BITS) for n in range(KINDS)
}
"""What a tile adds to the low half of its hand's counts or, if negative, to the high half."""

_WRONG_TILE: Final = "ERROE_WRONG_TILE_CODE"  # Misspelt as in PyMahjongGB: callers match on it.


def _pack_table() -> dict[object, Group]:
    """Offer 0 means concealed, even for a chow or pung; a chow is named by its middle tile."""
    table: dict[object, Group] = {}
    for (kind, tile), group in MELDS.items():
        if kind is MeldKind.CHOW:
            name, code, concealed = "CHI", CODES[tile + 1], CHOWS[tile]
        elif kind is MeldKind.PUNG:
            name, code, concealed = "PENG", CODES[tile], PUNGS[tile]
        elif kind is MeldKind.KONG:
            name, code, concealed = "GANG", CODES[tile], MELDS[MeldKind.CONCEALED_KONG, tile]
        else:
            continue
        for offer in range(4):
            table[name, code, offer] = group if offer else concealed
    return table


_PACKS: Final = _pack_table()
_MELD_WEIGHTS: Final = {meld: sum(_WIDE[n] for n in meld.tiles) for meld in set(_PACKS.values())}


def read_melds(packs: object) -> Reading:
    if not isinstance(packs, tuple):
        raise TypeError("Param `pack` must be a tuple!")
    melds: Reading = ()
    for pack in packs:
        try:
            melds += (_PACKS[pack],)
        except (KeyError, TypeError):
            _refuse_pack(pack)
        if isinstance(pack[2], float):  # An offer of 1.0 finds the entry for 1.
            _refuse_pack(pack)
    return melds


def read_halves(hand: object, win: object) -> tuple[Counts, Counts, Tile]:
    """The counts of a tuple of tile codes with the winning tile, and that tile."""
    if not isinstance(hand, tuple):
        raise TypeError("Param `hand` must be a tuple!")
    single = _SINGLES.get(win) if isinstance(win, str) else None
    if single is None:
        _refuse_tile(win)
    low, high = single.low, single.high
    try:
        for code in hand:
            step = _IN_HALF[code]
            if step > 0:
                low += step
            else:
                high -= step
    except (KeyError, TypeError):
        _refuse_hand(hand)
    return low, high, single.tile


def read_hand(hand: object) -> Weight:
    """The weight of a tuple of tile codes. The caller checks that there are no more than 14."""
    if not isinstance(hand, tuple):
        raise TypeError("Param `hand` must be a tuple!")
    try:
        return _HEADSTART + sum(map(_WEIGHTS.__getitem__, hand))
    except (KeyError, TypeError):
        _refuse_hand(hand)


def read_packs(packs: object) -> tuple[Reading, Weight]:
    """The melds, and a weight that counts towards five copies but adds nothing to ``counts_of``."""
    melds = read_melds(packs)
    return melds, weigh(melds)


def weigh(melds: Reading) -> Weight:
    weight = 0
    for meld in melds:
        weight += _MELD_WEIGHTS[meld]
    return weight


def counts_of(weight: Weight) -> Counts:
    """The concealed tiles in the weight of one hand, to which that of its packs may be added."""
    if weight & _FIFTH_COPY:
        code = next(CODES[tile] for tile in range(KINDS) if weight & (16 * _WIDE[tile]))
        raise TypeError(f"ERROR_TILE_COUNT_GREATER_THAN_4: more than four {code}")
    return weight & _COUNTS


def _refuse_tile(code: object) -> NoReturn:
    if isinstance(code, str):
        raise TypeError(_WRONG_TILE) from None
    raise TypeError(f"a tile must be str, not {type(code).__name__}") from None


def _refuse_hand(hand: tuple[object, ...]) -> NoReturn:
    wrong = next(code for code in hand if not isinstance(code, str) or code not in _SINGLES)
    if isinstance(wrong, str):
        raise TypeError(_WRONG_TILE) from None
    raise TypeError("Param `hand` must be a tuple of strs!") from None


def _refuse_pack(pack: object) -> NoReturn:
    if not isinstance(pack, tuple):
        raise TypeError("Param `pack` must be a tuple of tuples!") from None
    if len(pack) != 3:
        raise TypeError(f"a pack is (kind, tile, offer), not {len(pack)} items") from None
    kind, code, offer = pack
    if not isinstance(kind, str):
        raise TypeError(f"a pack's kind must be str, not {type(kind).__name__}") from None
    if not isinstance(code, str) or code not in _SINGLES:
        _refuse_tile(code)
    if index(offer) not in range(4):
        raise TypeError("ERROE_WRONG_OFFER_CODE") from None
    if kind != "CHI":
        raise TypeError("ERROE_WRONG_PACK_CODE") from None
    raise TypeError(f"ERROE_WRONG_PACK_CODE: no chow has {code} in the middle") from None
