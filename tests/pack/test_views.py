import random

import pytest

from mahjong_spi import RequestError, ZoneKind, seed_from
from mcr_rulepack.play import Wall, deal
from mcr_rulepack.play.wall import FULL_SET
from tests.pack.matches import PACK, after, create, eager_steps, follow

THREE_WINNERS = "three players win on one discard"
FLOWER_CHAIN = "flowers follow flowers and a kong"


def zones(state, kind):
    return [zone for zone in PACK.public_view(state).zones if zone.kind is kind]


def shown(zone):
    return [tile.face for tile in zone.tiles if tile.face]


@pytest.mark.parametrize(("profile", "size"), [("green-book", 144), ("botzone", 136)])
def test_the_public_view_has_every_tile_once_and_no_face_of_a_hand_or_the_wall(profile, size):
    state = create(profile=profile).state
    view = PACK.public_view(state)
    assert sorted(tile.id for zone in view.zones for tile in zone.tiles) == list(range(size))
    assert not any(map(shown, zones(state, ZoneKind.HAND) + zones(state, ZoneKind.WALL)))


def test_a_private_view_overlays_the_players_own_hand_alone():
    state = create().state
    for zone in zones(state, ZoneKind.HAND):
        assert list(PACK.private_view(state, zone.owner).faces) == [t.id for t in zone.tiles]


@pytest.mark.parametrize("outsider", [-1, 4])
def test_an_outsider_has_no_private_view(outsider):
    with pytest.raises(RequestError, match="not in this match"):
        PACK.private_view(create().state, outsider)


def test_nothing_shows_who_may_claim_or_has_answered():
    asked = after(THREE_WINNERS, 1)
    answered = PACK.apply(asked, 3, PACK.legal_actions(asked, 3)[0])
    assert answered.events == ()
    assert PACK.public_view(answered.state) == PACK.public_view(asked)
    assert PACK.legal_actions(answered.state, 1) == PACK.legal_actions(asked, 1)
    assert PACK.legal_actions(answered.state, 3) == ()
    assert not any(map(shown, zones(asked, ZoneKind.HAND)))


def test_at_a_win_only_the_winners_hand_shows_not_the_other_claimants():
    hands = zones(after(THREE_WINNERS), ZoneKind.HAND)
    assert [len(shown(zone)) for zone in hands] == [0, 14, 0, 0]
    assert (hands[1].claimed, hands[1].claimed_from) == (hands[1].tiles[-1].id, 0)


def test_a_concealed_kong_shows_only_when_the_hand_ends():
    assert shown(zones(after(FLOWER_CHAIN, 1), ZoneKind.MELD)[0]) == []
    assert shown(zones(after(FLOWER_CHAIN), ZoneKind.MELD)[0]) == ["W1"] * 4


def test_a_robbed_tile_leaves_its_declarer_for_the_winner():
    state = after("a kong is robbed")
    assert shown(zones(state, ZoneKind.MELD)[0]) == ["W3"] * 3
    assert shown(zones(state, ZoneKind.HAND)[2])[-1] == "W3"
    assert "robbing B's kong" in PACK.public_view(state).result.summary


def test_the_break_is_counted_on_the_second_throwers_wall():
    # 2 + 4 picks South, whose wall is the last clockwise from East's; 6 + 11 stacks are counted.
    state = create().state.with_hand(deal(Wall.of(FULL_SET, dice=bytes((2, 4, 5, 6)))))
    view = PACK.public_view(state)
    assert view.dice == ((2, 4), (5, 6))
    assert view.wall == (4, 18, 2, 2 * (3 * 18 + 17))
    assert zones(state, ZoneKind.WALL)[0].tiles[0].slot == (view.wall.break_slot + 53) % 144


def test_which_copies_a_meld_takes_follows_neither_their_age_nor_their_ids():
    oldest, lowest = set(), set()
    for seed in range(12):
        for state, _, _ in eager_steps(create(seed, hands=1).state, random.Random(seed)):
            for player in range(4):
                for action in PACK.legal_actions(state, player):
                    faces = PACK.private_view(state, player).faces if "chow" in action.key else {}
                    for piece in set(action.tiles) & set(faces):
                        alike = [other for other in faces if faces[other] == faces[piece]]
                        if len(alike) > 1:
                            oldest.add(piece == alike[0])
                            lowest.add(piece == min(alike))
    assert oldest == lowest == {True, False}


def test_resampling_moves_hidden_faces_and_keeps_a_concealed_kong_four_alike():
    state = after(FLOWER_CHAIN, 1)
    kong = [tile.id for tile in zones(state, ZoneKind.MELD)[0].tiles]
    worlds = [PACK.resample(state, 1, seed_from(seed)) for seed in range(12)]
    kongs = [{PACK.private_view(world, 0).faces[piece] for piece in kong} for world in worlds]
    assert {len(faces) for faces in kongs} == {1}
    assert len(set().union(*kongs)) > 3
    assert len({world.game.seed for world in [state, *worlds]}) == 13


def test_resampling_keeps_the_viewers_answer_and_clears_the_others():
    state = after(THREE_WINNERS, 3)
    world = PACK.resample(state, 3, seed_from(1))
    assert PACK.legal_actions(world, 3) == ()
    assert PACK.results(follow(world, [(-1, "timeout")])).hands[0].winners == (3,)


def test_the_winning_tile_is_marked_for_everyone():
    state = after("three players win on one discard")
    ((tile, marks),) = PACK.notes(state, None).marks.items()
    faces = {t.id: t.face for zone in PACK.public_view(state).zones for t in zone.tiles}
    assert (faces[tile], marks) == ("W3", ("winning",))
