"""Reading PyMahjongGB's arguments. Every refusal is a TypeError, with its message if it has one."""

from operator import index
from typing import Final, NoReturn, TypeAlias

from mcr_rulepack.melds import MeldKind
from mcr_rulepack.scoring.groups import CHOWS, MELDS, PUNGS, Group, Reading
from mcr_rulepack.tiles import CODES, KINDS, ONE, Counts, Tile

Weight: TypeAlias = int
"""Tiles counted twice over in one sum: as ``Counts``, and above those in digits wide enough to
show a fifth copy, however many more follow. Add weights up, then ask ``counts_of``."""

_COUNTS_BITS: Final = 3 * KINDS + 3
_COUNTS: Final = (1 << 3 * KINDS) - 1
_WIDE: Final = tuple(1 << _COUNTS_BITS + 5 * tile for tile in range(KINDS))
# A digit that starts at 11 reaches 16 with the fifth copy, and has room for all 18 tiles of a hand.
_HEADSTART: Final = 11 * sum(_WIDE)
_FIFTH_COPY: Final = 16 * sum(_WIDE)

TILES: Final[dict[object, Tile]] = {CODES[tile]: tile for tile in range(KINDS)}
WEIGHTS: Final[dict[object, Weight]] = {CODES[n]: ONE[n] + _WIDE[n] for n in range(KINDS)}

_WRONG_TILE: Final = "ERROE_WRONG_TILE_CODE"  # Misspelt as in PyMahjongGB: callers match on it.


def _pack_table() -> dict[object, tuple[Group, Weight]]:
    """Offer 0 means concealed, even for a chow or pung; a chow is named by its middle tile."""
    table: dict[object, tuple[Group, Weight]] = {}
    for tile in range(KINDS):
        kinds = [
            ("PENG", tile, PUNGS[tile], MeldKind.PUNG),
            ("GANG", tile, MELDS[MeldKind.CONCEALED_KONG, tile], MeldKind.KONG),
        ]
        if tile in CHOWS:
            kinds.append(("CHI", tile + 1, CHOWS[tile], MeldKind.CHOW))
        for name, named, concealed, kind in kinds:
            weight = sum(_WIDE[each] for each in concealed.tiles)
            for offer in range(4):
                table[name, CODES[named], offer] = MELDS[kind, tile] if offer else concealed, weight
    return table


_PACKS: Final = _pack_table()


def read_hand(hand: object) -> Weight:
    """The weight of a tuple of tile codes. The caller checks that there are no more than 14."""
    if not isinstance(hand, tuple):
        raise TypeError("Param `hand` must be a tuple!")
    weight = _HEADSTART
    try:
        for code in hand:
            weight += WEIGHTS[code]
    except (KeyError, TypeError):
        _refuse_hand(hand)
    return weight


def read_tile(code: object) -> Tile:
    if not isinstance(code, str):
        raise TypeError(f"a tile must be str, not {type(code).__name__}")
    tile = TILES.get(code)
    if tile is None:
        raise TypeError(_WRONG_TILE)
    return tile


def read_packs(packs: object) -> tuple[Reading, Weight]:
    """The melds, and a weight that counts towards five copies but adds nothing to ``counts_of``."""
    if not isinstance(packs, tuple):
        raise TypeError("Param `pack` must be a tuple!")
    melds: Reading = ()
    weight = 0
    for pack in packs:
        try:
            meld, more = _PACKS[pack]
            index(pack[2])  # An offer of 1.0 would find the entry for 1.
        except (KeyError, TypeError):
            _refuse_pack(pack)
        melds += (meld,)
        weight += more
    return melds, weight


def counts_of(weight: Weight) -> Counts:
    """The concealed tiles in the weight of one hand, to which that of its packs may be added."""
    if weight & _FIFTH_COPY:
        code = next(CODES[tile] for tile in range(KINDS) if weight & 16 * _WIDE[tile])
        raise TypeError(f"ERROR_TILE_COUNT_GREATER_THAN_4: more than four {code}")
    return weight & _COUNTS


def _refuse_hand(hand: tuple[object, ...]) -> NoReturn:
    wrong = next(code for code in hand if not isinstance(code, str) or code not in TILES)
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
    read_tile(code)
    if index(offer) not in range(4):
        raise TypeError("ERROE_WRONG_OFFER_CODE") from None
    if kind != "CHI":
        raise TypeError("ERROE_WRONG_PACK_CODE") from None
    raise TypeError(f"ERROE_WRONG_PACK_CODE: no chow has {code} in the middle") from None
