"""What the table shows of an opponent, as the features that the fitted trees read."""

from collections.abc import Sequence
from typing import Final

from mcr_rulepack.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, Tile
from mjai_bot.faces import KIND, edge_distance, is_red
from mjai_bot.state import Round, is_closed

READINESS_FEATURES: Final = ("discards", "open_melds", "tsumogiri_run", "middle_discards")
DANGER_FEATURES: Final = (
    "share",
    "two_sided",
    "closed",
    "unseen",
    "edge_distance",
    "value_honor",
    "dora",
    "riichi",
    "open_melds",
    "discards",
    "suit_discards",
    "suit_melds",
    "outside_early_discard",
    "steps_from_last_tedashi",
)
VALUE_CLASSES: Final = ("closed", "open", "open_1_dora", "open_2_dora")

_TWO_SIDED_WEIGHT: Final = 4
"""Players keep a two-sided shape far more often than a closed one."""


def readiness_features(round_: Round, seat: int) -> tuple[int, ...]:
    player = round_.players[seat]
    river = player.river
    run = next((n for n, event in enumerate(reversed(river)) if not event.tsumogiri), len(river))
    return (
        len(river),
        sum(meld.type != "ankan" for meld in player.melds),
        run,
        sum(edge_distance(KIND[event.face]) > 2 and not event.tsumogiri for event in river),
    )


def value_class(round_: Round, seat: int) -> str:
    """The kind of hand by which a player's win is priced."""
    melds = round_.players[seat].melds
    if is_closed(melds):
        return "closed"
    dora = round_.dora()
    shown = sum(dora.count(KIND[face]) + is_red(face) for meld in melds for face in meld.faces)
    return VALUE_CLASSES[1 + min(shown, 2)]


class Reading:
    """One opponent, as seen by a player to whom ``unseen`` copies of each tile are hidden."""

    def __init__(self, round_: Round, seat: int, unseen: Sequence[int]) -> None:
        player = round_.players[seat]
        self._player = player
        self._unseen = unseen
        self._dora = round_.dora()
        self._winds = (round_.seat_wind(seat), round_.wind)
        self._river = [KIND[event.face] for event in player.river]
        from_hand = [KIND[event.face] for event in player.river if not event.tsumogiri]
        self._last_tedashi = from_hand[-1] if from_hand else KINDS - 1

        # The ways to hold two tiles that wait on each tile. Suji and walls leave none.
        safe = player.safe
        self._two_sided, self._closed = [0] * KINDS, [0] * KINDS
        for low in range(FIRST_WIND):
            rank = low % 9
            if rank < 7:
                self._closed[low + 1] += unseen[low] * unseen[low + 2]
            if rank == 0:
                self._closed[low + 2] += unseen[low] * unseen[low + 1]
            elif rank == 7:
                self._closed[low - 1] += unseen[low] * unseen[low + 1]
            elif rank < 7 and not safe >> low - 1 & 0b1001:
                ways = unseen[low] * unseen[low + 1]
                self._two_sided[low - 1] += ways
                self._two_sided[low + 2] += ways
        self._all_ways = 1 + sum(self._ways(tile) for tile in range(KINDS) if not safe >> tile & 1)

    def features(self, tile: Tile) -> tuple[float, ...]:
        """The values of `DANGER_FEATURES` for a tile that is not known to be safe."""
        player, suit = self._player, tile // 9
        edge = edge_distance(tile)
        side = (tile % 9 > 4) - (tile % 9 < 4)
        inner = (tile - side, tile - 2 * side) if edge in (1, 2, 3) else ()
        same_suit = edge and self._last_tedashi // 9 == suit
        return (
            self._ways(tile) / self._all_ways,
            self._two_sided[tile],
            self._closed[tile],
            self._unseen[tile],
            edge,
            tile >= FIRST_DRAGON or tile in self._winds,
            tile in self._dora,
            player.riichi,
            sum(meld.type != "ankan" for meld in player.melds),
            len(self._river),
            sum(other // 9 == suit for other in self._river),
            sum(meld.tile // 9 == suit for meld in player.melds),
            any(other in inner for other in self._river[:6]),
            abs(self._last_tedashi - tile) if same_suit else 9,
        )

    def _ways(self, tile: Tile) -> int:
        alike = self._unseen[tile] * (self._unseen[tile] + 1)  # a pair, or a single
        return _TWO_SIDED_WEIGHT * self._two_sided[tile] + self._closed[tile] + alike
