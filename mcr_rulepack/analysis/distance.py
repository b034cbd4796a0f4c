"""Shanten, useful tiles and the table of discards, for a `Hand`."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from mahjong_core.counts import FOURS, ONE, Counts, count_of, tiles_in
from mahjong_core.melds import melded_counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import census_of
from mahjong_core.shanten.riichi import riichi_shanten, riichi_useful
from mahjong_core.tiles import FIRST_FLOWER, FLOWERS, SHORT_NAMES, Tile
from mcr_rulepack.analysis.fast import mcr_shanten, mcr_useful
from mcr_rulepack.analysis.knitted import honors_and_knitted, knitted_straight
from mcr_rulepack.errors import HandError, McrError
from mcr_rulepack.hand import Hand, check_hand

Rules: TypeAlias = Literal["mcr", "riichi"]


class Discard(NamedTuple):
    """What a hand is left with after one discard."""

    tile: Tile
    shanten: int
    useful: dict[Tile, int]
    """Each useful tile, with its number of unseen copies."""

    @property
    def unseen(self) -> int:
        return sum(self.useful.values())


def shanten(hand: Hand, rules: Rules = "mcr") -> int:
    """The tiles to exchange before the hand is ready: 0 when it is, -1 when it is complete."""
    check_hand(hand)
    return mcr_shanten(hand.counts, hand.melds) if _is_mcr(rules) else riichi_shanten(hand.counts)


def shanten_by_form(hand: Hand, rules: Rules = "mcr") -> dict[str, int]:
    """The shanten of each form that the hand can still take."""
    check_hand(hand)
    mcr = _is_mcr(rules)
    counts = hand.counts
    census = census_of(counts)
    sets = len(hand.concealed) // 3
    melded = melded_counts(hand.melds) if mcr else 0
    by_form = {"regular": forms.regular(counts, sets, melded)}
    if sets == 4:
        pairs = forms.seven_pairs if mcr else forms.distinct_pairs
        by_form["seven_pairs"] = pairs(counts, census)
        by_form["thirteen_orphans"] = forms.thirteen_orphans(counts, census)
    if mcr and sets == 4:
        by_form["honors_and_knitted"] = honors_and_knitted(counts, census)
    if mcr and sets >= 3:
        by_form["knitted_straight"] = knitted_straight(counts, census, sets, melded)
    return {name: distance - 1 for name, (distance, _) in by_form.items()}


def useful_tiles(hand: Hand, rules: Rules = "mcr", seen: Iterable[Tile] = ()) -> dict[Tile, int]:
    """Each tile that lowers the shanten of 3n+1 tiles, with its number of unseen copies.

    ``seen`` are the tiles on view outside the hand. They change the numbers, not the shanten.
    """
    check_hand(hand)
    if len(hand.concealed) % 3 != 1:
        raise HandError("tile_count", "the hand has a tile to discard: ask for its discards")
    return _useful(hand, hand.counts, rules, unseen_counts(hand, seen))[1]


def discards(hand: Hand, rules: Rules = "mcr", seen: Iterable[Tile] = ()) -> list[Discard]:
    """Every discard from 3n+2 tiles: lowest shanten first, then most unseen useful tiles."""
    check_hand(hand)
    if len(hand.concealed) % 3 != 2:
        raise HandError("tile_count", "the hand has no tile to discard: ask for its useful tiles")
    unseen = unseen_counts(hand, seen)
    table = [
        Discard(tile, *_useful(hand, hand.counts - ONE[tile], rules, unseen))
        for tile in set(hand.concealed)
    ]
    return sorted(table, key=lambda row: (row.shanten, -row.unseen, row.tile))


def unseen_counts(hand: Hand, seen: Iterable[Tile] = ()) -> Counts:
    """The copies that are neither in the hand nor among ``seen``. Flowers are passed over."""
    unseen = FOURS - hand.counts - melded_counts(hand.melds)
    for tile, copies in Counter(seen).items():
        if not isinstance(tile, int) or not 0 <= tile < FIRST_FLOWER + FLOWERS:
            raise HandError("bad_tile", f"{tile!r} is not a tile")
        if tile >= FIRST_FLOWER:
            continue
        if copies > count_of(unseen, tile):
            total = 4 - count_of(unseen, tile) + copies
            raise HandError(
                "five_copies", f"{total} copies of {SHORT_NAMES[tile]} held or seen; only 4 exist"
            )
        unseen -= copies * ONE[tile]
    return unseen


def _useful(
    hand: Hand, counts: Counts, rules: Rules, unseen: Counts
) -> tuple[int, dict[Tile, int]]:
    number, mask = mcr_useful(counts, hand.melds) if _is_mcr(rules) else riichi_useful(counts)
    return number, {tile: count_of(unseen, tile) for tile in tiles_in(mask)}


def _is_mcr(rules: str) -> bool:
    if rules not in ("mcr", "riichi"):
        raise McrError("bad_rules", f"rules are 'mcr' or 'riichi', not {rules!r}")
    return rules == "mcr"
