"""The yardstick plays exactly as it is defined."""

import pytest

from mahjong_core.counts import unpack_counts
from mcr_rulepack import Hand, analysis
from mcr_rulepack.bots import BOTS
from mcr_rulepack.play import Act
from tests.bots.views import view, yardstick_hands


@pytest.mark.parametrize(
    ("hand", "options", "move"),
    [
        ("123456789m234p55s", {}, "win"),
        ("123456789m234p5s", {"on": "5s"}, "win"),
        ("[123m]456p678s34s99p", {"on": "2s", "source": 1}, "pass"),  # under eight points
        ("123m456p78sCCCEN", {"on": "C"}, "pass"),
        ("123m456p78sCCENF", {"on": "9s"}, "pass"),
        ("1111m456p789sEENF", {}, "discard F"),
        ("147m258p369sESWN5m", {}, "discard 5m"),
        ("123456789m234pEC", {}, "discard C"),
        ("123456789m234pEC", {"seen": "E"}, "discard E"),
    ],
)
def test_it_wins_never_melds_and_breaks_ties_by_unseen_tiles_then_order(hand, options, move):
    assert str(BOTS["efficient"](view(hand, **options), 0).move) == move


def test_every_discard_heads_the_calculators_table():
    for record in yardstick_hands(2):
        thrown = [event.tile for event in record.end.history if event.act is Act.DISCARD]
        for state, tile in zip(record.turns, thrown, strict=True):
            seen = state.view(state.turn)
            table = analysis.discards(Hand(seen.concealed), seen=unpack_counts(seen.on_view()))
            assert tile == min(table, key=lambda row: (row.shanten, -row.unseen, -row.tile)).tile
