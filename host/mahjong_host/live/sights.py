"""What each viewer sees of a match at one moment. It is worked out after every move, for all.

Each scene is what ``scene`` would give. But a move changes two or three zones, so the spectators'
scene takes the others from the last one. A player's begins with the spectators', and differs only
in the zones of which the player knows more.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from mahjong_host.tables.moment import Moment, View
from mahjong_host.watch.scene import BrowserScene, group_of, marks_of, players_of, scene_with
from mahjong_spi import Zone

_Marked: TypeAlias = Set[tuple[int, tuple[str, ...]]]
"""Tiles, each with its marks."""


class Sight(NamedTuple):
    view: View
    scene: BrowserScene
    picks: Mapping[str, int]
    faces: Mapping[int, str]
    """Those that spectators do not see."""
    marked: _Marked
    """For spectators, every marked tile. For a player, those that are marked otherwise."""


Sights: TypeAlias = Mapping[int | None, Sight]
"""By player, with ``None`` for spectators."""


def sights_of(moment: Moment, last: Sights) -> Sights:
    """``last`` is empty, or from any other moment of the match. It only saves work."""
    watched, public_notes = moment.view(), moment.notes()
    public, zones = watched.public, watched.public.zones
    public_marks = marks_of(public, public_notes)
    publicly_marked = set(public_marks.items())
    zone_of = {tile.id: number for number, zone in enumerate(zones) for tile in zone.tiles}
    kept = _unchanged(last[None], zones, publicly_marked, zone_of) if last else set()
    common_groups = [
        last[None].scene.groups[number] if number in kept else group_of(zone, {}, public_marks)
        for number, zone in enumerate(zones)
    ]
    common = scene_with(public, public_notes, public_marks, tuple(common_groups))
    sights: dict[int | None, Sight] = {None: Sight(watched, common, {}, {}, publicly_marked)}
    for player in range(len(public.players)):
        view, notes, before = moment.view(player), moment.notes(player), last.get(player)
        faces = view.private.faces if view.private else {}
        marks = public_marks if notes.marks == public_notes.marks else marks_of(public, notes)
        marked = publicly_marked.symmetric_difference(marks.items())
        groups = common_groups.copy()
        for number in {zone_of[tile] for tile in (*faces, *dict(marked))}:
            if before and number in kept and (before.faces, before.marked) == (faces, marked):
                groups[number] = before.scene.groups[number]
            else:
                groups[number] = group_of(zones[number], faces, marks)
        own = replace(common, groups=tuple(groups), counters=notes.counters)
        if notes.badges != public_notes.badges:
            own = replace(own, players=players_of(public, notes))
        picks = moment.picks(player) if view.offers else {}
        sights[player] = Sight(view, own, picks, faces, marked)
    return sights


def _unchanged(
    before: Sight, zones: tuple[Zone, ...], marked: _Marked, zone_of: Mapping[int, int]
) -> set[int]:
    """The numbers of the zones that spectators see just as they did, marks and all."""
    pairs = zip(before.view.public.zones, zones, strict=False)
    same = {number for number, (old, new) in enumerate(pairs) if old == new}
    return same - {zone_of.get(tile) for tile, _ in marked ^ before.marked}
