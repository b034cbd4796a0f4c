"""What the table shows, and what a bot makes of it."""

from mahjong_spi import SYSTEM, Badge, Counter, Line, Mark, ZoneKind
from riichi_rulepack.faces import BY_NAME
from riichi_rulepack.pack.seat_view import seat_view
from riichi_rulepack.pack.words import ENGLISH
from riichi_rulepack.play import Standing, legal_moves
from tests.riichi.table import (
    JUNK,
    ON_3M,
    PACK,
    act,
    dealt,
    match_of,
    new_match,
    played,
    scenario,
)


def zone(match, kind, owner=None, label=None):
    zones = PACK.public_view(match).zones
    return next(z for z in zones if (z.kind, z.owner) == (kind, owner) and label in (None, z.label))


def marked(match, mark, viewer=None):
    faces = {tile.id: tile.face for zone in PACK.public_view(match).zones for tile in zone.tiles}
    faces |= {} if viewer is None else PACK.private_view(match, viewer).faces
    return [faces[tile] for tile, marks in PACK.notes(match, viewer).marks.items() if mark in marks]


def test_the_faces_in_the_manifest_are_named_as_the_labels_name_them():
    faces = PACK.descriptor.faces
    assert {face.id: face.name for face in faces} == {
        n: ENGLISH[BY_NAME[n]] for n in [*BY_NAME][:-1]
    }
    assert [face.id for face in faces if face.look == "red"] == ["5mr", "5pr", "5sr"]


def test_a_riichi_shows_as_a_badge_a_stick_and_a_sideways_discard():
    match = scenario("a win is passed in riichi")[2]
    notes = PACK.notes(match, None)
    assert notes.badges == (Badge(0, "Riichi"),)
    assert notes.counters == (Counter("Honba", 1), Counter("Riichi sticks", 1, 1000))
    assert marked(match, Mark.SIDEWAYS) == ["N"]


def test_the_next_discard_lies_sideways_if_the_riichi_tile_was_called():
    hand = played(dealt(ON_3M[0], "", "NNE", draws="NPW"), "0 riichi; 0 N; 2 pon:N,N; 2 E; 3 P")
    assert marked(match_of(hand), Mark.SIDEWAYS) == []
    assert marked(match_of(played(hand, "0 W")), Mark.SIDEWAYS) == ["W"]


def test_only_tiles_discarded_straight_from_the_draw_are_marked_so():
    assert marked(match_of(played(dealt("E", draws="NP"), "0 E; 1 P")), Mark.AS_DRAWN) == ["P"]


def test_a_player_alone_is_told_of_furiten():
    asked = scenario("a win is passed in riichi")[-2]
    passed = act(asked, SYSTEM, "timeout")
    furiten = Badge(0, "Furiten", private=True)
    assert furiten not in PACK.notes(asked, 0).badges
    assert [furiten in PACK.notes(passed, n).badges for n in (0, 1, None)] == [True, False, False]


def test_a_pending_answer_and_its_tiles_show_to_its_player_alone():
    hand = dealt(JUNK, "33m147p147sESWNC", ON_3M[0], draws="3m")
    match = match_of(played(hand, "0 3m; 1 pon:3m,3m"))
    assert PACK.notes(match, 1).badges == (Badge(1, "Your answer: Pon 3 Characters", private=True),)
    assert marked(match, Mark.PICKED, 1) == ["3m", "3m"]
    assert PACK.notes(match, 2).badges == PACK.notes(match, None).badges == ()


def test_dora_are_marked_only_where_the_viewer_sees_them():
    match = match_of(dealt("CC", "CC", ura=""))
    assert [tile.face for tile in zone(match, ZoneKind.ASIDE).tiles] == ["F"]
    assert (marked(match, Mark.BONUS, 0), marked(match, Mark.BONUS)) == (["C", "C"], [])


def test_the_dead_wall_and_its_indicators_always_number_fourteen():
    for match in scenario("four kans"):
        dead, shown = zone(match, ZoneKind.WALL, label="dead wall"), zone(match, ZoneKind.ASIDE)
        assert len(dead.tiles) + len(shown.tiles) == 14
        assert PACK.public_view(match).tiles_left == match.game.hand.round.tiles_left


def test_a_result_lists_yaku_han_and_fu_and_shows_the_ura_and_the_winning_tile():
    match = scenario("riichi, ippatsu and ura dora")[-1]
    result = PACK.public_view(match).result
    assert result.summary == "A wins 18000 points on B's discard of 3 Characters."
    assert set(result.lines) >= {
        Line("Hand", "12456789m123p11s +3m"),
        Line("Ippatsu", "1 han"),
        Line("Ura Dora", "2 han"),
        Line("Total", "7 han 40 fu, haneman: 18000"),
    }
    assert [t.face for t in zone(match, ZoneKind.ASIDE, label="ura indicators").tiles] == ["9s"]
    assert marked(match, Mark.WINNING) == ["3m"]


def test_calls_with_and_without_a_red_five_have_labels_of_their_own():
    match = match_of(played(dealt("5m", "05m46m147p147sESW"), "0 5m"))
    assert [action.label for action in PACK.legal_actions(match, 1)] == [
        "Pon 5 Characters, with the red five",
        "Chi 4-5-6 Characters",
        "Pass",
    ]


def test_sticks_left_when_a_match_is_stopped_go_to_the_leader():
    standing = Standing(0, 0, 2, (20_000, 30_000, 24_000, 24_000))
    match = match_of(played(dealt(JUNK, draws="P", standing=standing), "0 nine_terminals"))
    assert PACK.results(match).scores == standing.scores
    assert PACK.results(act(match, SYSTEM, "end_match")).scores == (20_000, 32_000, 24_000, 24_000)


def test_the_options_reach_the_rules():
    match = new_match(length="east", red_fives=False, open_tanyao=False)
    assert match.game.rules == (4, False, False)
    assert not match.game.hand.wall.red_fives


def sorted_hands(round_):
    players = tuple(player._replace(hand=sorted(player.hand)) for player in round_.players)
    return round_._replace(players=players)


def test_the_contracts_views_give_a_seat_the_same_round_as_the_engine_does():
    for found in PACK.scenarios():
        for match in scenario(found.name):
            hand, public = match.game.hand, PACK.public_view(match)
            for seat in hand.to_act():
                view = seat_view(public, PACK.private_view(match, seat))
                assert sorted_hands(view) == sorted_hands(hand.view(seat))
                assert legal_moves(view, seat) == hand.legal_moves(seat)
