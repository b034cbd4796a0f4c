"""Asking a bot, which learns of the match only through one player's views."""

from typing import Final, cast

from mahjong_core.tiles import BY_CODE
from mahjong_spi import Action, Choice, Estimate, PrivateView, PublicView, RequestError, ZoneKind
from mcr_rulepack.bots import BOTS
from mcr_rulepack.pack.actions import call_key, discard_key
from mcr_rulepack.pack.views import ACT_NAMES
from mcr_rulepack.play import HIDDEN, Act, Event, SeatView
from mcr_rulepack.play.state import FACE_DOWN
from mcr_rulepack.scoring import PROFILES

_ACTS: Final = dict(zip(ACT_NAMES, Act, strict=True))


def choose(
    bot: str, public: PublicView, private: PrivateView, actions: tuple[Action, ...], seed: int
) -> Choice:
    offered = {action.key: action for action in actions}
    if not offered:
        raise RequestError(f"player {private.player} has nothing to decide")
    move, reasons, estimates = BOTS[bot](seat_view(public, private), seed)
    if move.act is Act.DISCARD:
        # Always the newest or the oldest would tell the others which pieces are not this tile.
        alike = sorted(piece for piece, face in private.faces.items() if BY_CODE[face] == move.tile)
        key = discard_key(alike[seed % len(alike)])
    else:
        key = call_key(move)
    if key not in offered:
        raise RequestError("the actions are not those of the views' decision")
    return Choice(offered[key], reasons, tuple(Estimate(*estimate) for estimate in estimates))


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
