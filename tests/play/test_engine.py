from itertools import permutations

import pytest

from mcr_rulepack import BOTZONE, Meld, MeldKind
from mcr_rulepack.play import (
    HIDDEN,
    PASS,
    WIN,
    Act,
    Move,
    Phase,
    Rules,
    Violation,
    Wall,
    apply,
    deal,
    time_out,
)
from mcr_rulepack.play.holdings import copies
from tests.play.table import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    check_invariants,
    dealt,
    discard,
    fans,
    idle_until,
    move,
    play,
    tiles,
)

DISCARDS_3M = "3m2266s147pESWNCF"
WINS_ON_3M = "12456789m234p55s"
PUNGS_3M = "33m19s19pESWNCFP"
CHOWS_3M = "1245m258s258pCFP"


def rejected(state, seat, choice, **more):
    step = apply(state, seat, choice, **more)
    assert step.state is state
    assert step.events == ()
    return step.violation


class TestDeal:
    def test_flowers_are_replaced_seat_by_seat_until_none_is_left(self):
        state = dealt("H1 123456789m1234p", "H2 H3 123456789m12p", replacements="H4 C F P")
        check_invariants(state)
        assert [len(holding.flowers) for holding in state.holdings] == [2, 2, 0, 0]
        assert state.view(EAST).concealed[-1:] == tuple(tiles("C"))
        assert state.view(SOUTH).concealed[-2:] == tuple(tiles("FP"))
        assert len(state.piles[0]) == 91 - 4

    def test_the_dealer_can_win_before_the_first_discard(self):
        state = play(dealt("12456789m234p55s3m"), (EAST, WIN))
        assert state.outcome.evaluation.hand.concealed[-1] == tiles("3m")[0]
        assert "fully_concealed_hand" in fans(state)
        assert state.outcome.payments == (93, -31, -31, -31)

    def test_the_dealers_winning_tile_may_be_a_flowers_replacement(self):
        state = play(dealt("H1 12456789m234p55s", replacements="3m"), (EAST, WIN))
        assert fans(state)["flower_tiles"] == fans(state)["edge_wait"] == 1
        assert "out_with_replacement_tile" not in fans(state)


class TestClaims:
    def test_nobody_is_asked_about_a_tile_that_nobody_can_claim(self):
        step = apply(dealt(DISCARDS_3M, draws="9m"), EAST, discard("3m"))
        assert [(e.act, e.seat) for e in step.events] == [(Act.DISCARD, EAST), (Act.DRAW, SOUTH)]
        assert step.events[1].tile == HIDDEN

    def test_with_always_ask_all_three_answer_and_the_decision_counts_the_same(self):
        state = play(dealt(DISCARDS_3M, draws="9m", always_ask=True), (EAST, discard("3m")))
        assert [state.legal_moves(seat) for seat in range(4)] == [(), (PASS,), (PASS,), (PASS,)]
        state = play(state, (WEST, PASS), (SOUTH, PASS), (NORTH, PASS))
        assert state.history == play(dealt(DISCARDS_3M, draws="9m"), (EAST, discard("3m"))).history

    def test_only_the_next_player_may_chow(self):
        state = play(dealt(DISCARDS_3M, CHOWS_3M, CHOWS_3M), (EAST, discard("3m")))
        assert state.legal_moves(SOUTH) == (*(move(Act.CHOW, f"{n}m") for n in (1, 2, 3)), PASS)
        assert state.legal_moves(WEST) == ()

    def test_a_chow_neither_crosses_suits_nor_uses_honors(self):
        east, south = "9m1s2266s147pEWNCF", "8m1289s1289pSWNP"
        for tile in ("9m", "E", "C"):
            assert play(dealt(east, south), (EAST, discard(tile))).phase is Phase.TURN

    def test_a_pung_beats_a_chow_and_takes_the_tile_from_the_river(self):
        state = play(
            dealt(DISCARDS_3M, CHOWS_3M, None, PUNGS_3M),
            (EAST, discard("3m")),
            (SOUTH, move(Act.CHOW, "1m")),
            (NORTH, move(Act.PUNG, "3m")),
        )
        assert (state.turn, state.holdings[EAST].river) == (NORTH, b"")
        assert state.holdings[NORTH].laid[0].claimed_from == EAST
        assert state.holdings[SOUTH].melds == ()

    @pytest.mark.parametrize("order", [1, -1])
    def test_a_pung_never_erases_another_seats_win(self, order):
        state = play(dealt(DISCARDS_3M, PUNGS_3M, None, WINS_ON_3M), (EAST, discard("3m")))
        state = play(state, *[(SOUTH, move(Act.PUNG, "3m")), (NORTH, WIN)][::order])
        assert state.outcome.payments == (-29, -8, -8, 45)
        assert state.holdings[SOUTH].melds == ()

    @pytest.mark.parametrize("order", list(permutations((WEST, NORTH, EAST))))
    def test_of_three_winners_the_nearest_after_the_discarder_wins(self, order):
        state = dealt("12456789m234p55sC", None, "12456789m567p66s", "12456789m789p88s", draws="3m")
        state = play(state, (EAST, discard("C")), (SOUTH, discard("3m")))
        assert play(state, *[(seat, WIN) for seat in order]).outcome.winner == WEST

    def test_a_winning_shape_under_eight_points_cannot_win_even_with_flowers(self):
        state = dealt(DISCARDS_3M, None, "H1 H2 H3 H4 45m345s567p8p", replacements="88pCC")
        state = play(state, (EAST, discard("3m")))
        assert state.holdings[WEST].waits >> tiles("3m")[0] & 1
        assert state.phase is Phase.TURN

    def test_last_tile_counts_the_copies_on_view_but_not_the_winning_one(self):
        state = dealt(DISCARDS_3M, None, None, WINS_ON_3M, draws="3m3m3m")
        for seat in (EAST, SOUTH, WEST):
            state = play(state, (seat, discard("3m")))
            assert "last_tile" not in fans(time_out(play(state, (NORTH, WIN))).state)
            state = time_out(state).state
        assert "last_tile" in fans(play(state, (NORTH, WIN)))

    def test_a_timeout_passes_for_the_silent_and_keeps_the_answers_given(self):
        state = play(dealt(DISCARDS_3M, CHOWS_3M, None, WINS_ON_3M), (EAST, discard("3m")))
        assert time_out(state).events[0].act is Act.DRAW
        state = time_out(play(state, (SOUTH, move(Act.CHOW, "3m")))).state
        assert state.holdings[SOUTH].melds == (Meld(MeldKind.CHOW, tiles("3m")[0]),)

    def test_a_timeout_in_turn_discards_the_newest_tile(self):
        state = dealt(DISCARDS_3M)
        assert time_out(state).events[0].piece == state.holdings[EAST].pieces[-1]


class TestKongs:
    def test_a_claimed_kong_is_replaced_from_the_back(self):
        state = dealt(DISCARDS_3M, None, "333m456789m234pC", replacements="C")
        state = play(state, (EAST, discard("3m")), (WEST, move(Act.KONG, "3m")), (WEST, WIN))
        assert {"out_with_replacement_tile", "melded_kong"} <= fans(state).keys()

    def test_a_concealed_kong_is_face_down_to_others_and_cannot_be_robbed(self):
        state = dealt("3333m2266s147pESW", WINS_ON_3M, always_ask=True)
        state = play(state, (EAST, move(Act.CONCEALED_KONG, "3m")))
        assert (state.phase, state.turn) == (Phase.TURN, EAST)
        assert state.view(SOUTH).melds[EAST] == (Meld(MeldKind.CONCEALED_KONG, HIDDEN),)
        assert state.view(EAST).melds[EAST] == (Meld(MeldKind.CONCEALED_KONG, tiles("3m")[0]),)

    def test_a_flower_after_a_kong_is_no_out_with_replacement_tile(self):
        state = dealt("1111m234567s789pC", replacements="H1 H2 C")
        state = play(state, (EAST, move(Act.CONCEALED_KONG, "1m")), (EAST, WIN))
        assert fans(state)["flower_tiles"] == 2
        assert "out_with_replacement_tile" not in fans(state)

    def test_neither_kong_nor_win_may_follow_a_pung_in_the_same_turn(self):
        state = dealt(DISCARDS_3M, None, "333m7777m89m11s99p")
        state = play(state, (EAST, discard("3m")), (WEST, move(Act.PUNG, "3m")))
        assert {choice.act for choice in state.legal_moves(WEST)} == {Act.DISCARD}

    @pytest.fixture
    def before_adding(self):
        state = dealt(DISCARDS_3M, PUNGS_3M, WINS_ON_3M, draws="999m3m", replacements="8m")
        state = play(state, (EAST, discard("3m")), (SOUTH, move(Act.PUNG, "3m")), (WEST, PASS))
        state = play(state, (SOUTH, discard("P")))
        return idle_until(state, lambda s: s.phase is Phase.TURN and s.turn == SOUTH)

    @pytest.fixture
    def adding(self, before_adding):
        return play(before_adding, (SOUTH, move(Act.ADDED_KONG, "3m")))

    def test_an_added_tile_stays_in_the_hand_while_it_can_be_robbed(self, adding):
        assert adding.legal_moves(WEST) == (WIN, PASS)
        assert adding.holdings[SOUTH].melds[0].kind is MeldKind.PUNG
        assert adding.history[-1].piece in adding.holdings[SOUTH].pieces

    def test_a_robbed_kong_stays_a_pung_and_its_owner_pays_as_discarder(self, adding):
        state = play(adding, (WEST, WIN))
        assert "robbing_the_kong" in fans(state)
        assert state.holdings[SOUTH].melds[0].kind is MeldKind.PUNG
        assert state.outcome.payments == (-8, -37, 53, -8)

    def test_a_kong_that_is_not_robbed_stands_and_is_replaced(self, adding):
        state = play(adding, (WEST, PASS))
        assert state.view(NORTH).melds[SOUTH] == (Meld(MeldKind.KONG, tiles("3m")[0]),)
        assert state.view(SOUTH).concealed[-1:] == tuple(tiles("8m"))

    def test_stale_actions_are_rejected_in_the_robbing_window(self, before_adding, adding):
        for choice in before_adding.legal_moves(SOUTH):
            assert rejected(adding, SOUTH, choice) is Violation.NOT_YOUR_TURN
        assert rejected(adding, WEST, WIN, decision=before_adding.decision) is Violation.STALE
        assert rejected(adding, WEST, move(Act.CHOW, "1m")) is Violation.ILLEGAL_MOVE


class TestEndOfTheWall:
    @staticmethod
    def last_turn(last, *hands):
        """Let the wall run down to this tile, which North draws."""
        state = dealt(*hands)
        faces = list(state.wall.faces)
        # Each flower takes a tile from the back, so the one drawn last lies before those.
        flowers = sum(tile >= 34 for tile in faces[53:])
        target, source = 143 - flowers, faces.index(tiles(last)[0], 53)
        faces.insert(target, faces.pop(source))
        return idle_until(deal(Wall.of(faces)), lambda s: not s.piles[0])

    def test_the_last_tile_may_win_but_not_make_a_kong(self):
        state = self.last_turn("3m", "2266s147pESWNCFP", None, None, "333m12456789m55s")
        assert state.turn == NORTH
        assert {choice.act for choice in state.legal_moves(NORTH)} == {Act.WIN, Act.DISCARD}
        assert "last_tile_draw" in fans(play(state, (NORTH, WIN)))

    def test_the_last_discard_can_only_be_won_on_and_otherwise_nobody_pays(self):
        state = self.last_turn("3m", "2266s147pESWNCFP", PUNGS_3M, WINS_ON_3M)
        state = play(state, (NORTH, discard("3m")))
        assert [state.legal_moves(seat) for seat in range(4)] == [(), (), (WIN, PASS), ()]
        assert "last_tile_claim" in fans(play(state, (WEST, WIN)))
        drawn = play(state, (WEST, PASS)).outcome
        assert (drawn.winner, drawn.payments) == (None, (0, 0, 0, 0))

    def test_a_flower_with_no_replacement_is_set_aside_and_the_hand_is_drawn(self):
        walls = (Wall.shuffled(seed) for seed in range(200))
        ends = (idle_until(deal(wall), lambda s: s.phase is Phase.ENDED) for wall in walls)
        state = next(end for end in ends if end.history[-2].act is Act.FLOWER)
        check_invariants(state)
        assert (state.outcome.winner, state.piles) == (None, (b"",))


class TestDuplicateHand:
    @pytest.fixture
    def state(self):
        return deal(Wall.shuffled(5, duplicate=True), Rules(BOTZONE))

    def test_all_take_thirteen_and_then_east_draws(self, state):
        assert [len(pile) for pile in state.piles] == [20, 21, 21, 21]
        assert [event.act for event in state.history] == [Act.DRAW]

    def test_the_hand_is_drawn_when_the_player_due_has_no_tile(self, state):
        state = idle_until(state, lambda s: not s.piles[EAST])
        assert not state.view(EAST).last_of_wall
        state = idle_until(state, lambda s: not s.piles[NORTH])
        assert state.view(NORTH).last_of_wall
        assert time_out(state).events[-1][:2] == (Act.EXHAUSTED, EAST)


class TestViolations:
    def test_each_wrong_move_gets_its_own_violation_and_the_same_state(self):
        state = dealt(DISCARDS_3M, CHOWS_3M, None, WINS_ON_3M)
        other_piece = copies(state, EAST, tiles("2s")[0])[0]
        assert rejected(state, 4, discard("3m")) is Violation.UNKNOWN_SEAT
        assert rejected(state, -4, discard("3m")) is Violation.UNKNOWN_SEAT
        assert rejected(state, SOUTH, discard("1m")) is Violation.NOT_YOUR_TURN
        for wrong in (discard("9m"), WIN, PASS, Move(Act.DRAW), Move(1, 2)):
            assert rejected(state, EAST, wrong) is Violation.ILLEGAL_MOVE
        assert rejected(state, EAST, discard("3m"), piece=other_piece) is Violation.ILLEGAL_MOVE
        state = play(state, (EAST, discard("3m")), (SOUTH, PASS))
        assert rejected(state, SOUTH, move(Act.CHOW, "1m")) is Violation.ALREADY_ANSWERED
        state = play(state, (NORTH, WIN))
        assert rejected(state, NORTH, WIN) is time_out(state).violation is Violation.HAND_OVER

    def test_either_of_two_like_pieces_can_be_discarded(self):
        state = dealt(DISCARDS_3M)
        pair = copies(state, EAST, tiles("2s")[0])
        assert [apply(state, EAST, discard("2s"), p).events[0].piece for p in pair] == pair
