"""The `Round` that a player sees, rebuilt from the contract's views and nothing else."""

from typing import Any, Final, cast

from mahjong_spi import Move, PrivateView, PublicView, Zone, ZoneKind
from riichi_rulepack.faces import BY_NAME, HIDDEN, Face
from riichi_rulepack.moves import DISCARD, DRAW, Act, Event
from riichi_rulepack.pack.words import KINDS_OF_EVENT
from riichi_rulepack.pack.zones import DORA_INDICATORS
from riichi_rulepack.play import Deal, Round, Rules, after, begin

_ACTS: Final = {kind: act for act, kind in KINDS_OF_EVENT.items()}


def seat_view(public: PublicView, private: PrivateView) -> Round:
    """Follow the history with every hand face down, and then turn the player's own up."""
    facts = cast("dict[str, Any]", public.facts)
    number, honba, deposits, scores = (
        facts["standing"][name] for name in ("number", "honba", "deposits", "scores")
    )
    indicators = next(_faces(zone) for zone in public.zones if zone.label == DORA_INDICATORS)
    hands = [[HIDDEN] * 13] * 4
    deal = Deal(number, honba, deposits, number % 4, indicators[0], hands, tuple(scores))
    round_ = begin(deal, Rules(**facts["rules"]))._replace(indicators=tuple(indicators))

    melds = {t.id: zone for zone in public.zones if zone.kind is ZoneKind.MELD for t in zone.tiles}
    drawn = None
    for move in public.history:
        round_ = after(round_, _event(move, drawn, melds))
        if _ACTS[move.kind] is DRAW:
            drawn = move.tile

    seat = private.player
    (own,) = (z for z in public.zones if z.kind is ZoneKind.HAND and z.owner == seat)
    held = [BY_NAME[tile.face or private.faces[tile.id]] for tile in own.tiles]
    return round_.showing(seat, bytes(held))


def _event(move: Move, drawn: int | None, melds: dict[int, Zone]) -> Event:
    act, face = _ACTS[move.kind], BY_NAME[move.face] if move.face else HIDDEN
    if act is DISCARD:
        return Event(act, move.player, face, as_drawn=move.tile == drawn)
    if move.tile not in melds or act in (DRAW, Act.WIN):
        return Event(act, move.player, face)
    zone = melds[move.tile]
    faces = _faces(zone)
    if act is Act.CLOSED_KAN:
        return Event(act, move.player, consumed=tuple(sorted(faces)))
    if act is Act.ADDED_KAN:
        return Event(act, move.player, face, tuple(sorted(faces[:3])))
    if act is Act.PON:
        del faces[3:]  # a tile that was added later
    called = faces.pop(next(tile.slot for tile in zone.tiles if tile.id == zone.claimed))
    return Event(act, move.player, called, tuple(sorted(faces)), cast("int", zone.claimed_from))


def _faces(zone: Zone) -> list[Face]:
    return [BY_NAME[tile.face] for tile in zone.tiles if tile.face]
