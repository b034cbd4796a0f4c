"""Fit the `Reader`: first its network, and then the models that weigh it with the trees."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from mahjong_core.method.fitting import Calibration, Labelled, fit_labels
from mahjong_core.tiles import Tile
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.hidden import HiddenTiles
from mcr_rulepack.bots.tables import READINGS, Reader, Tables
from mcr_rulepack.bots.tells import SOON
from mcr_rulepack.fitting.tells import TellSamples

_LATER: Final = 6
"""The turns after `SOON` that `later` learns from."""
_TILE_SCENES: Final = 8_000
"""So many scenes are plenty where every tile is a sample. Waits are rare, and need them all."""


class Scene(NamedTuple):
    """What one seat saw, and what was hidden from it. Opponents are in order from the right."""

    seen: Observation
    held: Sequence[Tile]
    """The kinds of tile that it could discard."""
    wall: bytes
    waits: Sequence[Sequence[Tile]]
    discards: Sequence[Sequence[Tile]]
    """Those still to come."""


def fit_reader(tells: TellSamples, scenes: Sequence[Scene], tables: Tables) -> Reader:
    """A reader to go with the trees of ``tables``."""
    network = tells.fit()
    samples = _samples(scenes, replace(tables, reader=replace(tables.reader, network=network)))
    return Reader(network, **{name: fit_labels(READINGS[name], samples[name]) for name in READINGS})


def calibrate_reader(scenes: Sequence[Scene], tables: Tables) -> dict[str, Calibration]:
    samples = _samples(scenes, tables)
    return {name: each.test(getattr(tables.reader, name)) for name, each in samples.items()}


def _samples(scenes: Sequence[Scene], tables: Tables) -> dict[str, Labelled]:
    samples = {name: Labelled() for name in READINGS}
    for number, (seen, held, wall, waits, discards) in enumerate(scenes):
        hidden = HiddenTiles(seen, tables)
        for opponent in range(3):
            for tile in held:
                samples["deal_in"].add(hidden.deal_in(opponent, tile), tile in waits[opponent])
        if number >= _TILE_SCENES:
            continue
        for tile, copies in enumerate(seen.unseen):
            samples["in_wall"].add(hidden.wall[tile], wall.count(tile), copies)
        # One opponent and one turn of each kind stand for all, and come round in order.
        count, opponent = divmod(number, 3)
        features = hidden.discards([opponent])
        for name, turn in (("soon", count % SOON), ("later", SOON + count % _LATER)):
            for discard in discards[opponent][turn : turn + 1]:
                for tile, copies in enumerate(seen.unseen):
                    samples[name].add(features[tile], min(tile == discard, copies), copies)
    return samples
