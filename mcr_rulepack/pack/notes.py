"""What an MCR table shows beside the tiles: the winning tile, and a player's pending answer."""

from mahjong_spi import Badge, Mark, Notes
from mcr_rulepack.pack.actions import call_action
from mcr_rulepack.pack.match import Match


def notes_for(match: Match, viewer: int | None) -> Notes:
    hand, seating = match.game.hand, match.game.seating
    if hand.outcome is not None and hand.outcome.winner is not None:
        return Notes(marks={hand.holdings[hand.outcome.winner].pieces[-1]: (Mark.WINNING,)})
    for seat, move in hand.answers:
        if seating[seat] == viewer:
            answer = call_action(match, seat, move)
            badge = Badge(seating[seat], f"Your answer: {answer.label}", private=True)
            return Notes((badge,), dict.fromkeys(answer.tiles, (Mark.PICKED,)))
    return Notes()
