"""Reading PyMahjongGB's arguments. Every refusal is a TypeError, with its message if it has one."""

from operator import index
from typing import Final, NoReturn

from mahjong_core.counts import FIRST_HIGH, HALF_BITS, HALF_MASK, ONE, ONES, Counts
from mahjong_core.melds import MeldKind
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.scoring.groups import CHOWS, MELDS, PUNGS, SINGLES, Group, Reading

_THREES: Final = 3 * (ONES & HALF_MASK)
_CARRIES: Final = (ONES & HALF_MASK) << 3
"""The bit that each digit of a half carries into."""

_SINGLES: Final[dict[object, Group]] = {CODES[tile]: SINGLES[tile] for tile in range(KINDS)}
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


PACKS: Final = _pack_table()


def read_melds(packs: object) -> Reading:
    if not isinstance(packs, tuple):
        raise TypeError("Param `pack` must be a tuple!")
    melds: Reading = ()
    for pack in packs:
        try:
            melds += (PACKS[pack],)
        except (KeyError, TypeError):
            _refuse_pack(pack)
        if isinstance(pack[2], float):  # An offer of 1.0 finds the entry for 1.
            _refuse_pack(pack)
    return melds


def read_halves(hand: object, low: Counts = 0, high: Counts = 0) -> tuple[Counts, Counts]:
    """Add a tuple of tile codes to the two halves of some counts. Copies are not checked."""
    if not isinstance(hand, tuple):
        raise TypeError("Param `hand` must be a tuple!")
    try:
        for code in hand:
            step = _IN_HALF[code]
            if step > 0:
                low += step
            else:
                high -= step
    except (KeyError, TypeError):
        _refuse_hand(hand)
    return low, high


def read_win(win: object, hand: object) -> Group:
    """The winning tile. As in PyMahjongGB, a hand that is no tuple is refused before it."""
    single = _SINGLES.get(win) if isinstance(win, str) else None
    if single is None:
        if not isinstance(hand, tuple):
            read_halves(hand)
        _refuse_tile(win)
    return single


def has_fifth_copy(low: Counts, high: Counts, melds: Reading) -> bool:
    """Whether melds and concealed tiles, at most seven alike, hold five of a kind between them.

    Each digit starts at 3, so a fifth copy makes it carry. ``a ^ b ^ (a + b)`` shows the carries.
    """
    sum_low, sum_high = low + _THREES, high + _THREES
    carries = (low ^ _THREES ^ sum_low) | (high ^ _THREES ^ sum_high)
    for meld in melds:
        if meld.low:
            carries |= sum_low ^ meld.all_low ^ (sum_low + meld.all_low)
            sum_low += meld.all_low
        else:
            carries |= sum_high ^ meld.all_high ^ (sum_high + meld.all_high)
            sum_high += meld.all_high
    return (carries & _CARRIES) != 0


def check_copies(hand: tuple[object, ...], melds: Reading) -> None:
    """Refuse five of a kind, by name. This is slow, and for hands that are already in doubt."""
    tiles = [_SINGLES[code].tile for code in hand]
    for meld in melds:
        tiles += meld.tiles
    tiles.sort()
    for place in range(4, len(tiles)):
        if tiles[place] == tiles[place - 4]:
            code = CODES[tiles[place]]
            raise TypeError(f"ERROR_TILE_COUNT_GREATER_THAN_4: more than four {code}")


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
