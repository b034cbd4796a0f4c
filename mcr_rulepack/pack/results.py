"""Outcomes and standings as the contract's results."""

from mahjong_core.tiles import CODES
from mahjong_spi import HandResult, Line, Results, ranks_of
from mcr_rulepack.context import Context
from mcr_rulepack.names import ENGLISH, ENGLISH_WINDS
from mcr_rulepack.notation import format_hand
from mcr_rulepack.pack.match import Match
from mcr_rulepack.play import Outcome, Schedule, table_points


def results(match: Match) -> Results:
    game = match.game
    scores = game.scores()
    hands = tuple(hand_result(match, n, outcome) for n, outcome in enumerate(game.outcomes))
    return Results(game.over, scores, ranks_of(scores), hands, table_points(scores))


def hand_title(schedule: Schedule, number: int) -> str:
    wind = ENGLISH_WINDS[schedule.prevalent(number)]
    return f"{wind} round, hand {number + 1} of {schedule.hands}"


def hand_result(match: Match, number: int, outcome: Outcome) -> HandResult:
    schedule = match.game.schedule
    title, payments = hand_title(schedule, number), schedule.payments(number, outcome)
    evaluation = outcome.evaluation
    if evaluation is None:
        return HandResult(title, "Drawn: the wall ran out.", (), payments)
    hand, seating = evaluation.hand, schedule.seating(number)
    winner = seating[hand.context.seat]
    discarder = None if outcome.discarder is None else seating[outcome.discarder]
    tile = ENGLISH[hand.concealed[-1]]
    if discarder is None:
        how = f"by drawing {tile}"
    elif hand.context.kong:
        how = f"by robbing {match.names[discarder]}'s kong of {tile}"
    else:
        how = f"on {match.names[discarder]}'s discard of {tile}"
    fans = [
        Line(award.fan.english + (f" x{award.count}" if award.count > 1 else ""), str(award.points))
        for award in evaluation.awards
    ]
    return HandResult(
        title,
        f"{match.names[winner]} wins {evaluation.total} points {how}.",
        (winner,),
        payments,
        (
            Line("Hand", format_hand(hand.concealed, hand.melds, Context())),
            *fans,
            Line("Total", str(evaluation.total)),
        ),
        {
            "hand": str(hand),
            "winning_tile": CODES[hand.concealed[-1]],
            "discarder": discarder,
            "fans": evaluation.fans,
            "total": evaluation.total,
        },
    )
