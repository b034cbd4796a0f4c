"""The JSON of Tenhou's viewer, tenhou.net/6. A file holds any number of games.

A hand lists what each seat took and what it discarded, and `turns` puts those in order.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Any, Final, TextIO, TypeAlias

from msgspec import Meta, Struct

from mahjong_spi import RecordError
from mahjong_textio.json_files import convert, decode_json
from riichi_rulepack.faces import BY_NAME, HIDDEN, Face
from riichi_rulepack.mjai import Count, FourPoints, Seat
from riichi_rulepack.moves import DISCARD, DRAW, SEATS
from riichi_rulepack.play import Act, Ending, Event
from riichi_rulepack.play.round import DEPOSIT
from riichi_rulepack.records.log import GameLog, HandLog, json_values, refusal, three_players
from riichi_rulepack.records.turns import Turn, in_order_of_play

_FACES: Final[dict[int, Face]] = {
    **{10 * n + r: BY_NAME[f"{r}{suit}"] for n, suit in enumerate("mps", 1) for r in range(1, 10)},
    **{number: BY_NAME[honor] for number, honor in enumerate("ESWNPFC", 41)},
    **{number: BY_NAME[f"5{suit}r"] for number, suit in enumerate("mps", 51)},
}
_AS_DRAWN: Final = 60
_NO_DISCARD: Final = 0
"""What stands among the discards opposite an open kan."""
_MELD: Final = re.compile(r"((?:[0-9]{2}){0,3})([cpmak])([0-9]{2})((?:[0-9]{2}){0,3})")
_CALLS: Final = {"c": Act.CHI, "p": Act.PON, "m": Act.OPEN_KAN}
_ENDINGS: Final = {
    "和了": Ending.WIN,
    "流局": Ending.EXHAUSTED,
    "全員聴牌": Ending.EXHAUSTED,
    "全員不聴": Ending.EXHAUSTED,
    "流し満貫": Ending.NAGASHI_MANGAN,
    "九種九牌": Ending.NINE_TERMINALS,
    "四風連打": Ending.FOUR_WINDS,
    "四家立直": Ending.FOUR_RIICHI,
    "四槓散了": Ending.FOUR_KANS,
    "三家和了": Ending.TRIPLE_RON,
}
_UNFINISHED: Final = "不明"

_Row: TypeAlias = Annotated[list[int | str], Meta(max_length=50)]
_Tiles: TypeAlias = Annotated[list[int], Meta(max_length=13)]


class _Hand(Struct, array_like=True):
    standing: tuple[Annotated[int, Meta(ge=0, le=15)], Count, Count]
    scores: FourPoints
    indicators: Annotated[list[int], Meta(min_length=1, max_length=5)]
    ura_indicators: _Tiles


class _Rule(Struct, frozen=True):
    disp: str = ""
    """The lobby in a few signs, such as 鳳南喰赤: its room, length, open tanyao and red fives."""


class _Game(Struct):
    log: list[Annotated[list[Any], Meta(min_length=14, max_length=17)]]
    name: list[str] = []
    rule: _Rule = _Rule()
    ref: str = ""
    sc: list[float] = []
    """Each seat's final score and points, once the game has ended."""


def read_tenhou_json(text: TextIO) -> Iterator[GameLog]:
    for number, value in json_values(text):
        try:
            game = _game(decode_json(value, _Game))
        except RecordError:
            raise
        except ValueError as error:
            raise refusal(f"the game from line {number}", error) from None
        yield game


def _game(stored: _Game) -> GameLog:
    lobby = stored.rule.disp
    if lobby.startswith("三") or "3-Player" in lobby or len(stored.name) == 3:
        raise three_players()
    game = GameLog("tenhou.net/6 JSON", stored.name, stored.ref)
    if length := re.search("(東|East)|南|South", lobby):
        game.rounds = 4 if length[1] else 8
    if re.fullmatch("四?[般上特鳳][東南][喰赤速祝]*", lobby):
        game.open_tanyao = "喰" in lobby
    for number, hand in enumerate(stored.log, 1):
        try:
            game.add(_hand(hand))
        except RecordError:
            raise
        except ValueError as error:
            raise ValueError(f"hand {number}: {error}") from None
    if len(stored.sc) >= 8:
        game.finished = True
        game.final_scores = tuple(round(score) for score in stored.sc[:8:2])
        game.final_points = tuple(stored.sc[1:8:2])
    return game


def _hand(rows: list[Any]) -> HandLog:
    """Four rows for the table; then each seat's deal, takes and discards; then the result."""
    if len(rows) == 14 or rows[13] == []:
        raise three_players()
    table = convert(rows[:4], _Hand)
    hands = [_faces(tiles) for tiles in convert(rows[4:16:3], list[_Tiles])]
    if len(rows) < 17 or any(len(tiles) != 13 for tiles in hands):
        raise ValueError("it needs four deals of 13 tiles, each with its moves, and a result")
    takes, discards = (convert(rows[start:16:3], list[_Row]) for start in (5, 6))
    dealer = table.standing[0] % 4
    dora = _faces(table.indicators), _faces(table.ura_indicators)
    hand = HandLog(*table.standing, table.scores, dealer, hands, *dora)
    turns = [_turns(seat, takes[seat], discards[seat]) for seat in SEATS]
    hand.events = in_order_of_play(turns, dealer)
    _end(hand, convert(rows[16], list[Any]))
    return hand


def _turns(seat: int, takes: list[int | str], discards: list[int | str]) -> list[Turn]:
    if len(takes) - len(discards) not in (0, 1):
        raise ValueError(f"seat {seat} takes {len(takes)} tiles and discards {len(discards)}")
    turns = []
    for taken, given in zip(takes, chain(discards, [_NO_DISCARD]), strict=False):
        take = Event(DRAW, seat, _face(taken)) if isinstance(taken, int) else _meld(seat, taken)
        turns.append((take, *_moves(take, given)))
    return turns


def _moves(take: Event, given: int | str) -> Iterator[Event]:
    if isinstance(given, str) and re.fullmatch("r[0-9]{2}", given):
        yield Event(Act.RIICHI, take.seat)
        given = int(given[1:])
    if isinstance(given, str):
        yield _meld(take.seat, given)
    elif given == _AS_DRAWN:
        yield Event(DISCARD, take.seat, take.face, as_drawn=True)
    elif given != _NO_DISCARD:
        yield Event(DISCARD, take.seat, _face(given))


def _meld(seat: int, text: str) -> Event:
    """A letter stands before the called or added tile: first for the left player's, and so on."""
    found = _MELD.fullmatch(text)
    if not found:
        if text.startswith("f"):
            raise three_players()  # a North is set aside
        raise ValueError(f"{text!r} is not a call")
    before, letter, marked, behind = found.groups()
    face, others = _face(int(marked)), _faces(map(int, re.findall("..", before + behind)))
    if letter == "a":
        return Event(Act.CLOSED_KAN, seat, consumed=tuple(sorted([face, *others])))
    if letter == "k":
        return Event(Act.ADDED_KAN, seat, face, tuple(sorted(others)))
    to_the_giver = 3 if not before else 2 if len(before) == 2 else 1
    return Event(_CALLS[letter], seat, face, tuple(sorted(others)), (seat + to_the_giver) % 4)


def _end(hand: HandLog, result: list[Any]) -> None:
    """A word; then the payments, and for each win its payments and who won from whom."""
    word = convert(result[0], str) if result else _UNFINISHED
    if word == _UNFINISHED:
        return
    # The word may be translated, or garbled by Shift JIS. Only a win has details.
    hand.ending = _ENDINGS.get(word, Ending.WIN if result[2:] else None)
    declared = [n for n, event in enumerate(hand.events) if event.act is Act.RIICHI]
    if hand.ending in (Ending.WIN, Ending.TRIPLE_RON) and len(hand.events) - 2 in declared:
        declared.pop()  # its discard was won on, so no stick was paid
    hand.pay([-DEPOSIT * sum(hand.events[n].seat == seat for n in declared) for seat in SEATS])
    for changes in convert(result[1::2], list[FourPoints]):
        hand.pay(changes)
    if hand.ending is not Ending.WIN:
        hand.add(Event(Act.NO_WIN))
    for details in convert(result[2::2], list[list[Any]]):
        seat, giver = convert(details[:2], tuple[Seat, Seat])
        hand.add(Event(Act.WIN, seat, HIDDEN, target=giver))


def _face(number: int) -> Face:
    if number not in _FACES:
        raise ValueError(f"there is no tile {number}")
    return _FACES[number]


def _faces(numbers: Iterable[int]) -> list[Face]:
    return [_face(number) for number in numbers]
