"""What the table shows of an opponent, as the features that the fitted trees read."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from mahjong_core.tiles import EDGE_DISTANCE, FIRST_DRAGON, FIRST_WIND, KINDS, Tile
from riichi_rulepack.faces import KIND, Face, is_red
from riichi_rulepack.moves import Act
from riichi_rulepack.play.round import Round, is_closed

VALUE_CLASSES: Final = ("closed", "open", "open_1_dora", "open_2_dora")

_TWO_SIDED_WEIGHT: Final = 4
"""Players keep a two-sided shape far more often than a closed one."""
_SUJI: Final = 0b1001
"""The two tiles that a two-sided shape waits on, as a mask from the lower."""


class ReadinessFeatures(NamedTuple):
    """Of an opponent."""

    discards: int
    open_melds: int
    tsumogiri_run: int
    """How many of the latest discards were the tile just drawn."""
    middle_discards: int
    """Ranks 3 to 7 that came out of the hand."""


class DangerFeatures(NamedTuple):
    """Of a tile that is not known to be safe, against one opponent."""

    share: float
    """Of all the ways in which they could be waiting, those that wait on this tile."""
    two_sided: int
    """The pairs of unseen tiles that wait on it from two sides."""
    closed: int
    """Those that make a closed or an edge wait."""
    unseen: int
    edge_distance: int
    value_honor: bool
    dora: bool
    riichi: bool
    open_melds: int
    discards: int
    suit_discards: int
    suit_melds: int
    outside_early_discard: bool
    """Whether it lies one or two ranks nearer the edge than one of their first six discards."""
    steps_from_last_tedashi: int
    """The ranks between it and the last tile that came out of their hand; 9 in another suit."""


def readiness_features(round_: Round, seat: int) -> ReadinessFeatures:
    player = round_.players[seat]
    river = player.river
    latest_first = enumerate(reversed(river))
    return ReadinessFeatures(
        discards=len(river),
        open_melds=sum(meld.act is not Act.CLOSED_KAN for meld in player.melds),
        tsumogiri_run=next((n for n, event in latest_first if not event.as_drawn), len(river)),
        middle_discards=sum(
            EDGE_DISTANCE[KIND[event.face]] > 2 and not event.as_drawn for event in river
        ),
    )


def dora_among(round_: Round, faces: Sequence[Face]) -> int:
    """The han that these tiles get from the indicators, and for being red."""
    dora = round_.dora()
    return sum(dora.count(KIND[face]) + is_red(face) for face in faces)


def value_class(round_: Round, seat: int) -> str:
    """The kind of hand by which a player's win is priced."""
    melds = round_.players[seat].melds
    if is_closed(melds):
        return "closed"
    shown = dora_among(round_, [face for meld in melds for face in meld.faces])
    return VALUE_CLASSES[1 + min(shown, 2)]


class Opponent:
    """One opponent, as seen by a player to whom ``unseen`` copies of each tile are hidden."""

    def __init__(self, round_: Round, seat: int, unseen: Sequence[int]) -> None:
        player = round_.players[seat]
        self._player = player
        self._unseen = unseen
        self._dora = round_.dora()
        self._winds = (round_.seat_wind(seat), round_.wind)
        self._river = [KIND[event.face] for event in player.river]
        from_hand = [KIND[event.face] for event in player.river if not event.as_drawn]
        self._last_tedashi = from_hand[-1] if from_hand else KINDS - 1

        # The ways to hold two tiles that wait on each tile. Suji and walls leave none.
        safe = round_.safe(seat)
        self._two_sided, self._closed = [0] * KINDS, [0] * KINDS
        for low in range(FIRST_WIND):
            rank = low % 9 + 1
            if rank <= 7:
                self._closed[low + 1] += unseen[low] * unseen[low + 2]
            if rank == 1:
                self._closed[low + 2] += unseen[low] * unseen[low + 1]
            elif rank == 8:
                self._closed[low - 1] += unseen[low] * unseen[low + 1]
            elif rank <= 7 and not safe & (_SUJI << (low - 1)):
                ways = unseen[low] * unseen[low + 1]
                self._two_sided[low - 1] += ways
                self._two_sided[low + 2] += ways
        live = [tile for tile in range(KINDS) if not (safe >> tile) & 1]
        self._all_ways = 1 + sum(map(self._ways, live))

    def danger(self, tile: Tile) -> DangerFeatures:
        player, suit, edge = self._player, tile // 9, EDGE_DISTANCE[tile]
        inwards = 1 if tile % 9 < 4 else -1
        inner = (tile + inwards, tile + 2 * inwards) if edge in (1, 2, 3) else ()
        same_suit = edge and self._last_tedashi // 9 == suit
        return DangerFeatures(
            share=self._ways(tile) / self._all_ways,
            two_sided=self._two_sided[tile],
            closed=self._closed[tile],
            unseen=self._unseen[tile],
            edge_distance=edge,
            value_honor=tile >= FIRST_DRAGON or tile in self._winds,
            dora=tile in self._dora,
            riichi=player.riichi,
            open_melds=sum(meld.act is not Act.CLOSED_KAN for meld in player.melds),
            discards=len(self._river),
            suit_discards=sum(other // 9 == suit for other in self._river),
            suit_melds=sum(meld.tile // 9 == suit for meld in player.melds),
            outside_early_discard=any(other in inner for other in self._river[:6]),
            steps_from_last_tedashi=abs(self._last_tedashi - tile) if same_suit else 9,
        )

    def _ways(self, tile: Tile) -> int:
        alike = self._unseen[tile] * (self._unseen[tile] + 1)  # a pair, or a single
        return _TWO_SIDED_WEIGHT * self._two_sided[tile] + self._closed[tile] + alike
