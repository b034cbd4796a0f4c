"""What each viewer sees of a match at one moment. It is worked out after every move, for all."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from mahjong_host.tables.moment import Moment, View
from mahjong_host.watch.scene import BrowserScene, group_of, marks_of, players_of, scene


@dataclass(frozen=True, slots=True)
class Sight:
    view: View
    scene: BrowserScene
    picks: Mapping[str, int]


def sights_of(moment: Moment) -> dict[int | None, Sight]:
    """By player, with ``None`` for spectators.

    A player's scene is what ``scene`` would give. But it is much quicker to begin with
    the spectators', and lay out again only the zones of which the player knows more.
    """
    watched, public_notes = moment.view(), moment.notes()
    public = watched.public
    common, public_marks = scene(public, {}, public_notes), marks_of(public, public_notes)
    zone_of = {tile.id: number for number, zone in enumerate(public.zones) for tile in zone.tiles}
    sights: dict[int | None, Sight] = {None: Sight(watched, common, {})}
    for player in range(len(public.players)):
        view, notes = moment.view(player), moment.notes(player)
        faces = view.private.faces if view.private else {}
        marks = public_marks if notes.marks == public_notes.marks else marks_of(public, notes)
        marked = [tile for tile, _ in marks.items() ^ public_marks.items()]
        groups = list(common.groups)
        for number in {zone_of[tile] for tile in (*faces, *marked)}:
            groups[number] = group_of(public.zones[number], faces, marks)
        own = replace(common, groups=tuple(groups), counters=notes.counters)
        if notes.badges != public_notes.badges:
            own = replace(own, players=players_of(public, notes))
        sights[player] = Sight(view, own, moment.picks(player) if view.offers else {})
    return sights
