"""A game as a server or a log tells it. An event that cannot happen is refused.

The pack's `after` trusts its events, and `legal_moves` needs to see the hand. So the checks here
are those that hold with the hand hidden, and under any server's rules.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import add
from typing import Final

from mahjong_core.shanten import riichi_shanten
from mahjong_core.tiles import Tile
from mjai_bot.errors import MjaiError
from mjai_bot.protocol import type_of
from riichi_rulepack.faces import HIDDEN, KIND, NAMES, Face
from riichi_rulepack.mjai import EndGame, EndHand, Happening, Message, StartHand
from riichi_rulepack.moves import CALLS, KANS, NOBODY, Act, Event, Meld
from riichi_rulepack.play import Round, after, begin
from riichi_rulepack.play.round import MOST_KANS, STARTING_SCORE, from_hand, melds_after

_PAYING: Final = (Act.DEPOSIT, Act.WIN, Act.NO_WIN)


class Follower:
    """The scores, and the hand in play if there is one.

    Hands are followed as far as the events show them: one for a client, all four in a log.
    """

    def __init__(self) -> None:
        self.scores: tuple[int, ...] = (STARTING_SCORE,) * 4
        self.round: Round | None = None
        self._deposits = 0
        """Those on the table. Original Mjai does not say, so we keep count."""
        self._known: Counter[Tile] = Counter()

    def follow(self, message: Message) -> Event | None:
        """Follow one message between start_game and the next. Gives its event, if it has one."""
        if isinstance(message, EndHand | EndGame):
            self.round, self.scores = None, message.scores or self.scores
            return None
        if isinstance(message, StartHand):
            event, round_ = Event(Act.DEAL), self._dealt(message)
        elif self.round and isinstance(message, Happening):
            event = message.event()
            if event.as_drawn and self.round.last.act in (Act.CHI, Act.PON):
                # Mjai's converter marks a tile that was drawn a turn ago.
                event = event._replace(as_drawn=False)
            round_ = self._after(self.round, event, message)
        else:
            raise MjaiError(f"{type_of(message)} while no hand is in play")
        self.round, self.scores = round_, round_.scores
        self._deposits = 0 if event.act is Act.WIN else round_.deposits
        return event

    def _dealt(self, message: StartHand) -> Round:
        if self.round and not self.round.over:
            raise MjaiError("start_kyoku while a hand is in play")
        deal = message.deal(self.scores, self._deposits)
        self._known.clear()
        self._learn([deal.indicator, *(face for hand in deal.hands for face in hand)])
        return begin(deal)

    def _after(self, before: Round, event: Event, message: Message) -> Round:
        if before.over and not event.act is before.last.act is Act.WIN:
            raise MjaiError(f"{event.act} after the hand has ended")
        _CHECKS[event.act](before, event)
        self._learn(_newly_shown(before, event))
        round_ = after(before, event)
        if event.act in _PAYING and message.scores:
            return round_._replace(scores=message.scores)
        if event.act in _PAYING and message.deltas:
            return round_._replace(scores=tuple(map(add, before.scores, message.deltas)))
        return round_

    def _learn(self, faces: Iterable[Face]) -> None:
        for tile in (KIND[face] for face in faces if face != HIDDEN):
            self._known[tile] += 1
            if self._known[tile] > 4:
                raise MjaiError(f"a fifth {NAMES[tile]} appears")


def _newly_shown(round_: Round, event: Event) -> list[Face]:
    """The tiles that an event brings out of the wall, or out of the hidden part of a hand."""
    if event.act in (Act.DRAW, Act.DORA):
        return [event.face]
    if event.act is not Act.DISCARD and event.act not in CALLS | KANS:
        return []
    hand, shown = list(round_.players[event.seat].hand), []
    for face in (event.face,) if event.act is Act.DISCARD else from_hand(event):
        if face not in hand:
            _require(HIDDEN in hand, event, f"the hand holds no {NAMES[face]} for it")
            shown.append(face)
        hand.remove(face if face in hand else HIDDEN)
    return shown


def _check_draw(round_: Round, event: Event) -> None:
    last = round_.last
    due = {Act.DEAL: round_.dealer, Act.DISCARD: (last.seat + 1) % 4}.get(last.act)
    _require(event.seat == (last.seat if last.act in KANS else due), event, "out of turn")
    _require(round_.tiles_left > 0, event, "the wall is empty")


def _check_discard(round_: Round, event: Event) -> None:
    _require_turn(round_, event, Act.DRAW, Act.RIICHI, Act.CHI, Act.PON)
    locked = round_.players[event.seat].riichi and round_.last.act is not Act.RIICHI
    if event.as_drawn or locked:
        why = "riichi allows only the drawn tile" if locked else "that tile was not drawn"
        _require(round_.drawn in (event.face, HIDDEN), event, why)


def _check_riichi(round_: Round, event: Event) -> None:
    _require_turn(round_, event, Act.DRAW)
    player = round_.players[event.seat]
    _require(not player.riichi, event, "already in riichi")
    _require(player.closed, event, "the hand is open")
    if HIDDEN not in player.hand:
        _require(riichi_shanten(player.counts) <= 0, event, "the hand is not ready")


def _check_deposit(round_: Round, event: Event) -> None:
    player = round_.players[event.seat]
    declared = player.riichi_at == len(player.river) - 1 and not player.deposited
    _require(declared, event, "no riichi awaits acceptance")


def _check_dora(round_: Round, event: Event) -> None:
    _require(len(round_.indicators) <= round_.kans, event, "no kan is owed an indicator")


def _check_meld(round_: Round, event: Event) -> None:
    player, last = round_.players[event.seat], round_.last
    if event.act in CALLS:
        offered = last.act is Act.DISCARD and last.seat == event.target != event.seat
        _require(offered and last.face == event.face, event, "that tile is not on offer")
        _require(not player.riichi, event, "riichi allows no call")
    else:
        _require_turn(round_, event, Act.DRAW)
    _require(round_.tiles_left > 0, event, "the wall is empty")
    if event.act is Act.CHI:
        _require(event.seat == (event.target + 1) % 4, event, "not from the left player")
    shape = "a run" if event.act is Act.CHI else "alike"
    _require(Meld.of(event).well_formed, event, f"the tiles are not {shape}")
    _require(melds_after(player.melds, event) != player.melds, event, "there is no pon to add to")
    _require(event.act not in KANS or round_.kans < MOST_KANS, event, "four kans are already made")


def _check_win(round_: Round, event: Event) -> None:
    last = round_.last
    if last.act is Act.WIN:  # a second winner of the same tile
        fits = event.is_claim and last.is_claim
        fits = fits and event.target == last.target and event.seat != last.seat
    elif event.is_claim:
        fits = (
            last.act in (Act.DISCARD, Act.ADDED_KAN, Act.CLOSED_KAN) and last.seat == event.target
        )
    else:
        fits = last.act is Act.DRAW and last.seat == event.seat
    _require(fits, event, "there is no tile to win on")


_CHECKS: Final[dict[Act, Callable[[Round, Event], None]]] = {
    Act.DRAW: _check_draw,
    Act.DISCARD: _check_discard,
    Act.RIICHI: _check_riichi,
    Act.DEPOSIT: _check_deposit,
    Act.DORA: _check_dora,
    **dict.fromkeys(CALLS | KANS, _check_meld),
    Act.WIN: _check_win,
    Act.NO_WIN: lambda round_, event: None,  # servers differ in when they abort a hand
}


def _require_turn(round_: Round, event: Event, *after_acts: Act) -> None:
    last = round_.last
    _require(last.act in after_acts and last.seat == event.seat, event, "out of turn")


def _require(holds: bool, event: Event, otherwise: str) -> None:
    if not holds:
        who = "" if event.seat == NOBODY else f" by seat {event.seat}"
        raise MjaiError(f"{event.act}{who} is impossible: {otherwise}")
