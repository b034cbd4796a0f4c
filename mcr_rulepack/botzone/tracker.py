"""Following a duplicate hand from one bot's requests."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from mahjong_core.melds import Meld
from mahjong_core.tiles import CODES, FIRST_WIND, Tile
from mcr_rulepack.botzone.log import DEALT, TILES
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote
from mcr_rulepack.play import HIDDEN, Act, Event, Move, SeatView
from mcr_rulepack.play.moves import CLAIMABLE, DRAWS
from mcr_rulepack.play.seat_view import MELD_KINDS
from mcr_rulepack.play.wall import BLOCK
from mcr_rulepack.scoring import BOTZONE

_NUMBERS: Final = {"0": 0, "1": 1, "2": 2, "3": 3}
_KONGS: Final = (Act.KONG, Act.CONCEALED_KONG, Act.ADDED_KONG)
_NOT_DUPLICATE: Final = "only the duplicate hand is played, and this game has flowers"
# Before the first draw, things stand as if North had discarded.
_START: Final = Event(Act.OPENING, 3)


class ProtocolError(McrError):
    """Input that Botzone's judge would not send."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_request", message)
        self.args = (message,)


class Tracker:
    """What one seat knows. A request ``0 p q`` begins a new hand."""

    def __init__(self) -> None:
        self._begin(HIDDEN, 0)

    def _begin(self, seat: int, prevalent: int) -> None:
        self._seat, self._prevalent = seat, prevalent
        self._concealed: list[Tile] = []
        self._piles = [BLOCK - DEALT] * 4
        self._history: list[Event] = []
        self._seen: Counter[Tile] = Counter()

    @property
    def deciding(self) -> bool:
        """Whether the last request brought a tile: one drawn, or another's that may be claimed."""
        act, seat, _, _ = self._last
        return bool(self._history) and act in (DRAWS if seat == self._seat else CLAIMABLE)

    def view(self, claim: Move | None = None) -> SeatView:
        """The table now; or as it would be after a chow or pung, with a discard to make."""
        concealed, history = self._concealed.copy(), self._history.copy()
        if claim:
            for tile in self._from_hand(claim.act, claim.tile):
                concealed.remove(tile)
            history.append(Event(claim.act, self._seat, claim.tile))
        return SeatView.of(BOTZONE, self._seat, self._prevalent, concealed, self._piles, history)

    def follow(self, request: str, previous_reply: str = "") -> None:
        """Take in the next request. After a ``ProtocolError`` the hand cannot go on.

        The reply to the request before only tells which of two possible kongs was declared.
        """
        try:
            self._follow(request.upper().split(), previous_reply.upper().split())
        except ProtocolError as error:
            raise ProtocolError(f"request {quote(request)}: {error}") from None

    def _follow(self, words: list[str], reply: list[str]) -> None:
        match words:
            case ["0", seat, prevalent]:
                self._begin(_number(seat), _number(prevalent))
            case ["1", *rest]:
                self._deal(rest)
            case ["2" | "3", *_] if not self._concealed:
                raise ProtocolError("the requests for the seat (0) and the deal (1) come first")
            case ["2", tile]:
                self._draw(self._seat, _tile(tile))
            case ["3", seat, "DRAW"] if _number(seat) != self._seat:
                self._draw(_number(seat), HIDDEN)
            case ["3", seat, "PLAY", tile]:
                self._require_turn(_number(seat))
                self._discard(_number(seat), _tile(tile))
            case ["3", seat, "PENG", tile]:
                self._claim(Act.PUNG, _number(seat), self._last.tile)
                self._discard(_number(seat), _tile(tile))
            case ["3", seat, "CHI", middle, tile]:
                self._chow(_number(seat), _tile(middle))
                self._discard(_number(seat), _tile(tile))
            case ["3", seat, "GANG"] if self._last.act is Act.DISCARD:
                self._claim(Act.KONG, _number(seat), self._last.tile)
            case ["3", seat, "GANG"]:
                self._concealed_kong(_number(seat), TILES.get(reply[-1] if reply else "", HIDDEN))
            case ["3", seat, "BUGANG", tile]:
                self._added_kong(_number(seat), _tile(tile))
            case ["3", _, "BUHUA", *_]:
                raise ProtocolError(_NOT_DUPLICATE)
            case _:
                raise ProtocolError("not a request of Botzone's mahjong")

    @property
    def _last(self) -> Event:
        return self._history[-1] if self._history else _START

    def _deal(self, words: list[str]) -> None:
        if self._seat == HIDDEN or self._concealed:
            raise ProtocolError("the deal comes once, after the request for the seat (0)")
        if len(words) >= 4 + DEALT and any(word.isdigit() and word != "0" for word in words[:4]):
            raise ProtocolError(_NOT_DUPLICATE)
        if words[:4] != ["0"] * 4 or len(words) != 4 + DEALT:
            raise ProtocolError(f"a deal has four counts of flowers, then {DEALT} tiles")
        self._concealed = list(map(_tile, words[4:]))
        self._see(self._concealed)

    def _draw(self, seat: int, tile: Tile) -> None:
        last = self._last
        replacing = last.act in _KONGS
        due = last.seat if replacing else (last.seat + 1) % 4
        if seat != due or not (replacing or last.act is Act.DISCARD or last is _START):
            raise ProtocolError(f"it is not player {seat}'s turn to draw")
        if not self._piles[seat]:
            raise ProtocolError(f"player {seat}'s wall is empty")
        self._piles[seat] -= 1
        if seat == self._seat:
            if last.act is Act.ADDED_KONG:
                self._concealed.remove(last.tile)  # only now that nobody has robbed it
            self._see([tile])
            self._concealed.append(tile)
        self._history.append(Event(Act.KONG_REPLACEMENT if replacing else Act.DRAW, seat, tile))

    def _discard(self, seat: int, tile: Tile) -> None:
        self._lay(Event(Act.DISCARD, seat, tile), [tile])

    def _chow(self, seat: int, middle: Tile) -> None:
        if middle >= FIRST_WIND or middle % 9 in (0, 8) or abs(middle - self._last.tile) > 1:
            raise ProtocolError(f"no chow around {CODES[middle]} has the last discard")
        if seat != (self._last.seat + 1) % 4:
            raise ProtocolError("only the next player may chow")
        self._claim(Act.CHOW, seat, middle - 1)

    def _claim(self, act: Act, seat: int, tile: Tile) -> None:
        if self._last.act is not Act.DISCARD or self._last.seat == seat:
            raise ProtocolError(f"player {seat} has no discard to claim")
        self._lay(Event(act, seat, tile), self._from_hand(act, tile))

    def _concealed_kong(self, seat: int, named: Tile) -> None:
        self._require_turn(seat)
        if seat != self._seat:
            self._lay(Event(Act.CONCEALED_KONG, seat), [])
            return
        fours = [tile for tile, count in Counter(self._concealed).items() if count == 4]
        if not fours:
            raise ProtocolError(f"player {seat} does not hold four of a kind")
        tile = named if named in fours else fours[0]
        self._lay(Event(Act.CONCEALED_KONG, seat, tile), [tile] * 4)

    def _added_kong(self, seat: int, tile: Tile) -> None:
        self._require_turn(seat)
        if Event(Act.PUNG, seat, tile) not in self._history:
            raise ProtocolError(f"player {seat} has no pung of {CODES[tile]}")
        if seat == self._seat:
            self._require_held(tile)
        else:
            self._see([tile])
        self._history.append(Event(Act.ADDED_KONG, seat, tile))

    def _from_hand(self, act: Act, tile: Tile) -> list[Tile]:
        """The tiles that a claim adds to the discard."""
        tiles = list(Meld(MELD_KINDS[act], tile).tiles)
        tiles.remove(self._last.tile)
        return tiles

    def _lay(self, event: Event, tiles: list[Tile]) -> None:
        """Tiles leave a hand: this seat's, or another's to be seen for the first time."""
        if event.act in MELD_KINDS:
            melds = [e for e in self._history if e.seat == event.seat and e.act in MELD_KINDS]
            if len(melds) == 4:
                raise ProtocolError(f"player {event.seat} has four melds already")
        if event.seat == self._seat:
            for tile in tiles:
                self._require_held(tile)
                del self._concealed[~self._concealed[::-1].index(tile)]  # the newest copy
        else:
            self._see(tiles)
        self._history.append(event)

    def _see(self, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            self._seen[tile] += 1
            if self._seen[tile] > 4:
                raise ProtocolError(f"that is a fifth {CODES[tile]}")

    def _require_turn(self, seat: int) -> None:
        if self._last.seat != seat or self._last.act not in (Act.DRAW, Act.KONG_REPLACEMENT):
            raise ProtocolError(f"player {seat} has not just drawn")

    def _require_held(self, tile: Tile) -> None:
        if tile not in self._concealed:
            raise ProtocolError(f"player {self._seat} has no {CODES[tile]} for that")


def _number(word: str) -> int:
    if word not in _NUMBERS:
        raise ProtocolError(f"a player or wind is 0 to 3, not {quote(word)}")
    return _NUMBERS[word]


def _tile(word: str) -> Tile:
    if word not in TILES:
        flower = word[0] == "H" and word[1:].isdigit()
        raise ProtocolError(_NOT_DUPLICATE if flower else f"{quote(word)} is not a tile")
    return TILES[word]
