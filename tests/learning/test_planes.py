"""The `basic` and `full` planes."""

import numpy as np
import pytest

from mahjong_core.chance import SplitMix64
from mahjong_core.counts import count_of
from mcr_rulepack import Hand, McrError
from mcr_rulepack.bots import view_of
from mcr_rulepack.learning import action_mask, encode
from mcr_rulepack.learning.episode import mask_for
from mcr_rulepack.learning.planes import Board, limits
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import WIN, Act, Move, Rules, apply, deal, time_out
from mcr_rulepack.play.resample import resample
from mcr_rulepack.play.stacking import stacked_wall
from tests.learning.play import SEEDS, decisions, hand


def flat(view, planes="full"):
    return encode(view, planes).reshape(-1, 36)


def marked(plane):
    return {int(cell): int(plane[cell]) for cell in plane.nonzero()[0]}


def test_the_basic_planes_are_the_starter_kits():
    view = view_of(Hand.parse("1111m222s33pEWCFP").with_context(seat=2, prevalent=1))
    planes = encode(view, "basic")
    assert (planes.shape, planes.dtype) == ((6, 4, 9), np.int8)
    assert [list(marked(plane)) for plane in flat(view, "basic")] == [
        *([29], [28], [0, 10, 20, 27, 29, 31, 32, 33]),
        *([0, 10, 20], [0, 10], [0]),
    ]
    assert (encode(view)[:6] == planes).all()


def test_the_full_planes_show_the_table_from_the_viewers_seat():
    hands = ["1111m5m234p5678sEE", "34m999p19s1pSSWWN", "55m678p234sCCFFP", "789m123p345sNNPP"]
    state = deal(stacked_wall(list(map(parse_tiles, hands)), replacements=parse_tiles("6s")))
    state = apply(state, 0, Move(Act.CONCEALED_KONG, 0)).state
    state = apply(state, 0, Move(Act.DISCARD, 4)).state
    state = time_out(apply(state, 2, Move(Act.PUNG, 4)).state).state
    state = apply(state, 2, Move(Act.DISCARD, 33)).state
    view = state.view(3)._replace(scores=(-308, 0, 0, 308), hand_number=5, hands=16)
    planes = flat(view)
    assert {n: marked(plane) for n, plane in enumerate(planes) if n >= 6 and plane.any()} == {
        7: {4: 1, 33: 1},  # on view
        8: {4: 1},
        9: {4: 1},
        11: {0: 2, 1: 5, 2: 16, 9: 90, 10: 90, 11: 90, 12: 90, 18: 3, 19: -3, 27: 8, 28: -8},
        26 + 4: {4: 1},  # East, on the right, made the first discard
        26 + 13: {9: 1},  # and a concealed kong before it
        54: {33: 1},  # West, on the left: the river,
        54 + 4: {33: 2},  # the second discard,
        54 + 8: {4: 3},  # the pung,
        54 + 12: {33: 1},  # the tile in play,
        54 + 13: {0: 1},  # and the discard that it claimed
    }
    assert marked(flat(state.view(0))[12 + 8]) == {0: 4}


def test_a_board_that_follows_the_moves_has_the_planes_of_each_view():
    low, high = np.array(limits()).T
    acts = set()
    for seed in SEEDS:
        (asked, end), board = hand(seed), Board()
        for state, seat in [*asked[::3], (end, 0)]:
            cells = encode(state.view(seat)).ravel()
            assert board.of_state(state, seat) == cells.tobytes()
            assert ((low <= cells) & (cells <= high)).all()
        acts |= {event.act for event in end.history}
    assert acts >= {Act.KONG, Act.CONCEALED_KONG, Act.ADDED_KONG, Act.CHOW, Act.FLOWER}


def test_a_robbed_kong_leaves_the_view():
    hands = ["5m123456789sEESW", "55m147p147sCCFNN", "19m258p258sSWNFP", "1234789m999p6mPP"]
    wall = stacked_wall(list(map(parse_tiles, hands)), draws=parse_tiles("3p6p3p5m"))
    state, board = deal(wall, Rules(always_ask=True)), Board()
    state = apply(state, 0, Move(Act.DISCARD, 4)).state
    state = time_out(apply(state, 1, Move(Act.PUNG, 4)).state).state
    while Move(Act.ADDED_KONG, 4) not in state.legal_moves(1):
        state = time_out(state).state
    state = apply(state, 1, Move(Act.ADDED_KONG, 4)).state
    assert board.of_state(state, 3) == encode(state.view(3)).tobytes()
    assert (flat(state.view(3))[7:11, 4].sum(), flat(state.view(3))[11, 4]) == (4, 1)
    state = time_out(apply(state, 3, WIN).state).state
    assert state.outcome.winner == 3
    assert board.of_state(state, 3) == encode(state.view(3)).tobytes()


def test_the_tiles_on_view_are_those_of_the_rules():
    for state, seat in decisions(every=20):
        view = state.view(seat)
        on_view = [count_of(view.on_view(), tile) for tile in range(34)]
        assert flat(view)[7:11, :34].sum(0).tolist() == on_view


def test_no_plane_and_no_mask_depends_on_a_hidden_tile():
    hidden_kongs = 0
    for number, (state, seat) in enumerate(decisions(every=25)):
        other = resample(state, seat, SplitMix64(number))
        assert other.wall.faces != state.wall.faces
        assert Board().of_state(other, seat) == Board().of_state(state, seat)
        assert (encode(other.view(seat)) == encode(state.view(seat))).all()
        assert mask_for(other, seat) == action_mask(state.view(seat)).tobytes()
        hidden_kongs += [h.melds for h in other.holdings] != [h.melds for h in state.holdings]
    assert hidden_kongs


def test_a_typed_position_has_planes_too():
    view = view_of(Hand.parse("[123m]34p3468sCCNN"), seen=parse_tiles("99mF"), offered=19)
    assert marked(flat(view)[7:11].sum(0)) == {0: 1, 1: 1, 2: 1, 8: 2, 19: 1, 32: 1}


def test_unknown_planes_are_refused():
    with pytest.raises(McrError, match="'basic' or 'full', not 'rich'"):
        encode(hand(0)[0][0][0].view(0), "rich")
