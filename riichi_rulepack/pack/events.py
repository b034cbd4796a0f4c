"""The engine's history as the contract's events. Hidden faces go to their owner alone."""

from collections.abc import Iterator
from typing import Final

from mahjong_core.adapter import NO_DATA
from mahjong_core.tuples import make
from mahjong_spi import Event, Plain
from riichi_rulepack import moves
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import CALLS, DISCARD, DRAW, Act
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.results import hand_result
from riichi_rulepack.pack.words import ENGLISH, KINDS_OF_EVENT, meld_name
from riichi_rulepack.pack.zones import geometry
from riichi_rulepack.play import Outcome
from riichi_rulepack.play.engine import dealt_pieces
from riichi_rulepack.play.game import final_points
from riichi_rulepack.play.layout import shown_at_the_end
from riichi_rulepack.play.wall import INDICATORS, Piece

_YOU_DRAW: Final = tuple(f"You draw {name}." for name in ENGLISH)
_CALL_WORDS: Final = {Act.CHI: "chi", Act.PON: "pon", Act.OPEN_KAN: "kan"}


def opening(match: Match) -> tuple[Event, ...]:
    """The dice, the deal, the first indicator and the dealer's draw."""
    hand = match.game.hand
    standing, wall, _ = hand.setting
    data: dict[str, Plain] = {
        "hand": len(match.game.past) + 1,
        "round": standing.number,
        "honba": standing.honba,
        "deposits": standing.deposits,
        "dice": (tuple(wall.dice),),
        "break_slot": geometry(hand.wall, hand.round.dealer).break_slot,
    }
    text = f"{standing}. {match.names[standing.dealer]} deals."
    events = [Event("hand_start", text, standing.dealer, data=data)]
    for seat, pieces in enumerate(dealt_pieces(hand.setting)):
        events.append(Event("deal", "", seat, tuple((piece, None) for piece in pieces)))
        events.append(Event("own_tiles", "", seat, _face_up(match, pieces), audience=(seat,)))
    return (*events, _indicator(match, wall.pieces_at(INDICATORS[:1])), *since(match, 0))


def since(match: Match, start: int) -> tuple[Event, ...]:
    """The events for the hand's history from this entry on."""
    hand = match.game.hand
    events: list[Event] = []
    for event, pieces in hand.history[start:]:
        act, seat, face = event[:3]
        if act is DISCARD:
            text = f"{match.names[seat]} discards {ENGLISH[face]}."
            shown = ((pieces[0], NAMES[face]),)
            events.append(make(Event, ("discard", text, seat, shown, NO_DATA, None)))
        elif act is DRAW:
            hidden, shown = ((pieces[0], None),), ((pieces[0], NAMES[face]),)
            events.append(make(Event, ("draw", "", seat, hidden, NO_DATA, None)))
            events.append(
                make(Event, ("own_tiles", _YOU_DRAW[face], seat, shown, NO_DATA, (seat,)))
            )
        elif act is Act.DORA:
            events.append(_indicator(match, pieces))
        elif act is not Act.NO_WIN:
            events.append(_declaration(match, event, pieces))
    if hand.outcome is not None:
        events += _hand_end(match, hand.outcome)
    return tuple(events)


def match_end(match: Match) -> Event:
    scores = match.game.scores()
    data = {"scores": scores, "ranks": match.game.ranks(), "table_points": final_points(scores)}
    return Event("match_end", "The match is over.", data=data)


def _indicator(match: Match, piece: bytes) -> Event:
    face = match.game.hand.wall.faces[piece[0]]
    return Event("dora", f"{ENGLISH[face]} is a dora indicator.", None, _face_up(match, piece))


def _declaration(match: Match, event: moves.Event, pieces: bytes) -> Event:
    act, name = event.act, match.names[event.seat]
    data, text = NO_DATA, ""
    if act in CALLS:
        giver = match.names[event.target]
        text = f"{name} calls {_CALL_WORDS[act]} on {giver}'s discard: {meld_name(event)}."
        called = _last_discard(match)
        pieces, data = bytes([called]) + pieces, {"claimed": called, "claimed_from": event.target}
    elif act is Act.CLOSED_KAN:
        text = f"{name} declares a closed kan of {meld_name(event)}."
    elif act is Act.ADDED_KAN:
        text = f"{name} adds {ENGLISH[event.face]} to a pon."
    elif act is Act.RIICHI:
        text = f"{name} declares riichi."
    elif act is Act.DEPOSIT:
        text = f"{name} puts down a riichi stick."
    else:
        data = {"winning_tile": pieces[0]}
    return Event(KINDS_OF_EVENT[act], text, event.seat, _face_up(match, pieces), data)


def _last_discard(match: Match) -> Piece:
    history = reversed(match.game.hand.history)
    return next(pieces[0] for event, pieces in history if event.act is DISCARD)


def _hand_end(match: Match, outcome: Outcome) -> Iterator[Event]:
    game = match.game
    result = hand_result(match.names, outcome)
    data = {**result.facts, "payments": result.payments, "scores": game.scores()}
    winner = result.winners[0] if result.winners else None
    shown = _face_up(match, shown_at_the_end(game.hand))
    yield Event("hand_end", result.summary, winner, shown, data)
    if game.over:
        yield match_end(match)


def _face_up(match: Match, pieces: bytes) -> tuple[tuple[Piece, str], ...]:
    faces = match.game.hand.wall.faces
    return tuple([(piece, NAMES[faces[piece]]) for piece in pieces])
