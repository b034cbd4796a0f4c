"""Damage that keeps an input's outer form, and so gets past a parser's first check."""

import json
import re

import msgpack

ODD_VALUES = (
    *(None, True, -1, 0, 1, 3, 4, 255, 2**31, 2**63, 0.5, 1e300),
    *("", "?", "W1", "5mr", "H1", "²", "\ud800", "\x1b[2J", "9" * 5000),
    *([], [[]], [None], [0] * 5, {}, {"": {}}),
)


def damaged(data, rng):
    try:
        return rng.choice((_in_a_value, _in_a_value, _in_lines, _in_bytes))(data, rng)
    except (ValueError, TypeError, OverflowError, RecursionError):
        return _in_bytes(data, rng)


def _in_bytes(data, rng):
    place, source = (rng.randrange(len(data) + 1) for _ in range(2))
    new = rng.choice((b"", rng.randbytes(1), data[source : source + rng.randrange(1, 9)]))
    return data[:place] + new + data[place + rng.choice((0, 1, len(new))) :]


def _in_lines(data, rng):
    lines = data.split(b"\n")
    place = rng.randrange(len(lines))
    lines[place : place + rng.randrange(2)] = rng.sample(lines, rng.randrange(2))
    return b"\n".join(lines)


def _in_a_tag(data, rng):
    """XML on one line: a number changes, or a tag goes or comes."""
    parts = re.split(rng.choice((rb"(\d+)", rb"(<[^<>]*>)")), data)
    odd = rng.choice((0, 1, 3, 4, 16, rng.randrange(137), rng.randrange(1 << 16), -1, 2**63))
    place, other = rng.randrange(1, len(parts), 2), rng.choice(parts[1::2])
    parts[place] = rng.choice((b"", b"%d" % odd, other, other + parts[place]))
    return b"".join(parts)


def _in_a_value(data, rng):
    if data[:1] == b"<":
        return _in_a_tag(data, rng)
    if data[:1] not in b"[{":
        return msgpack.packb(_changed(msgpack.unpackb(data), rng))
    lines = data.split(b"\n")
    place = rng.randrange(len(lines))
    lines[place] = json.dumps(_changed(json.loads(lines[place]), rng)).encode()
    return b"\n".join(lines)


def _changed(value, rng):
    places = list(_places(value))
    holder, key = rng.choice(places or [([0], 0)])
    other, other_key = rng.choice(places or [([0], 0)])
    match rng.randrange(4), holder[key]:
        case 0, _:
            del holder[key]
        case 1, str(text):
            holder[key] = _in_bytes(text.encode(), rng).decode(errors="replace")
        case 1 | 2, bytes(data):
            holder[key] = _in_bytes(data, rng)
        case 2, _ if not isinstance(other[other_key], list | dict):
            holder[key] = other[other_key]
        case _:
            holder[key] = rng.choice(ODD_VALUES)
    return value


def _places(value):
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from _places(value[key])
