"""What a win owes to its moment: riichi, ippatsu, the last tile, the dora and the like."""

from riichi_rulepack.errors import RulesError
from riichi_rulepack.moves import CALLS, KANS, Act, Event
from riichi_rulepack.play.outcome import Win
from riichi_rulepack.play.round import Rules, without
from riichi_rulepack.play.state import HandState
from riichi_rulepack.scoring import Circumstance, WinningHand, value_of


def win_of(state: HandState, move: Event) -> Win:
    """Value a legal win on the tile in play."""
    round_, seat = state.round, move.seat
    player = round_.players[seat]
    hand = WinningHand(
        concealed=bytes(sorted(without(player.hand, () if move.is_claim else (move.face,)))),
        melds=player.melds,
        face=move.face,
        seat_wind=round_.seat_wind(seat),
        round_wind=round_.wind,
        how=_of_the_tile(state, move) | _of_riichi(state, seat),
        indicators=bytes(round_.indicators),
        ura_indicators=state.wall.faces_of(state.ura_pieces()) if player.riichi else b"",
    )
    return valued(seat, move.target, hand, round_.rules)


def valued(seat: int, giver: int, hand: WinningHand, rules: Rules) -> Win:
    value = value_of(hand, open_tanyao=rules.open_tanyao)
    if value is None:
        raise RulesError("a winning hand is incomplete or has no yaku")
    return Win(seat, giver, hand, value)


def _of_the_tile(state: HandState, move: Event) -> Circumstance:
    round_ = state.round
    last_tile = Circumstance.LAST_TILE if round_.tiles_left == 0 else Circumstance.NONE
    if move.is_claim:
        return Circumstance.ROBBED_KAN if round_.last.act is Act.ADDED_KAN else last_tile
    if round_.replacement:  # which is never the wall's last tile
        return Circumstance.SELF_DRAW | Circumstance.REPLACEMENT
    if round_.first_turn(move.seat):
        return Circumstance.SELF_DRAW | Circumstance.FIRST_DRAW
    return Circumstance.SELF_DRAW | last_tile


def _of_riichi(state: HandState, seat: int) -> Circumstance:
    """Any call or kan spoils double riichi before the declaration, and ippatsu after it."""
    player = state.round.players[seat]
    if player.riichi_at is None:
        return Circumstance.NONE
    events = state.events()
    if state.round.last.act is Act.ADDED_KAN:
        events.pop()  # a kan that is robbed was never made
    declared = events.index(Event(Act.RIICHI, seat))
    double = player.riichi_at == 0 and not _interrupted(events[:declared])
    ippatsu = len(player.river) == player.riichi_at + 1 and not _interrupted(events[declared:])
    return (Circumstance.DOUBLE_RIICHI if double else Circumstance.RIICHI) | (
        Circumstance.IPPATSU if ippatsu else Circumstance.NONE
    )


def _interrupted(events: list[Event]) -> bool:
    return any(event.act in CALLS or event.act in KANS for event in events)
