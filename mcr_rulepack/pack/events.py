"""The engine's history as the contract's events. Hidden faces go to their owner alone."""

from collections.abc import Iterable, Iterator
from typing import Final

from mahjong_core.adapter import NO_DATA
from mahjong_core.tiles import CODES
from mahjong_core.tuples import make
from mahjong_spi import Event, ranks_of
from mcr_rulepack import play
from mcr_rulepack.names import ENGLISH
from mcr_rulepack.pack.actions import set_name
from mcr_rulepack.pack.match import Match
from mcr_rulepack.pack.results import hand_result, hand_title
from mcr_rulepack.pack.views import ACT_NAMES
from mcr_rulepack.pack.zones import geometry, throws
from mcr_rulepack.play import Act, Move, table_points
from mcr_rulepack.play.moves import DISCARD, DRAW
from mcr_rulepack.play.wall import Piece

_CLAIM_VERBS: Final = {Act.CHOW: "chows", Act.PUNG: "pungs", Act.KONG: "kongs"}
_YOU_DRAW: Final = tuple(f"You draw {name}." for name in ENGLISH)


def opening(match: Match) -> tuple[Event, ...]:
    """The dice, the deal, and the flowers replaced before East's first turn."""
    game = match.game
    number, hand = len(game.past), game.hand
    events = [
        Event(
            "hand_start",
            f"{hand_title(game.schedule, number)}. {match.names[game.seating[0]]} deals.",
            game.seating[0],
            data={
                "hand": number + 1,
                "prevalent": int(hand.prevalent),
                "seating": game.seating,
                "dice": throws(hand.wall),
                "break_slot": geometry(hand.wall, number).break_slot,
            },
        )
    ]
    for player, pieces in zip(game.seating, hand.wall.dealt()[0], strict=True):
        events.append(Event("deal", "", player, _face_down(pieces)))
        events.append(Event("own_tiles", "", player, _face_up(match, pieces), audience=(player,)))
    return (*events, *since(match, 0))


def since(match: Match, start: int) -> tuple[Event, ...]:
    """The events for the hand's history from this entry on."""
    game = match.game
    hand = game.hand
    events: list[Event] = []
    for entry in hand.history[start:]:
        act, seat, tile, piece = entry
        player = game.seating[seat]
        name = match.names[player]
        if act is DISCARD:
            text = f"{name} discards {ENGLISH[tile]}."
            shown = ((piece, CODES[tile]),)
            events.append(make(Event, ("discard", text, player, shown, NO_DATA, None)))
        elif act is DRAW or act is Act.KONG_REPLACEMENT or act is Act.FLOWER_REPLACEMENT:
            text = "" if act is DRAW else f"{name} draws a replacement."
            hidden = ((piece, None),)
            events.append(make(Event, (ACT_NAMES[act], text, player, hidden, NO_DATA, None)))
            tile = hand.wall.faces[piece]
            text, shown = _YOU_DRAW[tile], ((piece, CODES[tile]),)
            events.append(make(Event, ("own_tiles", text, player, shown, NO_DATA, (player,))))
        else:
            events.append(_call(match, entry))
    if hand.outcome is not None:
        events += _hand_end(match, hand.outcome)
    return tuple(events)


def match_end(match: Match) -> Event:
    scores = match.game.scores()
    data = {"scores": scores, "ranks": ranks_of(scores), "table_points": table_points(scores)}
    return Event("match_end", "The match is over.", data=data)


def _call(match: Match, entry: play.Event) -> Event:
    act, seat, tile, piece = entry
    player = match.game.seating[seat]
    kind, name, holding = ACT_NAMES[act], match.names[player], match.game.hand.holdings[seat]
    if act is Act.OPENING:
        return Event(kind, "", player, _face_down([piece]))
    if act is Act.FLOWER_OFFER:
        return Event(kind, "", player)
    if act is Act.FLOWER_DISCARD:
        return Event(
            "discard", f"{name} discards {ENGLISH[tile]}.", player, _face_up(match, [piece])
        )
    if act is Act.EXHAUSTED:
        return Event(kind, "")
    if act is Act.WIN:
        return Event(kind, "", player, _face_up(match, holding.pieces), {"winning_tile": piece})
    if act is Act.FLOWER:
        return Event(kind, f"{name} sets {ENGLISH[tile]} aside.", player, _face_up(match, [piece]))
    if act is Act.ADDED_KONG:
        text = f"{name} adds {ENGLISH[tile]} to a pung."
        return Event(kind, text, player, _face_up(match, [piece]))
    laid = holding.laid[-1]
    if act is Act.CONCEALED_KONG:
        return Event(kind, f"{name} declares a concealed kong.", player, _face_down(laid.pieces))
    giver = match.game.seating[laid.claimed_from]
    text = f"{name} {_CLAIM_VERBS[act]} {set_name(Move(act, tile))} from {match.names[giver]}."
    data = {"claimed": laid.claimed, "claimed_from": giver}
    return Event(kind, text, player, _face_up(match, laid.pieces), data)


def _hand_end(match: Match, outcome: play.Outcome) -> Iterator[Event]:
    game = match.game
    result = hand_result(match, len(game.past), outcome)
    concealed_kongs = [
        piece
        for holding in game.hand.holdings
        for meld, laid in zip(holding.melds, holding.laid, strict=True)
        if not meld.exposed
        for piece in laid.pieces
    ]
    data = {**result.facts, "payments": result.payments, "scores": game.scores()}
    winner = result.winners[0] if result.winners else None
    yield Event("hand_end", result.summary, winner, _face_up(match, concealed_kongs), data)
    if game.over:
        yield match_end(match)


def _face_up(match: Match, pieces: Iterable[Piece]) -> tuple[tuple[Piece, str], ...]:
    faces = match.game.hand.wall.faces
    return tuple([(piece, CODES[faces[piece]]) for piece in pieces])


def _face_down(pieces: Iterable[Piece]) -> tuple[tuple[Piece, None], ...]:
    return tuple([(piece, None) for piece in pieces])
