"""Tenhou's own log: XML with an element for each thing that happens.

A tile is a number from 0 to 135, four to a kind. The first copy of each five is the red one.
"""

import re
from collections.abc import Iterator
from enum import IntFlag
from typing import Final, TextIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from mahjong_spi import RecordError
from riichi_rulepack.faces import FIVES, TENHOU_ORDER, Face, red_five
from riichi_rulepack.mjai import MAX_COUNTERS, MAX_POINTS
from riichi_rulepack.moves import DISCARD, DRAW, SEATS
from riichi_rulepack.play import Act, Ending, Event
from riichi_rulepack.play.wall import SIZE
from riichi_rulepack.records.log import GameLog, HandLog, refusal, three_players, whole

_DRAW_OR_DISCARD: Final = re.compile(r"([T-WD-G])([0-9]{1,3})", re.IGNORECASE | re.ASCII)
_HUNDREDS: Final = range(-MAX_POINTS // 100, MAX_POINTS // 100 + 1)
_ENDINGS: Final = {
    None: Ending.EXHAUSTED,
    "nm": Ending.NAGASHI_MANGAN,
    "yao9": Ending.NINE_TERMINALS,
    "kaze4": Ending.FOUR_WINDS,
    "reach4": Ending.FOUR_RIICHI,
    "kan4": Ending.FOUR_KANS,
    "ron3": Ending.TRIPLE_RON,
}


class _Lobby(IntFlag):
    """The bits of ``<GO type>`` that change the rules. The others give its room and its pace."""

    NO_RED_FIVES = 0x2
    NO_OPEN_TANYAO = 0x4
    HALF_GAME = 0x8
    THREE_PLAYERS = 0x10
    CHIPS = 0x200
    PARLOUR = 0x400


def read_mjlog(text: TextIO) -> Iterator[GameLog]:
    try:
        root = fromstring(whole(text).strip(), forbid_dtd=True)
    except DefusedXmlException:
        raise RecordError("the XML has a DTD or entities, which no mjlog has") from None
    except (ParseError, UnicodeError) as error:
        raise refusal("the mjlog is not well-formed XML", error) from None
    reader = _Reader()
    for number, element in enumerate(root, 1):
        try:
            reader.read(element)
        except RecordError:
            raise
        except ValueError as error:
            raise refusal(f"element {number}, <{element.tag[:20]}>", error) from None
    if not reader.game.finished:
        reader.game.remarks.append("the log stops without final standings")
    yield reader.game


class _Reader:
    def __init__(self) -> None:
        self.game = GameLog("Tenhou mjlog")
        self._drawn: int | None = None
        self._house_rules = False

    @property
    def _hand(self) -> HandLog:
        if not self.game.hands:
            raise ValueError("it comes before the first <INIT>")
        return self.game.hands[-1]

    def read(self, element: Element) -> None:
        """A disconnection, <BYE>, changes no rule: the log still has every move of that seat."""
        tag = element.tag
        if found := _DRAW_OR_DISCARD.fullmatch(tag):
            self._draw_or_discard(found[1].upper(), int(found[2]))
        elif tag == "GO":
            self._lobby(element)
        elif tag == "UN" and not self.game.players:  # a later one tells of a reconnection
            self.game.players = [unquote(element.get(f"n{seat}", "")) for seat in SEATS]
        elif tag == "INIT":
            self._deal(element)
        elif tag == "N":
            self._drawn = None
            self._hand.add(
                self._meld(_seat(element, "who"), *_numbers(element, "m", range(1 << 16)))
            )
        elif tag == "REACH" and element.get("step") == "1":
            self._hand.add(Event(Act.RIICHI, _seat(element, "who")))
        elif tag == "DORA":
            self._hand.indicators += self._faces(element, "hai", 1)
        elif tag in ("AGARI", "RYUUKYOKU"):
            self._end(element)

    def _lobby(self, element: Element) -> None:
        lobby, game = _Lobby(*_numbers(element, "type", range(1 << 16))), self.game
        if _Lobby.THREE_PLAYERS in lobby:
            raise three_players()
        game.rounds = 8 if _Lobby.HALF_GAME in lobby else 4
        game.red_fives = _Lobby.NO_RED_FIVES not in lobby
        game.open_tanyao = _Lobby.NO_OPEN_TANYAO not in lobby
        self._house_rules = bool(lobby & (_Lobby.CHIPS | _Lobby.PARLOUR) or element.get("rule"))
        if self._house_rules:
            game.remarks.append("the lobby has house rules, so its final points are not checked")

    def _deal(self, element: Element) -> None:
        if element.get("hai3") == "":
            raise three_players()
        number, honba, deposits, _, _, indicator = _numbers(element, "seed", range(MAX_COUNTERS), 6)
        if number >= 16:
            raise ValueError(f"there is no round {number}")
        scores = tuple(100 * score for score in _numbers(element, "ten", _HUNDREDS, 4))
        hands = [self._faces(element, f"hai{seat}", 13) for seat in SEATS]
        dealer, indicators = _seat(element, "oya"), [self._face(indicator)]
        self.game.add(HandLog(number, honba, deposits, scores, dealer, hands, indicators))
        self.game.finished = False

    def _draw_or_discard(self, letter: str, tile: int) -> None:
        if letter in "TUVW":
            self._hand.add(Event(DRAW, "TUVW".index(letter), self._face(tile)))
            self._drawn = tile
        else:
            seat = "DEFG".index(letter)
            self._hand.add(Event(DISCARD, seat, self._face(tile), as_drawn=tile == self._drawn))

    def _meld(self, seat: int, code: int) -> Event:
        """The two lowest bits count seats to the giver, and the next three tell the kind."""
        giver = (seat + code) % 4
        if code & 0x4:
            run, called = divmod(code >> 10, 3)
            suit, rank = divmod(run, 7)
            copies = [(code >> shift) & 3 for shift in (3, 5, 7)]
            act, tiles = Act.CHI, [4 * (9 * suit + rank + n) + copies[n] for n in range(3)]
        elif code & 0x18:
            kind, called = divmod(code >> 9, 3)
            fourth = 4 * kind + ((code >> 5) & 3)
            act, tiles = Act.PON, [tile for tile in range(4 * kind, 4 * kind + 4) if tile != fourth]
            if code & 0x10:
                return Event(Act.ADDED_KAN, seat, self._face(fourth), self._sorted(tiles))
        elif code & 0x20:
            raise three_players()  # a North is set aside
        else:
            kind, called = divmod(code >> 8, 4)
            act, tiles = Act.OPEN_KAN, [*range(4 * kind, 4 * kind + 4)]
            if giver == seat:
                return Event(Act.CLOSED_KAN, seat, consumed=self._sorted(tiles))
        return Event(act, seat, self._face(tiles.pop(called)), self._sorted(tiles), giver)

    def _end(self, element: Element) -> None:
        hand = self._hand
        settled = [100 * number for number in _numbers(element, "sc", _HUNDREDS, 8)]
        before, changes = settled[::2], settled[1::2]
        if hand.scores and hand.payments is None:
            # Riichi deposits show in the scores from which the hand's first result starts.
            hand.pay([now - dealt for now, dealt in zip(before, hand.scores, strict=True)])
        hand.pay(changes)
        hand.scores_after = tuple(a + b for a, b in zip(before, changes, strict=True))

        if element.tag == "AGARI":
            (face,) = self._faces(element, "machi", 1)
            hand.add(Event(Act.WIN, _seat(element, "who"), face, target=_seat(element, "fromWho")))
            hand.ending = Ending.WIN
            if element.get("doraHaiUra"):
                hand.ura_indicators = self._faces(element, "doraHaiUra", None)
        elif element.get("type") in _ENDINGS:
            hand.add(Event(Act.NO_WIN))
            hand.ending = _ENDINGS[element.get("type")]
        else:
            raise ValueError(f"{element.get('type')!r} is not a kind of draw")
        if standings := element.get("owari"):
            self._finish(standings.split(",")[:8])

    def _finish(self, standings: list[str]) -> None:
        """Each seat's score and final points. Lobbies with chips go on to list those."""
        if len(standings) < 8:
            raise ValueError("owari must hold eight numbers")
        self.game.finished = True
        self.game.final_scores = tuple(100 * int(score) for score in standings[::2])
        if not self._house_rules:
            self.game.final_points = tuple(float(points) for points in standings[1::2])

    def _face(self, tile: int) -> Face:
        if tile >= SIZE:
            raise ValueError(f"there is no tile {tile}")
        kind = TENHOU_ORDER[tile // 4]
        is_red = kind in FIVES and tile % 4 == 0 and self.game.red_fives is not False
        return red_five(kind) if is_red else kind

    def _faces(self, element: Element, name: str, count: int | None) -> list[Face]:
        return [self._face(tile) for tile in _numbers(element, name, range(SIZE), count)]

    def _sorted(self, tiles: list[int]) -> tuple[Face, ...]:
        return tuple(sorted(map(self._face, tiles)))


def _seat(element: Element, name: str) -> int:
    return _numbers(element, name, SEATS)[0]


def _numbers(element: Element, name: str, allowed: range, count: int | None = 1) -> list[int]:
    text = element.get(name)
    if text is None:
        raise ValueError(f"it lacks {name}")
    if re.fullmatch(r" *-?[0-9]{1,9} *(, *-?[0-9]{1,9} *)*", text):
        numbers = [int(number) for number in text.split(",")]
        if count in (None, len(numbers)) and all(number in allowed for number in numbers):
            return numbers
    wanted = "a whole number" if count == 1 else f"{count or 'some'} whole numbers"
    raise ValueError(f"{name} must be {wanted} from {allowed[0]} to {allowed[-1]}, not {text!r}")
