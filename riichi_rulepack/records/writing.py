"""A game as an mjson log, for Mjai's tools. It shows every player's tiles."""

from collections.abc import Iterator, Sequence
from typing import Any

from riichi_rulepack.faces import NAMES, in_order
from riichi_rulepack.mjai import write_deal, write_event
from riichi_rulepack.moves import SEATS, Act
from riichi_rulepack.play import HandState, Outcome, Win
from riichi_rulepack.play.engine import deal_of
from riichi_rulepack.play.game import ends_game, final_scores, standing_after
from riichi_rulepack.play.round import DEPOSIT
from riichi_rulepack.records.mjson import REASONS

_Message = dict[str, Any]


def write_game(
    names: Sequence[str], hands: Sequence[HandState], *, stopped: bool = False
) -> Iterator[_Message]:
    """The messages of a game, given each hand's last state. The last may be in play."""
    rules = hands[0].round.rules
    yield {
        "type": "start_game",
        "names": list(names),
        "kyoku_first": 8 - rules.rounds,
        "aka_flag": rules.red_fives,
        "open_tanyao": rules.open_tanyao,
    }
    for hand in hands:
        yield from _hand(hand)
    last = hands[-1].outcome
    if last and (stopped or ends_game(last, rules)):
        ended: _Message = {"type": "end_game", "scores": list(final_scores(standing_after(last)))}
        yield ended | {"stopped": True} if stopped else ended


def _hand(hand: HandState) -> Iterator[_Message]:
    yield write_deal(deal_of(hand.setting))
    scores, outcome = list(hand.setting.standing.scores), hand.outcome

    def paid(deltas: list[int]) -> _Message:
        scores[:] = [score + delta for score, delta in zip(scores, deltas, strict=True)]
        return {"deltas": deltas, "scores": list(scores)}

    for event in hand.events():
        message = write_event(event)
        if event.act is Act.DEPOSIT:
            message |= paid([-DEPOSIT * (seat == event.seat) for seat in SEATS])
        elif outcome and event.act is Act.WIN:
            nth = outcome.winners.index(event.seat)
            message |= _win(outcome.wins[nth]) | paid(outcome.settlements[nth])
        elif outcome and event.act is Act.NO_WIN:
            message |= _draw(hand, outcome) | paid(outcome.settlements[0])
        yield message
    if outcome:
        yield {"type": "end_kyoku"}


def _win(win: Win) -> _Message:
    ura = [NAMES[face] for face in win.hand.ura_indicators]
    return {
        "hora_tehais": in_order(win.hand.concealed),
        "uradora_markers": ura,
        "ura_markers": ura,
        "yakus": [list(yaku) for yaku in win.value.yaku],
        "fu": win.value.fu,
        "fan": win.value.han,
        "hora_points": win.points,
    }


def _draw(hand: HandState, outcome: Outcome) -> _Message:
    players = hand.round.players
    return {
        "reason": REASONS[outcome.ending],
        "tehais": [in_order(player.hand) for player in players],
        "tenpais": [seat in outcome.ready and players[seat].waits != 0 for seat in SEATS],
    }
