"""Works out the shanten tables. Run ``python -m mahjong_core.shanten.generate`` to rewrite them.

The ranks of a suit are read one at a time. A *state* lists every way to have laid sets and a pair
over the ranks so far, each with the fewest tiles that it lacks. Most patterns lead to the same few
thousand states, so each step is worked out once, where there are two million patterns.
"""

import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mahjong_core.shanten.tables import FILE, HEADER, LOWER_RANKS, VERSION
from mahjong_core.shanten.vectors import IMPOSSIBLE, Vector, combine


class _Partial(NamedTuple):
    """A complete hand, as far as it has been laid over the ranks read."""

    ending: int
    """Chows that end at the next rank."""
    passing: int
    """Chows that end at the rank after it."""
    sets: int
    pairs: int


_State: TypeAlias = tuple[tuple[_Partial, int], ...]
_START: _State = ((_Partial(0, 0, 0, 0), 0),)
_DIGITS = (0, 1, 2, 3, 4, 4, 4, 4)
"""A fifth copy is worth nothing, so that it never shows as a useful tile."""


@cache
def _moves(partial: _Partial, room_for_chow: bool) -> list[tuple[_Partial, int]]:
    """Each way to go on at one rank, with the copies that it takes: never a fifth."""
    return [
        (
            _Partial(partial.passing, chows, partial.sets + chows + pungs, partial.pairs + pairs),
            copies,
        )
        for chows in range(3 if room_for_chow else 1)  # three like chows are also three pungs
        for pungs in range(2)
        for pairs in range(2 - partial.pairs)
        if partial.sets + chows + pungs <= 4
        and (copies := partial.ending + partial.passing + chows + 3 * pungs + 2 * pairs) <= 4
    ]


def _step(state: _State, held: int, room_for_chow: bool) -> _State:
    best: dict[_Partial, int] = {}
    for partial, lacking in state:
        for after, copies in _moves(partial, room_for_chow):
            total = lacking + copies - held if copies > held else lacking
            if total < best.get(after, IMPOSSIBLE):
                best[after] = total
    return tuple(sorted(best.items()))


def _rows(ranks: int, suited: bool, classes: dict[Vector, int]) -> list[bytes]:
    """For each octal number that the upper ranks spell, a row of classes by the lower ranks."""
    # Going down the ranks: ``steps[n][state][held]`` is the number of the state after rank ``n``.
    layer = {_START: 0}
    steps = []
    for left in reversed(range(ranks)):
        states, layer = layer, {}
        steps.append(
            [
                [
                    layer.setdefault(_step(state, held, suited and left >= 2), len(layer))
                    for held in range(5)
                ]
                for state in states
            ]
        )
    vectors = (tuple(lacking for _, lacking in state) for state in layer)
    tails = [bytes([classes.setdefault(vector, len(classes))]) for vector in vectors]
    # Back over the lower ranks, for each state's row; then down the upper, for the state reached.
    for step in reversed(steps[-LOWER_RANKS:]):
        tails = [b"".join(tails[after[held]] for held in _DIGITS) for after in step]
    heads = [0]
    for step in steps[:-LOWER_RANKS]:
        heads = [step[head][held] for head in heads for held in _DIGITS]
    return [tails[head] for head in heads]


def generate() -> bytes:
    """The content of the file, before compression. `tables` describes the layout."""
    classes: dict[Vector, int] = {}
    rows: dict[bytes, int] = {}
    index = b"".join(
        rows.setdefault(row, len(rows)).to_bytes(2, "little")
        for row in _rows(9, True, classes) + _rows(7, False, classes)
    )
    while new := {combine(a, b) for a in classes for b in classes} - classes.keys():
        classes.update({vector: number for number, vector in enumerate(sorted(new), len(classes))})
    both = [[combine(a, b) for b in classes] for a in classes]
    merged = bytes(classes[vector] for row in both for vector in row)
    distances = bytes(vector[2 * sets + 1] for sets in range(5) for row in both for vector in row)
    header = HEADER.pack(VERSION, len(classes), len(rows))
    return b"".join([header, *map(bytes, classes), merged, distances, *rows, index])


if __name__ == "__main__":
    Path(__file__).with_name(FILE).write_bytes(zlib.compress(generate(), 9))
