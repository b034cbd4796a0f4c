"""One hand, from the deal to its end.

    deal -> TURN --discard, added kong--> CLAIMS --nobody claims--> a draw -> TURN
             | ^                            | `--chow, pung--> TURN, to discard
             | `--concealed kong            | `--kong--> a replacement -> TURN
             `--win--> ENDED <--win, no tile to draw

Seats with nothing to claim are passed at once, and a window with nobody to ask never opens.
The duplicate hand has a pile for each seat where the full game has one for all, and with
"the next player's pile is empty" as the end of the wall, the same rules serve both.

Flowers are replaced at once. Where players may keep them, the hand opens in the phase FLOWERS,
which asks each seat in order, and a player in TURN may set one aside or discard it.
"""

from typing import Final

from mahjong_core.counts import ONE
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_FLOWER, Wind
from mahjong_core.tuples import make
from mcr_rulepack.hand import Hand
from mcr_rulepack.play.calls import kongs_in_hand, melds_with
from mcr_rulepack.play.flowers import (
    flower_moves,
    offer_flowers,
    replace_dealt,
    set_aside,
    with_flower_moves,
)
from mcr_rulepack.play.holdings import (
    ALONE,
    copies,
    give_up_tile,
    holding_without,
    pieces_for,
    recounted,
    with_seat,
    without,
)
from mcr_rulepack.play.moves import (
    COUNTED,
    DISCARD,
    DISCARDS,
    DRAW,
    HIDDEN,
    PASS,
    WIN,
    Act,
    Event,
    Move,
)
from mcr_rulepack.play.seat_view import MELD_KINDS
from mcr_rulepack.play.state import (
    CLAIMS,
    ENDED,
    NO_CALLS,
    TURN,
    Calls,
    HandState,
    Holding,
    LaidMeld,
    Outcome,
    Phase,
    Rules,
    Step,
    Violation,
    following,
)
from mcr_rulepack.play.wall import Piece, Wall
from mcr_rulepack.scoring import MINIMUM, score, winning_tiles

_OPPONENTS: Final = tuple(tuple((seat + n) % 4 for n in (1, 2, 3)) for seat in range(4))
_PRIORITY: Final = {Act.WIN: 3, Act.KONG: 2, Act.PUNG: 2, Act.CHOW: 1, Act.PASS: 0}
_EMPTY: Final = Holding(b"", 0, 0)
_GREEN_BOOK: Final = Rules()


def deal(wall: Wall, rules: Rules = _GREEN_BOOK, prevalent: Wind | int = Wind.EAST) -> HandState:
    """Deal, and replace flowers seat by seat (3.5.7). East is then in turn."""
    hands, piles = wall.dealt()
    holdings = tuple([recounted(_EMPTY, pieces, wall) for pieces in hands])
    state = HandState(rules, Wind(prevalent), wall, piles, holdings, (), TURN, 0, NO_CALLS)
    if wall.duplicate:
        return _draw(state, 0, DRAW)
    if rules.keep_flowers:
        return offer_flowers(state, 0)
    for seat in range(4):
        while flowers := flower_moves(state, seat):
            state = replace_dealt(state, seat, flowers[0].tile)
    return _open(state)


def apply(
    state: HandState, seat: int, move: Move, piece: Piece = HIDDEN, decision: int | None = None
) -> Step:
    """Play a seat's move.

    ``piece`` picks among like tiles to discard. With ``decision``,
    a move that was meant for another moment is rejected as stale.
    """
    violation = _violation(state, seat, move, piece, decision)
    if violation is not None:
        return Step(state, (), violation)
    after = play_legal(state, seat, move, piece)
    return Step(after, after.history[len(state.history) :])


def time_out(state: HandState) -> Step:
    """Close the decision: those yet to answer pass, or the newest tile is discarded.

    A player in turn who could set a flower aside does that instead.
    """
    if state.phase is ENDED:
        return Step(state, (), Violation.HAND_OVER)
    for move in state.calls[state.turn]:
        if move.act is Act.FLOWER or move == PASS:
            return apply(state, state.turn, move)
    if state.phase is TURN:
        newest = state.holdings[state.turn].pieces[-1]
        return apply(state, state.turn, DISCARDS[state.wall.faces[newest]], newest)
    after = _close_claims(state)
    return Step(after, after.history[len(state.history) :])


def _violation(
    state: HandState, seat: int, move: Move, piece: Piece, decision: int | None
) -> Violation | None:
    if seat not in range(4):
        return Violation.UNKNOWN_SEAT
    if state.phase is ENDED:
        return Violation.HAND_OVER
    if decision is not None and decision != state.decision:
        return Violation.STALE
    if state.answers and any(answered == seat for answered, _ in state.answers):
        return Violation.ALREADY_ANSWERED
    in_turn = state.phase is TURN and state.turn == seat
    if not in_turn and not state.calls[seat]:
        return Violation.NOT_YOUR_TURN
    if in_turn and move.act is DISCARD:
        held = copies(state, seat, move.tile)
        legal = bool(held) if piece == HIDDEN else piece in held
    else:
        legal = move in state.calls[seat] and isinstance(move.act, Act) and piece == HIDDEN
    return None if legal else Violation.ILLEGAL_MOVE


def play_legal(state: HandState, seat: int, move: Move, piece: Piece = HIDDEN) -> HandState:
    """Play a move that is known to be legal."""
    if move.act is DISCARD:
        return _discard(state, copies(state, seat, move.tile)[-1] if piece == HIDDEN else piece)
    if state.phase is CLAIMS:
        return _answer(state, seat, move)
    if state.phase is Phase.FLOWERS:
        if move.act is Act.FLOWER:
            return offer_flowers(replace_dealt(state, seat, move.tile), seat)
        return offer_flowers(state, seat + 1) if seat < 3 else _open(state)
    if move.act is Act.FLOWER:
        return _draw(set_aside(state, seat, move.tile), seat, Act.FLOWER_REPLACEMENT)
    if move.act is Act.WIN:
        return _win(state, seat)
    if move.act is Act.CONCEALED_KONG:
        return _meld(state, seat, move)
    added = Event(Act.ADDED_KONG, seat, move.tile, copies(state, seat, move.tile)[0])
    return _open_claims(state, state.holdings, added)


def _open(state: HandState) -> HandState:
    east = state.holdings[0]
    return _begin_turn(state, state.piles, east, Event(Act.OPENING, 0, HIDDEN, east.pieces[-1]))


def _draw(state: HandState, seat: int, act: Act) -> HandState:
    """Take a tile from the front, or a replacement. A flower is replaced, unless it may be kept."""
    piles = state.piles
    index = seat % len(piles)
    pile = piles[index]
    if not pile:
        return _end(state, Event(Act.EXHAUSTED, seat), Outcome())
    piece, pile = (pile[0], pile[1:]) if act is DRAW else state.wall.replacement(pile)
    piles = (pile,) if len(piles) == 1 else (*piles[:index], pile, *piles[index + 1 :])
    tile = state.wall.faces[piece]
    event = make(Event, (act, seat, HIDDEN, piece))
    holding = state.holdings[seat]
    if tile >= FIRST_FLOWER and not state.rules.keep_flowers:
        holding = holding._replace(flowers=holding.flowers + ALONE[piece])
        state = state._replace(
            piles=piles,
            holdings=with_seat(state.holdings, seat, holding),
            history=(*state.history, event, Event(Act.FLOWER, seat, tile, piece)),
        )
        return _draw(state, seat, Act.FLOWER_REPLACEMENT)
    pieces, counts, waits, melds, laid, river, flowers = holding
    drawn = make(
        Holding, (pieces + ALONE[piece], counts + COUNTED[tile], waits, melds, laid, river, flowers)
    )
    return _begin_turn(state, piles, drawn, event)


def _begin_turn(
    before: HandState, piles: tuple[bytes, ...], holding: Holding, draw: Event
) -> HandState:
    """After a draw the player may win, or kong unless the wall is at its end."""
    seat = draw.seat
    calls = NO_CALLS
    kongs = kongs_in_hand(holding.counts, holding.melds)
    if kongs and piles[seat % len(piles)] and piles[(seat + 1) % len(piles)]:
        calls = (*calls[:seat], kongs, *calls[seat + 1 :])
    holdings = with_seat(before.holdings, seat, holding)
    state = following(before, draw, TURN, piles, holdings, calls)
    if before.rules.keep_flowers:
        state = with_flower_moves(state)
        calls = state.calls
    if holding.waits & (1 << before.wall.faces[draw.piece]) and _can_win(state, seat):
        return state._replace(calls=(*calls[:seat], (WIN, *calls[seat]), *calls[seat + 1 :]))
    return state


def _discard(state: HandState, piece: Piece) -> HandState:
    seat = state.turn
    tile = state.wall.faces[piece]
    if state.rules.keep_flowers:
        return _discard_among_flowers(state, piece)
    pieces, counts, _, melds, laid, river, flowers = state.holdings[seat]
    counts -= ONE[tile]
    river += ALONE[piece]
    after = make(
        Holding,
        (without(pieces, piece), counts, winning_tiles(counts), melds, laid, river, flowers),
    )
    return _open_claims(
        state, with_seat(state.holdings, seat, after), make(Event, (DISCARD, seat, tile, piece))
    )


def _discard_among_flowers(state: HandState, piece: Piece) -> HandState:
    """A hand that keeps a flower waits for nothing, and nobody can claim a discarded one."""
    seat, tile = state.turn, state.wall.faces[piece]
    holding = holding_without(state.holdings[seat], ALONE[piece], state.wall)
    holdings = with_seat(state.holdings, seat, holding._replace(river=holding.river + ALONE[piece]))
    if tile < FIRST_FLOWER:
        return _open_claims(state, holdings, Event(DISCARD, seat, tile, piece))
    event = Event(Act.FLOWER_DISCARD, seat, tile, piece)
    return _draw(
        following(state, event, TURN, state.piles, holdings, NO_CALLS), (seat + 1) % 4, DRAW
    )


def _open_claims(before: HandState, holdings: tuple[Holding, ...], shown: Event) -> HandState:
    """Offer a discard or an added kong's tile to the opponents."""
    state = following(before, shown, CLAIMS, before.piles, holdings, NO_CALLS)
    calls = claims(state)
    return _close_claims(state) if calls is NO_CALLS else _asking(state, calls, ())


def claims(state: HandState) -> Calls:
    """What each seat may answer. The last discard and an added kong can only be won on."""
    act, shower, tile, _ = state.history[-1]
    next_seat = (shower + 1) % 4
    may_meld = act is DISCARD and len(state.piles[next_seat % len(state.piles)]) > 0
    always_ask = state.rules.always_ask
    calls = NO_CALLS
    for seat in _OPPONENTS[shower]:
        holding = state.holdings[seat]
        moves = melds_with(holding.counts, tile, seat == next_seat) if may_meld else ()
        if holding.waits & (1 << tile) and _can_win(state, seat):
            moves = (WIN, *moves)
        if moves or always_ask:
            calls = (*calls[:seat], (*moves, PASS), *calls[seat + 1 :])
    return calls


def _answer(state: HandState, seat: int, move: Move) -> HandState:
    """Each seat answers once, and nothing shows until the last has."""
    calls = (*state.calls[:seat], (), *state.calls[seat + 1 :])
    state = _asking(state, calls, tuple(sorted((*state.answers, (seat, move)))))
    return state if any(calls) else _close_claims(state)


def _asking(state: HandState, calls: Calls, answers: tuple[tuple[int, Move], ...]) -> HandState:
    """``state._replace(calls=calls, answers=answers)``, in a third of the time."""
    rules, prevalent, wall, piles, holdings, history, phase, turn, _, _, outcome = state
    fields = rules, prevalent, wall, piles, holdings, history, phase, turn, calls, answers, outcome
    return make(HandState, fields)


def _close_claims(state: HandState) -> HandState:
    """3.7.1-3.7.2: a win beats a pung or kong, which beats a chow; the nearest winner wins."""
    turn = state.turn
    if state.answers:
        seat, move = _prevailing(state.answers, turn)
        if move != PASS:
            return _win(state, seat) if move == WIN else _meld(state, seat, move)
    if state.history[-1].act is DISCARD:
        return _draw(state, (turn + 1) % 4, DRAW)
    return _add_to_pung(state)


def _prevailing(answers: tuple[tuple[int, Move], ...], turn: int) -> tuple[int, Move]:
    if len(answers) == 1:
        return answers[0]
    return max(answers, key=lambda answer: (_PRIORITY[answer[1].act], (turn - answer[0]) % 4))


def _meld(state: HandState, seat: int, move: Move) -> HandState:
    """Lay down a claimed meld or a concealed kong. A kong is replaced; after others, discard."""
    pieces = bytes(pieces_for(state, seat, move))
    holdings = state.holdings
    if move.act is Act.CONCEALED_KONG:
        laid = LaidMeld(pieces)
        event = Event(move.act, seat, HIDDEN, pieces[0])
    else:
        laid = LaidMeld(pieces, state.history[-1].piece, state.turn)
        event = Event(move.act, seat, move.tile, pieces[0])
        holdings = give_up_tile(state)
    holding = holding_without(holdings[seat], pieces, state.wall)._replace(
        melds=(*holdings[seat].melds, Meld(MELD_KINDS[move.act], move.tile)),
        laid=(*holdings[seat].laid, laid),
    )
    state = following(state, event, TURN, state.piles, with_seat(holdings, seat, holding), NO_CALLS)
    if len(pieces) == 4:
        return _draw(state, seat, Act.KONG_REPLACEMENT)
    return with_flower_moves(state) if state.rules.keep_flowers else state


def _add_to_pung(state: HandState) -> HandState:
    """Nobody robbed the kong: only now does its fourth tile leave the hand."""
    _, seat, tile, piece = state.history[-1]
    holdings = give_up_tile(state)
    melds, laid = list(holdings[seat].melds), list(holdings[seat].laid)
    place = melds.index(Meld(MeldKind.PUNG, tile))
    melds[place] = Meld(MeldKind.KONG, tile)
    laid[place] = laid[place]._replace(pieces=laid[place].pieces + ALONE[piece])
    holding = holdings[seat]._replace(melds=tuple(melds), laid=tuple(laid))
    state = state._replace(holdings=with_seat(holdings, seat, holding))
    return _draw(state, seat, Act.KONG_REPLACEMENT)


def _can_win(state: HandState, seat: int) -> bool:
    return state.view(seat).points() >= MINIMUM


def _win(state: HandState, seat: int) -> HandState:
    """A robbed kong stays a pung, and its owner pays as the discarder."""
    view = state.view(seat)
    piece, tile = state.history[-1].piece, view.winning_tile()
    tiles, discarder = view.concealed, None
    if seat != state.turn:
        tiles, discarder = (*tiles, tile), Wind(state.turn)
        holding = state.holdings[seat]
        holding = holding._replace(
            pieces=holding.pieces + ALONE[piece], counts=holding.counts + ONE[tile]
        )
        state = state._replace(holdings=with_seat(give_up_tile(state), seat, holding))
    evaluation = score(Hand(tiles, view.own_melds, view.context()), state.rules.profile)
    return _end(state, Event(Act.WIN, seat, tile, piece), Outcome(evaluation, discarder))


def _end(state: HandState, event: Event, outcome: Outcome) -> HandState:
    ended = following(state, event, ENDED, state.piles, state.holdings, NO_CALLS)
    return ended._replace(outcome=outcome)
