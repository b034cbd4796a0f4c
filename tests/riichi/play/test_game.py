"""The next dealer, the game's end and its final points."""

import pytest

from riichi_rulepack.play import Ending, Game, Outcome, Rules, Standing
from riichi_rulepack.play.game import ends_game, final_points, final_scores, placing, standing_after
from tests.riichi.table import JUNK, ON_3M, dealt, played, to_the_end

EVEN = (25_000,) * 4
EAST_ONLY, HALF = Rules(rounds=4), Rules()
SOUTH_4, WEST_1, WEST_4 = 7, 8, 11


def won(number, winds, scores=EVEN):
    """These winds ron North's discard: East for 3900, the others for 2600."""
    hands = [ON_3M[wind] if wind in winds else "" for wind in range(3)]
    hand = dealt(*hands, JUNK, draws="PPP3m", standing=Standing(number, 1, 1, scores))
    moves = ["0 P", "1 P", "2 P", "3 3m", *(f"{wind} win" for wind in winds)]
    seated = [f"{(number + int(move[0])) % 4}{move[1:]}" for move in moves]
    return played(hand, ";".join(seated)).outcome


def drawn(number, scores=EVEN, ready=(), ending=Ending.EXHAUSTED):
    return Outcome(Standing(number, 1, 1, scores), ending, ready=ready)


@pytest.mark.parametrize(
    ("outcome", "following"),
    [
        (won(1, [0]), (1, 2, 0)),
        (won(1, [1]), (2, 0, 0)),
        (won(1, [0, 2]), (1, 2, 0)),
        (drawn(1, ready=(1,)), (1, 2, 1)),
        (drawn(1, ready=(0, 2)), (2, 2, 1)),
        (drawn(1, ending=Ending.FOUR_WINDS), (1, 2, 1)),
        (Outcome(Standing(1), Ending.NAGASHI_MANGAN, deposited=(2,), nagashi=(1,)), (2, 1, 1)),
    ],
)
def test_the_next_hands_number_honba_and_sticks(outcome, following):
    assert standing_after(outcome)[:3] == following


def test_a_score_below_zero_ends_the_game_and_zero_does_not():
    assert not ends_game(won(0, [1], (40_000, 30_000, 26_100, 2900)), HALF)
    assert ends_game(won(0, [1], (40_000, 30_000, 26_200, 2800)), HALF)


@pytest.mark.parametrize(("rules", "last"), [(EAST_ONLY, 3), (HALF, SOUTH_4)])
def test_the_last_hand_ends_the_game_once_someone_has_30000(rules, last):
    enough, short = (30_000, 23_000, 23_000, 23_000), (29_900, 23_100, 23_000, 23_000)
    assert not ends_game(drawn(last - 1, enough), rules)
    assert ends_game(drawn(last, enough), rules)
    assert not ends_game(drawn(last, short), rules)
    assert ends_game(drawn(last + 4, short), rules)


def test_a_leading_last_dealer_stops_after_a_win_or_tenpai_but_not_an_abortive_draw():
    leading = (22_000, 22_000, 22_000, 33_000)
    assert ends_game(won(SOUTH_4, [0], leading), HALF)
    assert ends_game(drawn(SOUTH_4, leading, ready=(3,)), HALF)
    assert not ends_game(drawn(SOUTH_4, leading, ending=Ending.NINE_TERMINALS), HALF)


def test_a_last_dealer_plays_on_while_short_of_30000_behind_or_only_level():
    everyone = (0, 1, 2, 3)
    assert not ends_game(drawn(SOUTH_4, (23_000, 23_000, 24_000, 29_000), everyone), HALF)
    assert not ends_game(drawn(SOUTH_4, (40_000, 14_000, 14_000, 31_000), everyone), HALF)
    assert not ends_game(drawn(SOUTH_4, (31_000, 18_000, 19_000, 31_000), everyone), HALF)


def test_in_the_west_round_30000_ends_the_game_unless_the_dealer_repeats():
    scores = (24_000, 29_000, 23_000, 23_000)
    assert ends_game(won(WEST_1, [1], scores), HALF)
    assert not ends_game(won(WEST_1, [0, 1], scores), HALF)
    assert not ends_game(drawn(WEST_4, ready=(3,)), HALF)


def test_of_two_that_tie_the_earlier_dealer_goes_first_and_takes_the_sticks():
    scores = (19_000, 30_000, 30_000, 19_000)
    assert placing(scores) == [1, 2, 0, 3]
    assert final_scores(Standing(8, 0, 2, scores)) == (19_000, 32_000, 30_000, 19_000)


def test_final_points_have_uma_and_oka_and_sum_to_nothing():
    assert final_points((35_000, 15_000, 26_000, 24_000)) == (45, -35, 6, -16)
    assert final_points((60_300, 25_500, 15_400, -1200)) == (70, 6, -25, -51)
    assert final_points((60_300, 25_500, 15_400, -1200), rounded=False) == (70.3, 5.5, -24.6, -51.2)


def test_a_game_in_which_nobody_wins_goes_to_west_four():
    game = Game.start(HALF, bytes(32))
    while not (game := game.with_hand(to_the_end(game.hand))).over:
        game = game.next_hand()
    assert (str(game.hand.setting.standing), game.ranks()) == ("West 4, 11 honba", (1, 2, 3, 4))
