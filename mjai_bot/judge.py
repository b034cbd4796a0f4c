"""Yaku, han and payments, as the `mahjong` package scores them.

That package is an extra, so it is imported on first use: `mjai-bot --help` works without it.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import Counts, unpack_counts
from mahjong_core.tiles import Tile
from mjai_bot.faces import KIND
from mjai_bot.state import Meld

# That package puts dots before bamboo, and the dragons from white to red.
_THEIR_KIND: Final = (*range(9), *range(18, 27), *range(9, 18), 27, 28, 29, 30, 33, 32, 31)


class Worth(NamedTuple):
    """``han`` leaves out dora, riichi and luck, so 0 means that the hand has no yaku."""

    han: int
    fu: int


@lru_cache(maxsize=4096)
def worth_of(
    counts: Counts,
    melds: tuple[Meld, ...],
    tile: Tile,
    seat_wind: Tile,
    round_wind: Tile,
    *,
    self_draw: bool = False,
) -> Worth:
    """What a ready hand is worth when one of its waits completes it."""
    from mahjong.hand_calculating.hand import HandCalculator
    from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
    from mahjong.meld import Meld as TheirMeld

    used: Counter[Tile] = Counter()

    def new_id(kind: Tile) -> int:
        used[kind] += 1
        return 4 * _THEIR_KIND[kind] + used[kind] - 1

    ids = [new_id(kind) for kind in (tile, *unpack_counts(counts))]
    their_melds = []
    for meld in melds:
        meld_ids = sorted(new_id(KIND[face]) for face in meld.faces)
        meld_type = {"chi": TheirMeld.CHI, "pon": TheirMeld.PON}.get(meld.type, TheirMeld.KAN)
        their_melds.append(TheirMeld(meld_type, meld_ids, opened=meld.type != "ankan"))
        ids += meld_ids
    rules = OptionalRules(has_open_tanyao=True, has_double_yakuman=False)
    config = HandConfig(
        is_tsumo=self_draw, player_wind=seat_wind, round_wind=round_wind, options=rules
    )
    result = HandCalculator.estimate_hand_value(ids, ids[0], their_melds, config=config)
    if not result.han:
        # Without a yaku the package counts no fu. These are what most such hands have.
        return Worth(0, 30 if any(meld.opened for meld in their_melds) else 40)
    return Worth(result.han, result.fu or 30)


@cache
def shares(han: int, fu: int, *, dealer: bool, self_draw: bool) -> tuple[int, int]:
    """What is paid: by the discarder, or on a self-draw by the dealer and by each other player."""
    from mahjong.constants import EAST, SOUTH
    from mahjong.hand_calculating.hand_config import HandConfig
    from mahjong.hand_calculating.scores import ScoresCalculator

    config = HandConfig(is_tsumo=self_draw, player_wind=EAST if dealer else SOUTH)
    cost = ScoresCalculator.calculate_scores(han, fu, config)
    return cost["main"], cost["additional"]
