import pytest

from mahjong_spi import seed_from
from mcr_rulepack import Hand, HandError, StateError, Wind, score
from mcr_rulepack.play import Game, Outcome, Phase, Schedule, table_points
from tests.play.table import idle_until


def ended(game):
    return game.with_hand(idle_until(game.hand, lambda hand: hand.phase is Phase.ENDED))


def letters(players):
    return "".join("ABCD"[player] for player in players)


def test_the_deal_passes_after_every_hand_and_the_wind_after_every_fourth():
    schedule = Schedule()
    assert [letters(schedule.seating(n)) for n in range(16)] == ["ABCD", "BCDA", "CDAB", "DABC"] * 4
    assert [schedule.prevalent(n) for n in range(16)] == [w for w in Wind for _ in range(4)]


def test_with_seat_changes_the_rounds_open_as_appendix_4_says():
    schedule = Schedule(change_seats=True)
    assert [letters(schedule.seating(n)) for n in (0, 4, 8, 12)] == ["ABCD", "BADC", "CDBA", "DCAB"]
    assert letters(schedule.seating(5)) == "ADCB"


def test_scores_follow_the_player_not_the_wind():
    east_draws = Outcome(score(Hand.parse("12456789m234p55s3m|EE1000")))
    game = Game.start(Schedule(), seed_from(1), past=(east_draws, east_draws))
    assert game.scores() == (62, 62, -62, -62)
    assert game.view(2).seat is Wind.EAST
    assert game.view(2).scores == (-62, -62, 62, 62)


def test_a_game_ends_after_its_last_hand():
    game = ended(Game.start(Schedule(hands=2), seed_from(1)))
    assert not game.over
    game = ended(game.next_hand())
    assert game.over
    assert len(game.outcomes) == 2
    with pytest.raises(StateError, match="not between"):
        game.next_hand()


def test_a_timed_game_ends_only_between_hands():
    game = Game.start(Schedule(), seed_from(1))
    with pytest.raises(StateError, match="not between"):
        game.stop()
    assert ended(game).stop().over


@pytest.mark.parametrize("hands", [0, 17])
def test_a_game_has_one_to_sixteen_hands(hands):
    with pytest.raises(StateError, match="1 to 16"):
        Schedule(hands=hands)


def test_an_outcome_cannot_be_made_of_a_hand_under_the_minimum():
    with pytest.raises(HandError, match="8 points"):
        Outcome(score(Hand.parse("45m345s567888pCC3m")), Wind.WEST)


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ((-5, 30, 0, -25), (1, 4, 2, 0)),
        ((10, 10, -4, -16), (3, 3, 1, 0)),
        ((24, -8, -8, -8), (4, 1, 1, 1)),
        ((0, 0, 0, 0), (1.75,) * 4),
    ],
)
def test_tied_players_share_their_table_points(scores, points):
    assert table_points(scores) == points
