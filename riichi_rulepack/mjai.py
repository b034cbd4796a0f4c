"""Mjai's messages about a game, which are also the lines of an mjson log.

Fields that we have no use for are ignored. A dialect's optional ones are ``None`` when absent.
"""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from riichi_rulepack.faces import BY_NAME, HIDDEN, NAMES, Face
from riichi_rulepack.moves import NOBODY, Act, Event
from riichi_rulepack.play.round import Deal

MAX_POINTS: Final = 10_000_000
MAX_COUNTERS: Final = 1000
"""Of honba, and of deposits."""

if TYPE_CHECKING:
    Name: TypeAlias = str
    NameOrHidden: TypeAlias = str
else:
    Name = Literal[NAMES[:HIDDEN]]
    NameOrHidden = Literal[NAMES]

Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_COUNTERS)]
Points: TypeAlias = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
FourPoints: TypeAlias = tuple[Points, Points, Points, Points]
_Dealt: TypeAlias = Annotated[list[NameOrHidden], Meta(min_length=13, max_length=13)]


class Message(Struct, tag_field="type", kw_only=True):
    scores: FourPoints | None = None
    deltas: FourPoints | None = None


class StartGame(Message, tag="start_game"):
    id: Seat | None = None
    names: list[str | None] | None = None
    kyoku_first: Literal[0, 4] | None = None
    """Logs that were converted from Tenhou's have 0 for a half game, and 4 for East only."""
    aka_flag: bool | None = None
    open_tanyao: bool | None = None
    """Our own addition."""


class StartHand(Message, tag="start_kyoku"):
    bakaze: Literal["E", "S", "W", "N"]
    kyoku: Annotated[int, Meta(ge=1, le=4)]
    honba: Count
    oya: Seat
    dora_marker: Name
    tehais: tuple[_Dealt, _Dealt, _Dealt, _Dealt]
    kyotaku: Count | None = None

    def deal(self, scores: tuple[int, ...], deposits: int) -> Deal:
        """The arguments are what the last hand left, for dialects that do not repeat it here."""
        return Deal(
            number=4 * "ESWN".index(self.bakaze) + self.kyoku - 1,
            honba=self.honba,
            deposits=deposits if self.kyotaku is None else self.kyotaku,
            dealer=self.oya,
            indicator=BY_NAME[self.dora_marker],
            hands=[bytes(BY_NAME[name] for name in hand) for hand in self.tehais],
            scores=self.scores or scores,
        )


class EndHand(Message, tag="end_kyoku"):
    pass


class EndGame(Message, tag="end_game"):
    stopped: bool = False
    """Our own addition: the host ended the game early."""


class Happening(Message):
    """A message between a hand's start and its end."""

    def event(self) -> Event:
        raise NotImplementedError


class _Draw(Happening, tag="tsumo"):
    actor: Seat
    pai: NameOrHidden

    def event(self) -> Event:
        return Event(Act.DRAW, self.actor, BY_NAME[self.pai])


class _Discard(Happening, tag="dahai"):
    actor: Seat
    pai: Name
    tsumogiri: bool

    def event(self) -> Event:
        return Event(Act.DISCARD, self.actor, BY_NAME[self.pai], as_drawn=self.tsumogiri)


class _Call(Happening):
    act: ClassVar[Act]
    actor: Seat
    target: Seat
    pai: Name
    consumed: Annotated[list[Name], Meta(min_length=2, max_length=2)]

    def event(self) -> Event:
        return Event(self.act, self.actor, BY_NAME[self.pai], _sorted(self.consumed), self.target)


class _Chi(_Call, tag="chi"):
    act = Act.CHI


class _Pon(_Call, tag="pon"):
    act = Act.PON


class _OpenKan(_Call, tag="daiminkan"):
    act = Act.OPEN_KAN
    consumed: Annotated[list[Name], Meta(min_length=3, max_length=3)]


class _AddedKan(Happening, tag="kakan"):
    actor: Seat
    pai: Name
    consumed: Annotated[list[Name], Meta(min_length=3, max_length=3)]

    def event(self) -> Event:
        return Event(Act.ADDED_KAN, self.actor, BY_NAME[self.pai], _sorted(self.consumed))


class _ClosedKan(Happening, tag="ankan"):
    actor: Seat
    consumed: Annotated[list[Name], Meta(min_length=4, max_length=4)]

    def event(self) -> Event:
        return Event(Act.CLOSED_KAN, self.actor, consumed=_sorted(self.consumed))


class _Dora(Happening, tag="dora"):
    dora_marker: Name

    def event(self) -> Event:
        return Event(Act.DORA, face=BY_NAME[self.dora_marker])


class _Riichi(Happening, tag="reach"):
    actor: Seat

    def event(self) -> Event:
        return Event(Act.RIICHI, self.actor)


class _Deposit(Happening, tag="reach_accepted"):
    actor: Seat

    def event(self) -> Event:
        return Event(Act.DEPOSIT, self.actor)


class Won(Happening, tag="hora"):
    actor: Seat
    target: Seat
    pai: NameOrHidden | None = None
    uradora_markers: list[Name] | None = None
    ura_markers: list[Name] | None = None
    """RiichiEnv's and Mortal's name for the same."""

    def event(self) -> Event:
        return Event(Act.WIN, self.actor, BY_NAME[self.pai or "?"], target=self.target)


class Drawn(Happening, tag="ryukyoku"):
    reason: str | None = None

    def event(self) -> Event:
        return Event(Act.NO_WIN)


AnyMessage: TypeAlias = (
    (StartGame | StartHand | EndHand | EndGame)
    | (_Draw | _Discard | _Chi | _Pon | _OpenKan | _AddedKan | _ClosedKan)
    | (_Dora | _Riichi | _Deposit | Won | Drawn)
)


def write_event(event: Event) -> dict[str, Any]:
    """The message of an event, which is also the reply that asks for it."""
    message: dict[str, Any] = {"type": event.act.value}
    if event.seat != NOBODY:
        message["actor"] = event.seat
    if event.target != NOBODY:
        message["target"] = event.target
    if event.act is Act.DORA:
        message["dora_marker"] = NAMES[event.face]
    elif event.face != HIDDEN or event.act is Act.DRAW:
        message["pai"] = NAMES[event.face]
    if event.consumed:
        message["consumed"] = [NAMES[face] for face in event.consumed]
    if event.act is Act.DISCARD:
        message["tsumogiri"] = event.as_drawn
    elif event.act is Act.NO_WIN and event.seat != NOBODY:
        message["reason"] = "kyushukyuhai"
    return message


def write_deal(deal: Deal) -> dict[str, Any]:
    return {
        "type": Act.DEAL.value,
        "bakaze": "ESWN"[deal.number // 4],
        "kyoku": deal.number % 4 + 1,
        "honba": deal.honba,
        "kyotaku": deal.deposits,
        "oya": deal.dealer,
        "dora_marker": NAMES[deal.indicator],
        "scores": list(deal.scores),
        "tehais": [[NAMES[face] for face in hand] for hand in deal.hands],
    }


def _sorted(names: list[str]) -> tuple[Face, ...]:
    return tuple(sorted(BY_NAME[name] for name in names))
