"""Hands and matches end, and their scores add up."""

from typing import Final

from mahjong_spi import ranks_of
from mahjong_tck.judge import Breach, ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause, declare

MAX_HANDS: Final = 200
STEPS_PER_TILE: Final = 20

ENDS = declare(
    "results.play-ends",
    f"""Play ends: a hand within {STEPS_PER_TILE} steps for each tile of the profile, and a match
    within {MAX_HANDS} hands.""",
)
TIMEOUTS_END = declare(
    "results.timeouts-end", "Timeouts alone finish a match, within those limits."
)


def endless(at: Moment, steps_in_hand: int, *, to_the_end: bool) -> Breach | None:
    limit = STEPS_PER_TILE * sum(at.lineup.profile.copies.values())
    if steps_in_hand > limit:
        return Breach(f"a hand ends within {limit} steps", f"hand {at.public.hand} goes on")
    if to_the_end and at.public.hand > MAX_HANDS and not at.results.finished:
        return Breach(f"a match ends within {MAX_HANDS} hands", "it goes on")
    return None


@clause(
    "results.ranks",
    Scope.STATE,
    """Each player has a score and a rank. Ranks follow scores, and ties share the best place,
    unless the profile declares that they go by seat.""",
)
def ranks(at: Moment, judge: ClauseJudge) -> None:
    judge.same("scores", len(at.seats), len(at.results.scores))
    due = ranks_of(at.results.scores, at.lineup.profile.ties)
    judge.same(f"ranks of {at.results.scores}", due, at.results.ranks)


@clause(
    "results.table-points",
    Scope.STATE,
    "Table points are empty or one for each player, and a better rank never gets fewer.",
)
def table_points(at: Moment, judge: ClauseJudge) -> None:
    points = at.results.table_points
    judge.that(len(points) in (0, len(at.seats)), "none, or one for each player", points)
    by_rank = sorted(zip(at.results.ranks, points, strict=False), key=lambda p: (p[0], -p[1]))
    earned = [share for _, share in by_rank]
    judge.that(earned == sorted(earned, reverse=True), "points that fall with rank", by_rank)


@clause(
    "results.zero-sum",
    Scope.STEP,
    "In a profile declared zero-sum, the sum of the scores and the pot never changes.",
    needs=Feature.ZERO_SUM,
)
def zero_sum(at: Moment, judge: ClauseJudge) -> None:
    if at.before and at.lineup.profile.zero_sum:
        before, now = (sum(m.results.scores) + _pot(m) for m in (at.before, at))
        judge.same("the sum of the scores and the pot", before, now)


def _pot(at: Moment) -> int:
    return sum(counter.points for counter in at.notes[None].counters)


@clause(
    "results.pot",
    Scope.STATE,
    "Points lie on the table only in a profile that declares a pot, and not once a match is over.",
)
def pot(at: Moment, judge: ClauseJudge) -> None:
    allowed = at.lineup.profile.pot and not at.results.finished
    for counter in (counter for notes in at.notes.values() for counter in notes.counters):
        expected = "points of 0 or more" if allowed else "no points on the table"
        judge.that(counter.points >= 0 if allowed else counter.points == 0, expected, counter)
    judge.asked += 1


@clause(
    "results.payments",
    Scope.STEP,
    """A hand's payments are the change in each player's score, apart from a pot that is given out
    at the match's end, and its winners are players.""",
)
def payments(at: Moment, judge: ClauseJudge) -> None:
    scores = at.results.scores
    opening, opening_pot = judge.memory.setdefault("opening", (scores, _pot(at)))
    if at.before and len(at.results.hands) > len(at.before.results.hands):
        hand = at.results.hands[-1]
        changes = tuple(now - then for now, then in zip(scores, opening, strict=True))
        if at.lineup.profile.pot and at.results.finished:
            shares = [change - paid for change, paid in zip(changes, hand.payments, strict=True)]
            left = opening_pot - sum(hand.payments) if at.lineup.profile.zero_sum else sum(shares)
            expected = f"payments of {changes}, less shares of the {left} in the pot"
            judge.that(min(shares) >= 0 and sum(shares) == left, expected, hand.payments)
        else:
            judge.same("payments", changes, hand.payments)
        winners = set(hand.winners).intersection(at.seats)
        judge.that(len(winners) == len(hand.winners), "distinct players", hand.winners)
        judge.memory["opening"] = scores, _pot(at)


@clause(
    "results.hands-kept",
    Scope.STEP,
    "A hand's result, once given, never changes.",
    needs=Feature.SECOND_HAND,
)
def hands_kept(at: Moment, judge: ClauseJudge) -> None:
    if at.before and (earlier := at.before.results.hands):
        judge.same("earlier hands", earlier, at.results.hands[: len(earlier)])


@clause(
    "results.hand-end",
    Scope.STEP,
    """Hands are numbered from 1, and each ends in a state of its own whose public view shows the
    result that `results` lists last.""",
)
def hand_end(at: Moment, judge: ClauseJudge) -> None:
    public, hands = at.public, at.results.hands
    if public.result is not None:
        judge.same("the result shown", hands[-1:], (public.result,))
    # A timed match may be cut short in the middle of a hand, or before one.
    if public.result is not None or not at.results.finished:
        judge.same("the hand's number", len(hands) + (public.result is None), public.hand)
    if at.before and not at.same_hand:
        judge.that(at.before.public.result, "a result on show before the next deal", "none")
