"""A whole hand that agrees with one seat's view, for bots that search.

A view has no wall, so one is made for it. The hidden hands are dealt at random from the unseen
tiles. Then the history is undone, from its end: each tile that was shown goes back into its hand,
and each that was drawn goes back into the wall. The engine plays the history again on that wall,
so the result has passed every rule.
"""

import math
from dataclasses import dataclass

from mahjong_core.chance import Chance, SplitMix64
from mahjong_core.counts import unpack_counts
from mahjong_core.melds import Meld
from mahjong_core.tiles import FIRST_FLOWER, FLOWERS, KINDS, Tile
from mcr_rulepack.errors import StateError
from mcr_rulepack.play import HIDDEN, PASS, Act, Event, HandState, Rules, SeatView, Wall
from mcr_rulepack.play.moves import CLAIMABLE, DRAWS
from mcr_rulepack.play.replay import Played, replay
from mcr_rulepack.play.seat_view import MELD_KINDS
from mcr_rulepack.play.wall import DUPLICATE_SET, FULL_SET, Piece, inverse


@dataclass(eq=False, slots=True)
class _Copy:
    """One physical tile, whose piece may not be known yet."""

    tile: Tile
    piece: Piece = HIDDEN
    shown_at: float = math.inf
    """When it left its hand. The engine melds a tile's first copies, and names the very first."""


def determinize(view: SeatView, seed: int) -> HandState:
    """A state in which the seat sees just what ``view`` has, and all else is dealt by ``seed``.

    Opponents' hands are uniform over the unseen tiles: nothing is inferred from their play. If a
    tile is in play, no seat has answered yet. The game's scores are no part of a hand's state.
    """
    last = view.history[-1]
    if last.act in (Act.WIN, Act.EXHAUSTED):
        raise StateError("hand_over", "the hand is over, so there is nothing left to search")
    if any(event.act is Act.FLOWER_OFFER for event in view.history):
        raise StateError("bad_history", "a hand in which flowers may be kept cannot be dealt anew")
    try:
        wall, moves = _Rewinding(view, SplitMix64(int(seed))).wall_and_moves()
        window = () if last.act in CLAIMABLE else None
        state = replay(wall, Rules(view.profile), view.prevalent, moves, window)
    except (LookupError, ValueError) as error:
        cause = "the view's history does not lead to its tiles, as that of a typed hand does not"
        raise StateError("bad_history", cause) from error
    if last.act in CLAIMABLE and last.seat != view.seat and not state.calls[view.seat]:
        # A view always offers a pass, so the state must take one.
        calls = [(PASS,) if seat == view.seat else each for seat, each in enumerate(state.calls)]
        state = state._replace(calls=tuple(calls))
    return state


class _Rewinding:
    def __init__(self, view: SeatView, chance: Chance) -> None:
        self._view, self._chance = view, chance
        self._unseen = chance.shuffled(unpack_counts(view.unseen()))
        self._history = [self._with_face(event) for event in view.history]
        self._hands = [self._hand_now(seat) for seat in range(4)]
        """In the order acquired. A tile that is put back goes first: its place is not known."""
        self._draws: list[tuple[Event, _Copy]] = []
        self._moves: list[tuple[Event, _Copy]] = []

    def wall_and_moves(self) -> tuple[Wall, list[Played]]:
        for index in reversed(range(len(self._history))):
            self._undo(index)
        wall = self._wall()
        return wall, [  # of a meld's piece, only the face matters
            Played(act, seat, copy.piece if act is Act.DISCARD else wall.faces.index(tile))
            for (act, seat, tile, _), copy in reversed(self._moves)
        ]

    def _with_face(self, event: Event) -> Event:
        """Another seat's concealed kong is of a tile of which no copy has been seen."""
        if event.act is not Act.CONCEALED_KONG or event.tile != HIDDEN:
            return event
        whole = [tile for tile in range(KINDS) if self._unseen.count(tile) == 4]
        kong = self._chance.shuffled(whole)[0]
        self._unseen = [tile for tile in self._unseen if tile != kong]
        return event._replace(tile=kong)

    def _hand_now(self, seat: int) -> list[_Copy]:
        view, last = self._view, self._history[-1]
        if seat == view.seat:
            return [_Copy(tile) for tile in view.concealed]
        in_turn = last.seat == seat and last.act not in CLAIMABLE
        size = 13 - 3 * len(view.melds[seat]) + in_turn
        return [_Copy(self._unseen.pop()) for _ in range(size)]

    def _undo(self, index: int) -> None:
        event = act, seat, tile, piece = self._history[index]
        hand = self._hands[seat]
        if act in DRAWS:
            drawn = self._take(hand, event)
            if act is Act.OPENING:  # it names East's last tile, and draws none
                hand.append(drawn)
            else:
                self._draws.append((event, drawn))
            return
        shown = [_Copy(tile, piece, index)]
        if act is not Act.FLOWER:
            self._moves.append((event, shown[0]))
        if act in MELD_KINDS:
            others = Meld(MELD_KINDS[act], tile).tiles[1:]
            shown += [_Copy(each, HIDDEN, index + 0.5) for each in others]
            if act is not Act.CONCEALED_KONG:  # the claimed tile goes back with its discard
                claimed = self._history[index - 1].tile
                shown.remove(next(copy for copy in shown if copy.tile == claimed))
        elif act is Act.ADDED_KONG and seat == self._view.seat and event is self._history[-1]:
            # Until the kong stands, its fourth tile is still in the hand.
            hand[self._view.concealed.index(tile)].piece = shown.pop().piece
        hand[:0] = shown

    def _take(self, hand: list[_Copy], draw: Event) -> _Copy:
        """The copy that was drawn: the one with its piece, or else any that may have been it."""
        unnamed = [copy for copy in hand if copy.piece == HIDDEN]
        if named := [copy for copy in hand if copy.piece == draw.piece != HIDDEN]:
            drawn = named[0]
        elif draw.tile == HIDDEN:
            drawn = unnamed[self._chance.shuffled(range(len(unnamed)))[0]]
        else:  # what is still held must have come in its order, so only the last of it will do
            like = [copy for copy in unnamed if copy.tile == draw.tile]
            drawn = like[-1] if like[-1] is hand[-1] else like[0]
        hand.remove(drawn)
        drawn.piece = draw.piece
        return drawn

    def _wall(self) -> Wall:
        """Put every copy where the engine will deal or draw it."""
        duplicate = len(self._view.piles) > 1
        blank = Wall.of(DUPLICATE_SET if duplicate else FULL_SET)
        places, dealt_piles = blank.dealt()
        piles = list(dealt_piles)
        copies: dict[int, _Copy] = {}
        for dealt, hand in zip(places, self._hands, strict=True):
            copies.update(zip(dealt, hand, strict=True))
        for event, copy in reversed(self._draws):
            which = event.seat % len(piles)
            pile = piles[which]
            front = event.act is Act.DRAW
            place, piles[which] = (pile[0], pile[1:]) if front else blank.replacement(pile)
            copies[place] = copy
        flowers = {*range(FIRST_FLOWER, FIRST_FLOWER + FLOWERS * (not duplicate))}
        flowers -= {copy.tile for copy in copies.values()}
        rest = self._chance.shuffled([*self._unseen, *sorted(flowers)])
        copies.update(zip(b"".join(piles), map(_Copy, rest), strict=True))

        ordered = [copies[place] for place in blank.order]
        spare = sorted({*blank.order} - {copy.piece for copy in ordered})
        for copy in ordered:
            if copy.piece == HIDDEN:
                copy.piece = spare.pop()
        ranked = sorted(ordered, key=lambda copy: (copy.tile, copy.shown_at))
        identities = inverse([copy.piece for copy in ranked])
        return Wall(identities, bytes(copy.piece for copy in ordered), blank.dice)
