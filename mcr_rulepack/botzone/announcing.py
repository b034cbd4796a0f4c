"""The engine's events as Botzone's judge tells them: a display for the log, and four requests."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from mahjong_core.tiles import CODES
from mcr_rulepack.botzone.log import DEALT, SEATS
from mcr_rulepack.play import Act, Event, HandState
from mcr_rulepack.scoring import Fan
from mcr_rulepack.scoring.fans import AnyFan

NO_SHAPE: Final = -3
NOT_COMPUTED: Final = -4
"""With ``NO_SHAPE``, what ``canHu`` holds for a player in place of a total."""

_FOUL_PENALTY: Final = 10
_SITE_NAMES: Final[dict[AnyFan, str]] = {
    Fan.EDGE_WAIT: "边张",
    Fan.CLOSED_WAIT: "嵌张",
    Fan.SINGLE_WAIT: "单钓将",
}


class Announcement(NamedTuple):
    display: dict[str, object]
    requests: tuple[str, ...] = ()
    scores: tuple[int, ...] | None = None
    """In place of requests, when the hand ends."""


def opening(state: HandState) -> Iterator[Announcement]:
    """Seats, the deal and East's first draw, all of which the engine has already made."""
    left = _tiles_left(state, undrawn=0)
    yield Announcement(
        _display("INIT", left, quan=int(state.prevalent)),
        tuple(f"0 {seat} {state.prevalent:d}" for seat in SEATS),
    )
    faces = state.wall.faces
    hands = [[CODES[faces[piece]] for piece in held.pieces[:DEALT]] for held in state.holdings]
    yield Announcement(
        _display("DEAL", left, hand=hands), tuple("1 0 0 0 0 " + " ".join(hand) for hand in hands)
    )
    yield from announce(state, state.history)


def announce(state: HandState, events: Sequence[Event]) -> Iterator[Announcement]:
    """Tell of the events that one round of replies led to, ending in ``state``."""
    left = _tiles_left(state)
    for act, seat, _, piece in events:
        if act is Act.EXHAUSTED:
            yield Announcement(_display("HUANG", left), scores=(0,) * len(SEATS))
        elif act is Act.WIN:
            yield _win(state)
        elif act is Act.KONG or act is Act.CONCEALED_KONG:
            # The engine has drawn the replacement too, unless the player's wall was empty.
            before = _tiles_left(state, seat) if state.outcome is None else left
            tile = CODES[state.wall.faces[piece]]
            yield _public(_display("GANG", before, player=seat, tile=tile), f"3 {seat} GANG")
        elif act is not Act.CHOW and act is not Act.PUNG:
            yield _tile_in_play(state, events[0], left)


def foul(code: str, offender: int, tiles_left: object) -> Announcement:
    scores = [_FOUL_PENALTY] * len(SEATS)
    scores[offender] -= sum(scores)
    return Announcement(_display(code, tiles_left, player=offender, score=scores), (), (*scores,))


def _tile_in_play(state: HandState, first: Event, left: list[int]) -> Announcement:
    """A draw, an added kong, or a discard together with the claim (``first``) that led to it."""
    act, seat, _, piece = state.history[-1]
    tile = state.wall.faces[piece]
    code = CODES[tile]
    drawn = act is not Act.DISCARD and act is not Act.ADDED_KONG
    can_win = [
        _total(state, other, tile) if (other == seat) == drawn else NOT_COMPUTED for other in SEATS
    ]
    display = _display("PLAY", left, canHu=can_win, player=seat, tile=code)
    if drawn:
        requests = tuple(f"2 {code}" if other == seat else f"3 {seat} DRAW" for other in SEATS)
        return Announcement(display | {"action": "DRAW"}, requests)
    if first.act is Act.CHOW:
        middle = CODES[first.tile + 1]
        return _public(
            display | {"action": "CHI", "tileCHI": middle}, f"3 {seat} CHI {middle} {code}"
        )
    action = "BUGANG" if act is Act.ADDED_KONG else "PENG" if first.act is Act.PUNG else "PLAY"
    return _public(display | {"action": action}, f"3 {seat} {action} {code}")


def _total(state: HandState, seat: int, tile: int) -> int:
    return state.view(seat).points() if state.holdings[seat].waits >> tile & 1 else NO_SHAPE


def _win(state: HandState) -> Announcement:
    assert state.outcome is not None
    evaluation, scores = state.outcome.evaluation, state.outcome.payments
    assert evaluation is not None
    fans = [
        {"cnt": count, "name": _SITE_NAMES.get(fan, fan.chinese), "value": points // count}
        for fan, count, points, _ in evaluation.awards
    ]
    display = _display(
        "HU",
        _tiles_left(state),
        fan=fans,
        fanCnt=evaluation.total,
        player=state.turn,
        score=list(scores),
    )
    return Announcement(display, scores=scores)


def _public(display: dict[str, object], request: str) -> Announcement:
    return Announcement(display, (request,) * len(SEATS))


def _display(action: str, tiles_left: object, **shown: object) -> dict[str, object]:
    return {"action": action, "canHu": [NOT_COMPUTED] * len(SEATS), **shown, "tileCnt": tiles_left}


def _tiles_left(state: HandState, undrawn: int | None = None) -> list[int]:
    """Each player's wall; for ``undrawn``, as it was before their latest draw."""
    return [len(pile) + (seat == undrawn) for seat, pile in enumerate(state.piles)]
