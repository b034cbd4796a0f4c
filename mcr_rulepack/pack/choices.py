"""Asking a bot, which learns of the match only through one player's views."""

from typing import Final, cast

from mahjong_core.adapter import any_piece
from mahjong_core.counts import unpack_counts
from mahjong_core.melds import Meld
from mahjong_core.tiles import BY_CODE, CODES, Tile
from mahjong_spi import Action, Choice, Estimate, PrivateView, PublicView, RequestError, ZoneKind
from mcr_rulepack.bots import BOTS, Candidate, Estimator
from mcr_rulepack.bots.estimator import figures, reasons, weigh
from mcr_rulepack.bots.weighing import Care, plays_for_rank
from mcr_rulepack.names import ENGLISH
from mcr_rulepack.pack.actions import call_key, discard_key
from mcr_rulepack.pack.views import ACT_NAMES
from mcr_rulepack.play import HIDDEN, Act, Event, Move, SeatView
from mcr_rulepack.play.seat_view import MELD_KINDS
from mcr_rulepack.play.state import FACE_DOWN
from mcr_rulepack.scoring import PROFILES

_ACTS: Final = dict(zip(ACT_NAMES, Act, strict=True))


def choose(
    bot: str, public: PublicView, private: PrivateView, actions: tuple[Action, ...], seed: int
) -> Choice:
    if not actions:
        raise RequestError(f"player {private.player} has nothing to decide")
    view, player = seat_view(public, private), BOTS[bot]
    offered = _Offered(actions, private, seed)
    if not isinstance(player, Estimator) or view.minding_flowers or len(view.legal_moves()) == 1:
        advice = player(view, seed)
        return Choice(offered.action(advice.move), advice.reasons)
    # Advice has no place for a candidate's move and goal, so ask for the candidates themselves.
    # They are weighed even beside a win, so that a review can say what declining it costs.
    candidates = [each.candidate for each in weigh(player, view, seed, Care.HINT)]
    return Choice(
        offered.action(candidates[0].move),
        tuple(reasons(candidates, lambda each: f'"{offered.label(each)}"')),
        tuple(_estimate(each, offered, view) for each in candidates),
    )


class _Offered:
    """A decision's actions, looked up by the engine's moves."""

    def __init__(self, actions: tuple[Action, ...], private: PrivateView, seed: int) -> None:
        self._actions = {action.key: action for action in actions}
        self._private = private
        self._seed = seed

    def action(self, move: Move) -> Action:
        if move.act is Act.DISCARD:
            key = discard_key(any_piece(self._private, CODES[move.tile], self._seed))
        else:
            key = call_key(move)
        if key not in self._actions:
            raise RequestError("the actions are not those of the views' decision")
        return self._actions[key]

    def label(self, candidate: Candidate) -> str:
        label = self.action(candidate.move).label
        if candidate.move.act in (Act.CHOW, Act.PUNG):
            return f"{label}, then discard {ENGLISH[candidate.discard]}"
        return label


def _estimate(candidate: Candidate, offered: _Offered, view: SeatView) -> Estimate:
    move, _, estimate, goal = candidate
    # A descriptor has one order of deciding figures. A single hand, which goes by points before
    # rank, has a figure of its own at the head of that order.
    ahead = {} if plays_for_rank(view) else {"hand_points": estimate.points}
    return Estimate(
        offered.label(candidate),
        ahead | figures(estimate),
        key=offered.action(move).key,
        faces=tuple(CODES[tile] for tile in _laid_down(move)),
        goal=goal.fan.english if goal else "",
        needs=tuple(CODES[tile] for tile in unpack_counts(goal.needs)) if goal else (),
    )


def _laid_down(move: Move) -> tuple[Tile, ...]:
    if move.act in (Act.DISCARD, Act.ADDED_KONG):
        return (move.tile,)
    return Meld(MELD_KINDS[move.act], move.tile).tiles if move.act in MELD_KINDS else ()


def seat_view(public: PublicView, private: PrivateView) -> SeatView:
    me = private.player
    seating = cast("tuple[int, ...]", public.facts["seating"])
    seats = {player: seat for seat, player in enumerate(seating)}
    tiles = {piece: BY_CODE[face] for piece, face in private.faces.items()}
    concealed: list[int] = []
    piles = []
    for zone in public.zones:
        if zone.kind is ZoneKind.WALL:
            piles.append(len(zone.tiles))
            continue
        tiles.update({piece: BY_CODE[face] for piece, face, _ in zone.tiles if face})
        if zone.kind is ZoneKind.HAND and zone.owner == me:
            concealed = [tiles[tile.id] for tile in zone.tiles]
    history = []
    for kind, player, piece, face in public.history:
        act = _ACTS[kind]
        if piece is None:
            history.append(Event(act, seats[player]))
        else:
            known = face is not None or (player == me and act in FACE_DOWN)
            history.append(Event(act, seats[player], tiles[piece] if known else HIDDEN, piece))
    profile, prevalent = PROFILES[str(public.facts["profile"])], public.facts["prevalent"]
    paid = public.result.payments if public.result else (0, 0, 0, 0)
    return SeatView.of(
        profile, seats[me], cast("int", prevalent), concealed, piles, history
    )._replace(
        scores=tuple(public.players[player].score - paid[player] for player in seating),
        hand_number=public.hand - 1,
        hands=cast("int", public.facts["hands"]),
    )
