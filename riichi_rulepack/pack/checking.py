"""A recorded game as the contract's `Record`: each hand replayed, and what joins them checked."""

from collections.abc import Iterator, Sequence
from typing import Final

from mahjong_spi import (
    MAX_NAME_LENGTH,
    Descriptor,
    MatchSetup,
    Record,
    RecordedHand,
    RecordError,
    seed_from,
)
from riichi_rulepack.moves import SEATS
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.reenacting import Reenactment
from riichi_rulepack.play import Outcome, Rules, Standing
from riichi_rulepack.play.game import ends_game, final_points, final_scores, standing_after
from riichi_rulepack.records import GameLog, HandLog

_EAST_ONLY: Final = 4
_HALF_GAME: Final = 8


def checked(log: GameLog, descriptor: Descriptor) -> Record[Match]:
    if not log.hands:
        raise RecordError("the game has no hands")
    names = _distinct_names(log.players)
    match = Match.start(descriptor.resolve(MatchSetup(names, seed_from(0))))
    red_fives = log.red_fives
    if red_fives is None:
        red_fives = any(hand.shows_a_red_five() for hand in log.hands)
    # A record that does not give its length may have whichever fits it better.
    readings = []
    for rounds in [log.rounds] if log.rounds else [_HALF_GAME, _EAST_ONLY]:
        rules = Rules(rounds, red_fives, log.open_tanyao is not False)
        readings.append(tuple(_hands(log, rules, match)))
        if not _faults(readings[-1]):
            break
    return Record(log.name, log.source, names, min(readings, key=_faults), tuple(log.remarks))


def _hands(log: GameLog, rules: Rules, match: Match) -> Iterator[RecordedHand[Match]]:
    previous: Outcome | None = None
    standing = Standing()
    for hand in log.hands:
        standing = _standing_of(hand, standing)
        played = Reenactment(hand, rules, standing, match.names)
        problems = [*_problems_of_the_deal(hand, standing, previous, rules)]
        title, payments = str(standing), _payments(hand, standing)
        previous = None if played.problem else played.table.hand.outcome
        if previous is None:
            problems.append(str(played.problem))
            standing = standing._replace(deposits=0, scores=hand.scores_after or standing.scores)
        else:
            standing = standing_after(previous)
            if payments == previous.payments and hand.scores_after not in (None, standing.scores):
                problems.append(_differs("the scores", standing.scores, hand.scores_after))
            if hand is log.hands[-1] and log.finished:
                problems += _problems_of_the_end(log, previous, rules)
        state, script = match.with_hand(played.dealt), tuple(played.table.script)
        yield RecordedHand(title, state, script, payments, tuple(problems))


def _standing_of(hand: HandLog, carried: Standing) -> Standing:
    """As the record has it. What it leaves out is carried over from the last hand."""
    deposits = carried.deposits if hand.deposits is None else hand.deposits
    return Standing(hand.number, hand.honba, deposits, hand.scores or carried.scores)


def _payments(hand: HandLog, standing: Standing) -> tuple[int, ...] | None:
    if hand.payments is None and hand.scores_after is not None:
        return tuple(a - b for a, b in zip(hand.scores_after, standing.scores, strict=True))
    return hand.payments


def _problems_of_the_deal(
    hand: HandLog, standing: Standing, previous: Outcome | None, rules: Rules
) -> Iterator[str]:
    if hand.dealer != standing.dealer:
        yield _differs("the dealer's seat", standing.dealer, hand.dealer)
    if previous is None:
        return
    if ends_game(previous, rules):
        yield "the game ended with the hand before, and the record goes on"
        return
    due = standing_after(previous)
    if due[:2] != standing[:2]:
        yield _differs("the hand", due, standing)
    if due.deposits != standing.deposits:
        yield _differs("the riichi sticks on the table", due.deposits, standing.deposits)
    if due.scores != standing.scores:
        yield _differs("the scores at the deal", due.scores, standing.scores)


def _problems_of_the_end(log: GameLog, last: Outcome, rules: Rules) -> Iterator[str]:
    standing = standing_after(last)
    if not ends_game(last, rules):
        yield f"the game goes on to {standing}, and the record ends it here"
        return
    scores = final_scores(standing)
    if log.final_scores not in (None, scores):
        yield _differs("the final scores", scores, log.final_scores)
    elif log.final_points and not _points_agree(log.final_points, scores):
        yield _differs("the final points", final_points(scores), log.final_points)


def _points_agree(recorded: tuple[float, ...], scores: tuple[int, ...]) -> bool:
    """Some logs give the points to a tenth, without rounding."""
    return recorded in (final_points(scores), final_points(scores, rounded=False))


def _differs(what: str, ours: object, theirs: object) -> str:
    return f"{what} should be {ours}, and the record has {theirs}"


def _faults(hands: tuple[RecordedHand[Match], ...]) -> int:
    return sum(len(hand.problems) for hand in hands)


def _distinct_names(recorded: Sequence[str]) -> tuple[str, ...]:
    """Tenhou calls every guest NoName, and other formats may name nobody."""
    given = [name.strip()[: MAX_NAME_LENGTH - 4] for name in recorded[:4]] + [""] * 4
    names = [given[seat] or f"Player {seat + 1}" for seat in SEATS]
    if len(set(names)) < len(names):
        return tuple(f"{name} ({seat + 1})" for seat, name in enumerate(names))
    return tuple(names)
