"""What a win owes to its moment: riichi, ippatsu, the last tile, the dora and the like."""

from riichi_rulepack.errors import RulesError
from riichi_rulepack.moves import CALLS, KANS, Act, Event
from riichi_rulepack.play.outcome import Win
from riichi_rulepack.play.round import Rules, without
from riichi_rulepack.play.state import HandState
from riichi_rulepack.scoring import Luck, WinningHand, value_of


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
        luck=_luck_of_the_tile(state, move) | _luck_of_riichi(state, seat),
        indicators=bytes(round_.indicators),
        ura_indicators=state.wall.faces_of(state.ura_pieces()) if player.riichi else b"",
    )
    return valued(seat, move.target, hand, round_.rules)


def valued(seat: int, giver: int, hand: WinningHand, rules: Rules) -> Win:
    value = value_of(hand, open_tanyao=rules.open_tanyao)
    if value is None:
        raise RulesError("a winning hand is incomplete or has no yaku")
    return Win(seat, giver, hand, value)


def _luck_of_the_tile(state: HandState, move: Event) -> Luck:
    round_ = state.round
    last_tile = Luck.LAST_TILE if round_.tiles_left == 0 else Luck.NONE
    if move.is_claim:
        return Luck.ROBBED_KAN if round_.last.act is Act.ADDED_KAN else last_tile
    if round_.replacement:
        return Luck.SELF_DRAW | Luck.REPLACEMENT  # which is never the wall's last tile
    if round_.first_turn(move.seat):
        return Luck.SELF_DRAW | Luck.FIRST_DRAW
    return Luck.SELF_DRAW | last_tile


def _luck_of_riichi(state: HandState, seat: int) -> Luck:
    """Any call or kan spoils double riichi before the declaration, and ippatsu after it."""
    player = state.round.players[seat]
    if player.riichi_at is None:
        return Luck.NONE
    events = state.events()
    if state.round.last.act is Act.ADDED_KAN:
        events.pop()  # a kan that is robbed was never made
    declared = events.index(Event(Act.RIICHI, seat))
    double = player.riichi_at == 0 and not _interrupted(events[:declared])
    ippatsu = len(player.river) == player.riichi_at + 1 and not _interrupted(events[declared:])
    return (Luck.DOUBLE_RIICHI if double else Luck.RIICHI) | (
        Luck.IPPATSU if ippatsu else Luck.NONE
    )


def _interrupted(events: list[Event]) -> bool:
    return any(event.act in CALLS or event.act in KANS for event in events)
