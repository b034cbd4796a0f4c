"""What the helpers promise by construction. The kit checks the rest, through the examples."""

from collections import Counter
from copy import copy
from itertools import permutations
from pathlib import Path

import pytest

from mahjong_spi import Action, BytesError, RequestError, ZoneKind, decode, encode, seed_from
from mahjong_spi.helpers import PASS, Answer, Tiles, Window, shuffled
from tests.examples.packs import after, imported

PACK = imported("sichuan").Sichuan()
(SCENARIO,) = PACK.scenarios()
WIN, PUNG = Answer("win", "Win", priority=2), Answer("pung", "Pung", priority=1)


def test_a_shuffle_never_changes_and_follows_both_seed_and_purpose():
    pinned = [3, 7, 1, 4, 6, 2, 5, 0]
    assert shuffled(range(8), seed_from(1), "wall") == pinned
    assert shuffled(range(8), seed_from(2), "wall") != pinned
    assert shuffled(range(8), seed_from(1), "dice") != pinned


def test_every_order_is_about_as_likely():
    orders = Counter(tuple(shuffled("abc", seed_from(n), "")) for n in range(3000))
    assert set(orders) == set(permutations("abc"))
    assert all(420 < count < 580 for count in orders.values())


def test_the_highest_priority_prevails_nearest_player_first():
    window = Window.open([[WIN, PASS], [], [PUNG, PASS], [WIN, PASS]])
    answered = window.answered(0, WIN).answered(2, PUNG).answered(3, WIN)
    assert (window.complete, answered.complete) == (False, True)
    assert list(answered.prevailing(turn=1).items()) == [(3, WIN), (0, WIN)]


def test_the_silent_give_their_last_choice_and_a_pass_is_never_told():
    window = Window.open([[WIN, PASS], [PUNG, PASS]])
    assert window.prevailing(0) == {}
    assert window.answered(1, PUNG).prevailing(0) == {1: PUNG}
    picking = Window.open([[Answer("give", "Give two", (9, 4, 7), pick=2)]])
    assert picking.prevailing(0)[0].tiles == (4, 9)


def test_a_copy_of_the_tiles_is_separate_and_shows_only_what_was_seen():
    tiles = Tiles("abcdef", range(6), 2)
    tiles.deal(2)
    later = copy(tiles)
    later.move([0], ZoneKind.RIVER, 0)
    later.move([1], ZoneKind.HAND, 1)
    assert tiles.shown(range(4)) == ((0, None), (1, None), (2, None), (3, None))
    assert later.shown(range(4), 0) == ((0, "a"), (1, "b"), (2, None), (3, None))
    assert (later.remembered(0), later.private_view(0).faces) == ([1], {})


def test_a_meld_keeps_its_claimed_tile_when_it_is_added_to():
    tiles = Tiles("aaaabb", range(6), 2)
    tiles.deal(3)
    tiles.move([3], ZoneKind.RIVER, 1)
    tiles.meld([0, 1, 3], 0, "pung")
    tiles.meld([0, 1, 3, 2], 0, "kong")
    (meld,) = (zone for zone in tiles.zones() if zone.kind is ZoneKind.MELD)
    assert (meld.label, meld.claimed, meld.claimed_from, len(meld.tiles)) == ("kong", 3, 1, 4)


def test_a_move_leaves_the_earlier_state_and_its_own_attributes_alone():
    before = after(PACK, SCENARIO.state, SCENARIO.script[:7])
    assert after(PACK, before, SCENARIO.script[7:]).hand.winners
    assert before.hand.voids == before.hand.winners == {}


def test_the_order_of_answers_is_not_stored():
    orders = permutations(SCENARIO.script[:4])
    assert len({PACK.to_bytes(after(PACK, SCENARIO.state, order)) for order in orders}) == 1


def test_a_resampled_state_is_restored_though_its_past_no_longer_fits_its_faces():
    state = PACK.resample(after(PACK, SCENARIO.state, SCENARIO.script[:10]), 1, b"other")
    restored = PACK.from_bytes(PACK.to_bytes(state))
    for player in range(4):
        assert PACK.private_view(restored, player) == PACK.private_view(state, player)
        assert PACK.notes(restored, player) == PACK.notes(state, player)


def test_bytes_with_an_illegal_move_are_refused():
    *rest, log = decode(PACK.to_bytes(after(PACK, SCENARIO.state, SCENARIO.script[:8])))
    with pytest.raises(BytesError, match="not legal"):
        PACK.from_bytes(encode((*rest, (*log, (0, "discard 20")))))


def test_the_first_format_of_the_bytes_still_opens():
    golden = Path(__file__).parents[1] / "golden" / "simple-pack-1.bin"
    state = PACK.from_bytes(golden.read_bytes())
    won = PACK.apply(state, 2, Action(state.decision, "win 52")).state
    assert PACK.results(won).scores == (-2, 1, 1, 0)


def test_a_stacked_wall_cannot_have_a_fifth_copy():
    with pytest.raises(RequestError, match="too few tiles of '1m'"):
        PACK.stacked("five", SCENARIO.setup, ["1m"] * 5, ())


def test_an_id_does_not_tell_when_its_tile_was_drawn():
    (wall, *_) = PACK.public_view(PACK.create(SCENARIO.setup).state).zones
    assert [tile.slot for tile in wall.tiles] == list(range(52, 108))
    assert sum(tile.id == tile.slot for tile in wall.tiles) < 5
