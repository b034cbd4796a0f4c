"""One hand under Tenhou's rules, from the deal to its end.

    deal -> a draw -> TURN --discard, added kan--> CLAIMS --nobody claims--> a draw -> TURN
                      | |--riichi--> TURN             | |--chi, pon--> TURN, to discard
                      | `--closed kan--> a draw       | `--open kan--> a draw
                      `--win, nine terminals--> END <-`--ron, abortive draw, empty wall

`legal` says which moves there are, `round` what each does to the table, and `outcome` what is
paid. This module says what follows what. A seat with nothing to claim is not asked.
"""

from collections.abc import Iterable
from typing import Final

from mahjong_core.counts import ORPHAN_COUNTS, mask_of
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND
from mahjong_core.tuples import make
from riichi_rulepack.moves import CALLS, DISCARD, DRAW, KANS, NOBODY, SEATS, Act, Event
from riichi_rulepack.play.legal import claims, declarations, kans_are_shared
from riichi_rulepack.play.outcome import Ending, Outcome, Standing, Win
from riichi_rulepack.play.round import ALONE, DRAWS, Deal, Round, Rules, after, begin, opponents
from riichi_rulepack.play.state import NO_OPTIONS, HandState, Options, Setting
from riichi_rulepack.play.wall import DEALT, INDICATORS, LIVE, REPLACEMENTS, Piece, Place, Wall
from riichi_rulepack.play.winning import win_of

_ORPHANS: Final = mask_of(ORPHAN_COUNTS)


def deal(wall: Wall, rules: Rules, standing: Standing, *, always_ask: bool = False) -> HandState:
    """Deal thirteen tiles each, turn the first indicator over, and let the dealer draw."""
    setting = Setting(standing, wall, always_ask)
    round_ = begin(deal_of(setting), rules)
    return _draw(HandState(setting, round_, dealt_pieces(setting), ()), standing.dealer)


def dealt_pieces(setting: Setting) -> tuple[bytes, ...]:
    dealer = setting.standing.dealer
    return tuple(setting.wall.pieces_at(DEALT[(seat - dealer) % 4]) for seat in SEATS)


def deal_of(setting: Setting) -> Deal:
    standing, wall, _ = setting
    number, honba, deposits, scores = standing
    hands = [wall.faces_of(pieces) for pieces in dealt_pieces(setting)]
    indicator = wall.faces[wall.order[INDICATORS[0]]]
    return Deal(number, honba, deposits, standing.dealer, indicator, hands, scores)


def play(state: HandState, move: Event) -> HandState:
    """Play a move that is known to be legal."""
    if state.claiming:
        return _answer(state, move)
    if move.act is DISCARD:
        return discard(state, state.pieces_for(move)[0])
    if move.act is Act.RIICHI:
        return _happen(state, move)
    if move.act is Act.WIN:
        return _win(state, [move])
    if move.act is Act.NO_WIN:
        return _no_win(state, Ending.NINE_TERMINALS, ready=[move.seat])
    if move.act is Act.ADDED_KAN:
        return _offer(_lay(state, move))
    # Nothing robs a closed kan, and its indicator is turned over at once.
    return _replace(_turn_indicators(_lay(state, move)))


def time_out(state: HandState) -> HandState:
    """Close the decision: those yet to answer pass, or the newest tile that may go is discarded."""
    if state.claiming:
        return _close_claims(state)
    return discard(state, state.discardable(state.round.last.seat)[-1])


# A turn


def _draw(state: HandState, seat: int) -> HandState:
    round_ = state.round
    # Each kan's replacement has been taken off the tiles left, but not from the front.
    return _take(state, seat, LIVE[DRAWS - round_.tiles_left - round_.kans])


def _replace(state: HandState) -> HandState:
    """The player who has made a kan draws from the dead wall."""
    round_ = state.round
    return _take(state, round_.last.seat, REPLACEMENTS[round_.kans - 1])


def _take(state: HandState, seat: int, place: Place) -> HandState:
    setting, round_, pieces, history = state[:4]
    piece = setting.wall.order[place]
    draw = make(Event, (DRAW, seat, setting.wall.faces[piece], (), NOBODY, False))
    round_ = after(round_, draw)
    moves = declarations(round_)
    options = _with_options(NO_OPTIONS, seat, moves) if moves else NO_OPTIONS
    pieces = _with_pieces(pieces, seat, pieces[seat] + ALONE[piece])
    history += ((draw, ALONE[piece]),)
    return make(HandState, (setting, round_, pieces, history, options, (), None))


def discard(state: HandState, piece: Piece) -> HandState:
    """Discard one of `HandState.discardable`.

    An open or added kan's indicator is turned over now: too late for a win on the replacement,
    but in time for a win on this tile.
    """
    setting, round_, pieces, history = _turn_indicators(state)[:4]
    seat = round_.last.seat
    as_drawn = round_.drawn is not None and piece == pieces[seat][-1]
    event = make(Event, (DISCARD, seat, setting.wall.faces[piece], (), NOBODY, as_drawn))
    pieces = _with_pieces(pieces, seat, pieces[seat].replace(ALONE[piece], b""))
    history += ((event, ALONE[piece]),)
    round_ = after(round_, event)
    return _offer(make(HandState, (setting, round_, pieces, history, NO_OPTIONS, (), None)))


def _lay(state: HandState, move: Event) -> HandState:
    """Move a meld's pieces out of the hand."""
    taken = state.pieces_for(move)
    kept = state.pieces[move.seat].translate(None, taken)
    return _happen(state._replace(pieces=_with_pieces(state.pieces, move.seat, kept)), move, taken)


def _turn_indicators(state: HandState, *, held_back: int = 0) -> HandState:
    """Turn over an indicator for each kan that is still owed one."""
    while (shown := len(state.round.indicators)) <= state.round.kans - held_back:
        piece = state.wall.order[INDICATORS[shown]]
        state = _happen(state, Event(Act.DORA, face=state.wall.faces[piece]), ALONE[piece])
    return state


# Claims


def _offer(state: HandState) -> HandState:
    options = claim_options(state)
    if options is NO_OPTIONS:
        return _close_claims(state)
    return make(HandState, (*state[:4], options, (), None))


def claim_options(state: HandState) -> Options:
    """What each seat may answer about the tile on offer."""
    round_, options = state.round, NO_OPTIONS
    for seat in opponents(round_.last.seat):
        moves = claims(round_, seat)
        if moves or state.setting.always_ask:
            options = _with_options(options, seat, [*moves, Event(Act.PASS, seat)])
    return options


def _answer(state: HandState, move: Event) -> HandState:
    """Each seat answers once, and nothing shows until the last has."""
    options = _with_options(state.options, move.seat, ())
    answers = tuple(sorted((*state.answers, move), key=lambda answer: answer.seat))
    state = make(HandState, (*state[:4], options, answers, None))
    return state if any(options) else _close_claims(state)


def _close_claims(state: HandState) -> HandState:
    """A ron beats a pon or kan, which beats a chi. Two may win on one tile, but not three."""
    last, answers = state.round.last, state.answers
    if answers and (rons := [move for move in answers if move.act is Act.WIN]):
        if len(rons) == 3:
            return _no_win(state, Ending.TRIPLE_RON, ready=[ron.seat for ron in rons])
        return _win(state, sorted(rons, key=lambda ron: (ron.seat - last.seat) % 4))
    if last.act is not DISCARD:
        # The added kan stands. An earlier kan's indicator shows before this one's replacement.
        return _replace(_turn_indicators(state, held_back=1))

    player = state.round.players[last.seat]
    if player.riichi_at is not None and not player.deposited:
        state = _happen(state, Event(Act.DEPOSIT, last.seat))
    if answers and (calls := [move for move in answers if move.act in CALLS]):
        call = min(calls, key=lambda move: move.act is Act.CHI)
        return _replace(_lay(state, call)) if call.act in KANS else _lay(state, call)
    if ending := _abortive_draw(state.round):
        return _no_win(state, ending, ready=SEATS if ending is Ending.FOUR_RIICHI else ())
    if state.round.tiles_left == 0:
        return _exhaust(state)
    return _draw(state, (last.seat + 1) % 4)


# The end


def _abortive_draw(round_: Round) -> Ending | None:
    """The three that follow a discard on which nobody has won."""
    if round_.tiles_left == DRAWS - 4 and not any(player.melds for player in round_.players):
        first, *others = {discard.face for player in round_.players for discard in player.river}
        if not others and FIRST_WIND <= first < FIRST_DRAGON:
            return Ending.FOUR_WINDS
    if round_.deposits >= 4 and all(player.deposited for player in round_.players):
        return Ending.FOUR_RIICHI
    return Ending.FOUR_KANS if kans_are_shared(round_) else None


def _exhaust(state: HandState) -> HandState:
    """Nagashi mangan is a river of terminals and honors alone, of which none was called."""
    players = state.round.players
    fed = {meld.giver for player in players for meld in player.melds}
    nagashi = [s for s in SEATS if players[s].discarded & ~_ORPHANS == 0 and s not in fed]
    ending = Ending.NAGASHI_MANGAN if nagashi else Ending.EXHAUSTED
    return _no_win(state, ending, [seat for seat in SEATS if players[seat].waits], nagashi)


def _no_win(
    state: HandState, ending: Ending, ready: Iterable[int], nagashi: Iterable[int] = ()
) -> HandState:
    seat = state.round.last.seat if ending is Ending.NINE_TERMINALS else NOBODY
    ended = _happen(state, Event(Act.NO_WIN, seat))
    return _end(ended, ending, ready=tuple(ready), nagashi=tuple(nagashi))


def _win(state: HandState, moves: list[Event]) -> HandState:
    wins = tuple(win_of(state, move) for move in moves)
    piece = state.pieces_for(moves[0])
    for move in moves:
        state = _happen(state, move, piece)
    return _end(state, Ending.WIN, wins)


def _end(
    state: HandState,
    ending: Ending,
    wins: tuple[Win, ...] = (),
    ready: tuple[int, ...] = (),
    nagashi: tuple[int, ...] = (),
) -> HandState:
    deposited = tuple(seat for seat in SEATS if state.round.players[seat].deposited)
    outcome = Outcome(state.setting.standing, ending, deposited, wins, ready, nagashi)
    return state._replace(outcome=outcome)


def _happen(state: HandState, event: Event, pieces: bytes = b"") -> HandState:
    """The state after an event, with nothing asked and nothing answered."""
    history = (*state.history, (event, pieces))
    return HandState(state.setting, after(state.round, event), state.pieces, history)


def _with_options(options: Options, seat: int, moves: Iterable[Event]) -> Options:
    return (*options[:seat], tuple(moves), *options[seat + 1 :])


def _with_pieces(pieces: tuple[bytes, ...], seat: int, held: bytes) -> tuple[bytes, ...]:
    return (*pieces[:seat], held, *pieces[seat + 1 :])
