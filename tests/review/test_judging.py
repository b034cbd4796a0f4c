from dataclasses import replace

import pytest

from mahjong_host import review_record
from mahjong_host.records.reading import played_out
from mahjong_spi import RequestError
from mcr_rulepack.play import deal
from tests.review.games import rescripted, self_play


def blundering(planted):
    """Once, with a good chance to win, player 0 makes the discard that the bot likes least."""

    def meddle(player, choice, actions):
        # A claim has an estimate for each discard after it, but they are all one action.
        if player or planted or len({each.key for each in choice.estimates}) < 6:
            return choice.action
        best, worst = choice.estimates[0], choice.estimates[-1]
        if best.figures["win"] - worst.figures["win"] < 0.2:
            return choice.action
        planted.append(worst.label)
        return next(action for action in actions if action.key == worst.key)

    return meddle


@pytest.fixture(scope="module")
def blunder():
    planted = []
    return *self_play("mcr", 3, 2, blundering(planted)), planted


@pytest.mark.parametrize("pack_id", ["mcr", "riichi"])
def test_a_planted_blunder_tops_the_review(pack_id):
    planted = []
    pack, record = self_play(pack_id, 3, 2, blundering(planted))
    review = review_record(pack, record, 0)
    worst = review.mistakes[0]
    assert [worst.played.label] == planted
    assert worst.cost > 3 * worst.noise
    assert worst.best.figures["win"] > worst.played.figures["win"] + 0.15
    assert 0.5 < review.agreement < 1


@pytest.mark.slow
@pytest.mark.parametrize("pack_id", ["mcr", "riichi"])
def test_a_bot_reviewed_by_itself_has_next_to_no_mistakes(pack_id):
    pack, record = self_play(pack_id, 1, 4)
    reviews = [review_record(pack, record, seat) for seat in range(4)]
    decisions = sum(review.decisions for review in reviews)
    assert decisions > 150
    assert sum(len(review.mistakes) for review in reviews) <= decisions / 100


def test_tiles_that_the_seat_never_saw_change_nothing(blunder):
    pack, record, _ = blunder
    hands = []
    for hand in record.hands:
        *_, last = played_out(pack, hand)
        wall = pack.resample(last.state, 0, b"other").game.hand.wall
        old = hand.state.game.hand
        assert wall.faces != old.wall.faces
        hands.append(
            rescripted(pack, hand, hand.state.with_hand(deal(wall, old.rules, old.prevalent)))
        )
    review = review_record(pack, record, 0)
    assert review.mistakes
    assert review_record(pack, replace(record, hands=tuple(hands)), 0) == review


def test_a_declined_win_is_a_mistake():
    def decline(player, choice, actions):
        if choice.action.key != "win" or declined:
            return choice.action
        declined.append(player)
        return actions[-1]

    declined = []
    pack, record = self_play("mcr", 3, 1, decline)
    assert "Win" in [m.best.label for m in review_record(pack, record, declined[0]).mistakes]


def test_a_judge_without_figures_gives_agreement_alone(blunder):
    told = []
    review = review_record(*blunder[:2], 1, "efficient", lambda *progress: told.append(progress))
    assert (review.figure, review.mistakes) == (None, ())
    assert 0 < review.agreement < 1
    assert told == [(n + 1, review.decisions) for n in range(review.decisions)]


@pytest.mark.parametrize(
    ("seat", "bot", "cause"), [(4, None, "players are 0 to 3"), (0, "oracle", "no bot 'oracle'")]
)
def test_an_unknown_seat_or_bot_is_refused(blunder, seat, bot, cause):
    with pytest.raises(RequestError, match=cause):
        review_record(*blunder[:2], seat, bot)
