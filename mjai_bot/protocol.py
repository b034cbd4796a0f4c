"""Mjai's messages: events read from JSON and checked for form, and actions written as replies."""

import json
from typing import Any, Final, NamedTuple, TypeAlias

from mahjong_core.tiles import FIRST_WIND
from mjai_bot.errors import MjaiError
from mjai_bot.faces import BY_NAME, HIDDEN, NAMES, Face

Message: TypeAlias = dict[str, Any]

MAX_POINTS: Final = 10_000_000
CALLS: Final = ("chi", "pon", "daiminkan")
KANS: Final = ("daiminkan", "ankan", "kakan")

_CONSUMED: Final = {"chi": 2, "pon": 2, "daiminkan": 3, "kakan": 3, "ankan": 4}
_BARE: Final = ("hello", "error", "start_game", "end_kyoku", "end_game")


class Event(NamedTuple):
    """Something that happens in a hand. Fields that its type lacks keep their defaults."""

    type: str
    actor: int = -1
    target: int = -1
    face: Face = HIDDEN
    consumed: tuple[Face, ...] = ()
    tsumogiri: bool = False
    scores: tuple[int, ...] | None = None
    deltas: tuple[int, ...] | None = None


class Deal(NamedTuple):
    """A start_kyoku. ``number`` counts rounds from 0, so South 1 is 4."""

    number: int
    honba: int
    deposits: int
    dealer: int
    indicator: Face
    hands: tuple[tuple[Face, ...], ...]
    scores: tuple[int, ...] | None


def decode(line: str) -> object:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise MjaiError(f"not JSON: {error.msg} at column {error.colno}") from error
    except (RecursionError, ValueError) as error:
        raise MjaiError("JSON that is nested too deeply or holds too long a number") from error


def as_message(value: object) -> Message:
    if not isinstance(value, dict):
        raise MjaiError(f"expected an object with a type, not {quoted(value)}")
    if not isinstance(value.get("type"), str):
        raise MjaiError("a message lacks its type")
    return value


def quoted(value: object) -> str:
    """A piece of input, short enough for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "an array"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:200] + "..."


def read_event(message: Message) -> Event:
    """Any message but start_kyoku, which `read_deal` reads."""
    kind = message["type"]
    if kind == "tsumo":
        return Event(kind, read_seat(message, "actor"), face=_face(message, "pai", hidden=True))
    if kind == "dahai":
        tsumogiri = _field(message, "tsumogiri")
        if not isinstance(tsumogiri, bool):
            raise _bad(message, "tsumogiri", "true or false")
        return Event(kind, read_seat(message, "actor"), -1, _face(message, "pai"), (), tsumogiri)
    if kind in _CONSUMED:
        return Event(
            kind,
            read_seat(message, "actor"),
            read_seat(message, "target") if kind in CALLS else -1,
            HIDDEN if kind == "ankan" else _face(message, "pai"),
            tuple(
                sorted(_faces(message, "consumed", _field(message, "consumed"), _CONSUMED[kind]))
            ),
        )
    if kind == "dora":
        return Event(kind, face=_face(message, "dora_marker"))
    if kind == "hora":
        event = Event(kind, read_seat(message, "actor"), read_seat(message, "target"))
    elif kind in ("reach", "reach_accepted"):
        event = Event(kind, read_seat(message, "actor"))
    elif kind == "ryukyoku" or kind in _BARE:
        event = Event(kind)
    else:
        raise MjaiError(f"unknown type {quoted(kind)}")
    return event._replace(scores=_points(message, "scores"), deltas=_points(message, "deltas"))


def read_deal(message: Message) -> Deal:
    wind = _face(message, "bakaze") - FIRST_WIND
    if not 0 <= wind < 4:
        raise _bad(message, "bakaze", "E, S, W or N")
    hands = _field(message, "tehais")
    if not isinstance(hands, list) or len(hands) != 4:
        raise _bad(message, "tehais", "four hands")
    return Deal(
        number=4 * wind + _whole(message, "kyoku", 1, 4) - 1,
        honba=_whole(message, "honba", 0, 1000),
        deposits=_whole(message, "kyotaku", 0, 1000),
        dealer=read_seat(message, "oya"),
        indicator=_face(message, "dora_marker"),
        hands=tuple(_faces(message, "tehais", hand, 13, hidden=True) for hand in hands),
        scores=_points(message, "scores"),
    )


def read_seat(message: Message, key: str) -> int:
    return _whole(message, key, 0, 3)


def write_action(action: Event) -> Message:
    """An action has the fields of the event that the server will echo."""
    reply: Message = {"type": action.type, "actor": action.actor}
    if action.target >= 0:
        reply["target"] = action.target
    if action.face != HIDDEN:
        reply["pai"] = NAMES[action.face]
    if action.consumed:
        reply["consumed"] = [NAMES[face] for face in action.consumed]
    if action.type == "dahai":
        reply["tsumogiri"] = action.tsumogiri
    elif action.type == "ryukyoku":
        reply["reason"] = "kyushukyuhai"
    return reply


def _field(message: Message, key: str) -> object:
    if key not in message:
        raise MjaiError(f"{message['type']} lacks {key}")
    return message[key]


def _bad(message: Message, key: str, expected: str) -> MjaiError:
    return MjaiError(f"{message['type']}: {key} must be {expected}, not {quoted(message[key])}")


def _whole(message: Message, key: str, low: int, high: int) -> int:
    value = _field(message, key)
    if type(value) is not int or not low <= value <= high:
        raise _bad(message, key, f"a whole number from {low} to {high}")
    return value


def _face(message: Message, key: str, *, hidden: bool = False) -> Face:
    return _faces(message, key, [_field(message, key)], 1, hidden=hidden)[0]


def _faces(
    message: Message, key: str, names: object, length: int, *, hidden: bool = False
) -> tuple[Face, ...]:
    if not isinstance(names, list) or len(names) != length:
        raise MjaiError(f"{message['type']}: expected {length} tiles in {key}")
    for name in names:
        if not isinstance(name, str) or name not in BY_NAME or (name == "?" and not hidden):
            raise MjaiError(f"{message['type']}: {quoted(name)} in {key} is not a tile")
    return tuple(BY_NAME[name] for name in names)


def _points(message: Message, key: str) -> tuple[int, ...] | None:
    points = message.get(key)
    if points is None:
        return None
    if not (
        isinstance(points, list)
        and len(points) == 4
        and all(type(value) is int and abs(value) <= MAX_POINTS for value in points)
    ):
        raise _bad(message, key, f"four whole numbers within {MAX_POINTS:,} of 0")
    return tuple(points)
