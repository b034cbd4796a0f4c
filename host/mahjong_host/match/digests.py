"""What a move led to, in a few bytes, by which any version of a pack can show that it agrees.

A digest covers facts: the state, the events and the results. It leaves out what a later version may
change without changing the match: every sentence and label, views, notes, and what a bot would do.
"""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, Final, NamedTuple

import msgspec

from mahjong_spi import Event, Results, RulePack

_BYTES: Final = 8
_BYTES_A_HAND: Final = 4
_ROUTINE: Final = frozenset({"draw", "discard"})


class Digest(NamedTuple):
    """A part that was not recorded is empty."""

    schema: int
    """Of the state's bytes, which only a pack that writes the same schema can reproduce."""
    state: bytes
    events: bytes
    results: bytes
    """The digest of the standings, and then that of each hand that has ended."""


def of_move(pack: RulePack[Any], state: object, events: Sequence[Event]) -> Digest:
    """A secret answer, a draw or a discard is told by its events alone.

    To write out the state and results takes a pack as long as all the rest of a stored move. They
    are recorded at each deal, call, win and checkpoint, where any hidden difference then shows.
    """
    for event in events:
        if event.audience is None and event.kind not in _ROUTINE:
            return of_state(pack, state, pack.to_bytes(state), events)
    return Digest(0, b"", of_events(events), b"")


def of_state(
    pack: RulePack[Any], state: object, payload: bytes, events: Sequence[Event] = ()
) -> Digest:
    """``payload`` is the state's bytes, and ``events`` those that led to it, if they are known."""
    return Digest(
        pack.descriptor.state_schema,
        _short(payload),
        of_events(events) if events else b"",
        _of_results(pack.results(state)),
    )


def of_events(events: Sequence[Event]) -> bytes:
    return _of_facts([(e.kind, e.player, e.tiles, e.data or None, e.audience) for e in events])


def differences(
    stored: Digest, pack: RulePack[Any], state: object, events: Sequence[Event] | None
) -> Iterator[str]:
    """In words, how what a pack has reached differs from what was stored."""
    if stored.events and events is not None and stored.events != of_events(events):
        yield "other events"
    if stored.results and stored.results != (ours := _of_results(pack.results(state))):
        yield _first_other_result(stored.results, ours)
    comparable = stored.state and stored.schema == pack.descriptor.state_schema
    if comparable and stored.state != _short(pack.to_bytes(state)):
        yield "another state"


def _first_other_result(stored: bytes, ours: bytes) -> str:
    starts = range(_BYTES, max(len(stored), len(ours)), _BYTES_A_HAND)
    for hand, start in enumerate(starts, 1):
        if stored[start : start + _BYTES_A_HAND] != ours[start : start + _BYTES_A_HAND]:
            return f"another result of hand {hand}"
    return "other standings"


def _of_results(results: Results) -> bytes:
    points = [float(each) for each in results.table_points]
    standings = _of_facts((results.finished, results.scores, results.ranks, points))
    hands = (_of_facts((hand.winners, hand.payments, hand.facts)) for hand in results.hands)
    return standings + b"".join(digest[:_BYTES_A_HAND] for digest in hands)


def _as_dict(value: object) -> dict[str, object]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{type(value).__name__} is not plain data")
    return dict(value)


# It writes plain data as the contract's codec does, in a tenth of the time.
_ENCODER: Final = msgspec.msgpack.Encoder(enc_hook=_as_dict, order="deterministic")


def _of_facts(facts: object) -> bytes:
    return _short(_ENCODER.encode(facts))


def _short(data: bytes) -> bytes:
    return sha256(data).digest()[:_BYTES]
