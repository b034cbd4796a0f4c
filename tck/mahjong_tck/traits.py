"""Yes-or-no traits of deals, for finding a part of an event that goes with a hidden fact.

The deals that have a trait are the set bits of a number, so two traits are compared in one step.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Final, NamedTuple, TypeAlias

from mahjong_spi import Face
from mahjong_tck.guard import Guarded
from mahjong_tck.moment import Moment

Name: TypeAlias = tuple[object, ...]
Facts: TypeAlias = dict[Name, object]

_RAREST: Final = 6
_CLOSE: Final = 0.7
"""The correlation from which a pair of traits is worth testing."""
_SIGMAS: Final = 6
"""Among few deals it must be closer still, since thousands of pairs are tried."""


class Trait(NamedTuple):
    name: Name
    value: Any
    or_more: bool = False

    def holds(self, facts: Facts) -> bool:
        found = facts.get(self.name)
        return bool(
            type(found) is int and found >= self.value if self.or_more else found == self.value
        )

    def __str__(self) -> str:
        return f"{'/'.join(map(str, self.name))} is {self.value!r}{' or more' * self.or_more}"


def told(at: Moment, viewer: int) -> Facts:
    """Each part of what a viewer is told, with the names of faces taken out of its text."""
    events, spelling = at.heard(viewer), _spelling(at.pack)
    places = {tile: place for place, tile in enumerate(at.zone_of)}
    facts: Facts = {("order of events",): tuple((event.kind, event.player) for event in events)}
    times = Counter[object]()
    for event in events:
        times[event.kind, event.player] += 1
        name = event.kind, event.player, times[event.kind, event.player]
        facts[*name, "text"] = spelling.sub("#", event.text)
        facts[*name, "audience"] = event.audience
        facts[*name, "tiles"] = tuple((places.get(tile), not face) for tile, face in event.tiles)
        facts.update(_leaves((*name, "data"), event.data))
    notes = at.notes[viewer]
    facts.update(_leaves(("facts",), at.public.facts))
    facts.update({("note", repr(note)): True for note in (*notes.badges, *notes.counters)})
    facts.update({("marks", places.get(tile)): marks for tile, marks in notes.marks.items()})
    return facts


@cache
def _spelling(pack: Guarded) -> re.Pattern[str]:
    words = {
        word for f in pack.descriptor.faces for word in (f.id, f.short, f.name, f.glyph) if word
    }
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def _leaves(name: Name, value: object) -> Iterator[tuple[Name, object]]:
    if isinstance(value, Mapping):
        yield (*name, "keys"), tuple(value)
        for key, item in value.items():
            yield from _leaves((*name, key), item)
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from _leaves((*name, index), item)
    else:
        yield name, value if type(value) is int else repr(value)


def hidden(at: Moment) -> Facts:
    """Plain facts of each hand and of the next draws. A hand's begin with its player."""
    manifest = {face.id: face for face in at.pack.descriptor.faces}
    facts: Facts = {}
    for seat in at.seats:
        hand = [manifest[at.faces[tile]] for tile in at.hand(seat)]
        facts.update({(seat, name): value for name, value in _of_hand(hand)})
        facts[seat, "actions"] = len(at.offers[seat])
    *_, later = at, *at.timeouts(len(at.seats))
    if later.public.hand == at.public.hand:
        drawn = [later.faces[t] for t in at.zone_of if t in later.faces and t not in at.faces]
        for number, face in enumerate(drawn, 1):
            facts.update({(f"draw {number}", name): v for name, v in _of_face(manifest[face])})
    return facts


def _of_face(face: Face) -> list[tuple[str, object]]:
    return [("face", face.id), ("suit", face.suit), ("rank", face.rank), ("odd", face.rank % 2)]


def _of_hand(hand: Sequence[Face]) -> Iterator[tuple[str, object]]:
    copies, suits = Counter(face.id for face in hand), Counter(face.suit for face in hand)
    ranks = [face.rank for face in hand]
    for label, face in zip(("first", "last"), (*hand[:1], *hand[-1:]), strict=False):
        yield from ((f"{label} tile's {name}", value) for name, value in _of_face(face))
    yield from ((f"copies of {name}", held) for name, held in (*copies.items(), *suits.items()))
    yield from ((f"tiles of rank {rank}", held) for rank, held in Counter(ranks).items())
    yield "different faces", len(copies)
    yield "pairs", sum(held > 1 for held in copies.values())
    yield "most alike", max(copies.values(), default=0)
    yield "longest suit", max(sorted(suits), key=suits.__getitem__, default="")
    yield "most of a suit", max(suits.values(), default=0)
    yield "sum of ranks", sum(ranks)
    yield "sum of ranks is odd", sum(ranks) % 2


def common(deals: Sequence[Facts]) -> dict[Trait, int]:
    """The traits that several deals have and several lack, each with the deals that have it."""
    by_value = defaultdict[Name, defaultdict[Any, int]](lambda: defaultdict(int))
    for number, facts in enumerate(deals):
        for name, value in facts.items():
            by_value[name][value] |= 1 << number
    found = {}
    for name, values in by_value.items():
        found.update({Trait(name, value): among for value, among in values.items()})
        or_more = 0
        for value in sorted((value for value in values if type(value) is int), reverse=True):
            found[Trait(name, value, or_more=True)] = or_more = or_more | values[value]
    size = len(deals)
    return {
        t: among for t, among in found.items() if _RAREST <= among.bit_count() <= size - _RAREST
    }


def closest(
    ours: Mapping[Trait, int], theirs: Mapping[Trait, int], size: int
) -> tuple[Trait, Trait, bool] | None:
    """The two traits least likely to agree so well by chance, and whether they go together."""
    best, pair, least = 0.0, None, max(_CLOSE**2, _SIGMAS**2 / size)
    distinct = {among: trait for trait, among in theirs.items()}
    for mine, one in {among: trait for trait, among in ours.items()}.items():
        have = mine.bit_count()
        for among, other in distinct.items():
            also = among.bit_count()
            excess = size * (mine & among).bit_count() - have * also
            squared = excess * excess / (have * (size - have) * also * (size - also))
            if squared >= least and (weight := squared * min(have, size - have) ** 0.25) > best:
                best, pair = weight, (one, other, excess > 0)
    return pair
