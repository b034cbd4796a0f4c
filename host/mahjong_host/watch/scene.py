"""What one viewer sees of a table, in the shape that the browser draws.

The live table and the replay are both sent these values. A tile whose face the viewer cannot see
has no id here, since a stable id would tell how long a discarded tile had been held.
"""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any, Final

import msgspec

from mahjong_spi import (
    Badge,
    Choice,
    Counter,
    Descriptor,
    Estimate,
    HandResult,
    Line,
    Mark,
    Notes,
    PublicView,
    Zone,
    ZoneKind,
)

_SLOT: Final = attrgetter("slot")


class Tile(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int | None = None
    face: str | None = None
    marks: tuple[str, ...] = ()
    """The contract's marks, and ``drawn``, ``in_play``, ``last`` (discard) and ``claimed``."""


class Group(msgspec.Struct, frozen=True, omit_defaults=True):
    """The tiles of a zone. Of a wall, only those whose faces are known."""

    kind: str
    tiles: tuple[Tile, ...]
    owner: int | None = None
    label: str = ""
    giver: int | None = None


class Player(msgspec.Struct, frozen=True):
    name: str
    score: int
    position: int
    wind: str
    badges: tuple[Badge, ...]


class Result(msgspec.Struct, frozen=True):
    summary: str
    winners: tuple[int, ...]
    payments: tuple[int, ...]
    lines: tuple[Line, ...]
    elsewhere: tuple[str | None, ...]
    """For each winner, the face of the winning tile if it does not lie with them."""


class BrowserScene(msgspec.Struct, frozen=True):
    hand: int
    title: str
    turn: int | None
    left: int
    """How many tiles are still to be drawn."""
    dice: tuple[tuple[int, ...], ...]
    counters: tuple[Counter, ...]
    result: Result | None
    players: tuple[Player, ...]
    groups: tuple[Group, ...]
    """One for each of the view's zones, in their order."""


class Thought(msgspec.Struct, frozen=True):
    """A bot's choice, with the faces of the tiles that it touches."""

    label: str
    faces: tuple[str, ...]
    reasons: tuple[str, ...]
    estimates: tuple[Estimate, ...]


def scene(view: PublicView, faces: Mapping[int, str], notes: Notes) -> BrowserScene:
    """The table for whoever has these notes and knows these faces besides the public ones."""
    marks = marks_of(view, notes)
    groups = tuple([group_of(zone, faces, marks) for zone in view.zones])
    return scene_with(view, notes, marks, groups)


def scene_with(
    view: PublicView, notes: Notes, marks: Mapping[int, tuple[str, ...]], groups: tuple[Group, ...]
) -> BrowserScene:
    """``scene``, for a caller that has laid out the zones already."""
    return BrowserScene(
        hand=view.hand,
        title=view.title,
        turn=view.turn,
        left=view.tiles_left,
        dice=view.dice,
        counters=notes.counters,
        result=view.result and _result(view.result, view, marks),
        players=players_of(view, notes),
        groups=groups,
    )


def rules_of(descriptor: Descriptor) -> dict[str, Any]:
    """What the browser needs of a pack, to draw its tiles and explain its bots."""
    return {"name": descriptor.name, "faces": descriptor.faces, "figures": descriptor.figures}


def thought(choice: Choice, view: PublicView, faces: Mapping[int, str]) -> Thought:
    """A choice that was made from this view, by a player who knows these faces."""
    known = {tile.id: tile.face for zone in view.zones for tile in zone.tiles if tile.face}
    known.update(faces)
    touched = tuple(known[tile] for tile in choice.action.tiles if tile in known)
    return Thought(choice.action.label, touched, choice.reasons, choice.estimates)


def players_of(view: PublicView, notes: Notes) -> tuple[Player, ...]:
    return tuple(
        Player(*player, tuple(badge for badge in notes.badges if badge.player == number))
        for number, player in enumerate(view.players)
    )


def group_of(zone: Zone, faces: Mapping[int, str], marks: Mapping[int, tuple[str, ...]]) -> Group:
    tiles, is_wall = [], zone.kind is ZoneKind.WALL
    for tile, face, _ in sorted(zone.tiles, key=_SLOT):
        if face := face or faces.get(tile):
            tiles.append(Tile(tile, face, marks.get(tile, ())))
        elif not is_wall:
            tiles.append(Tile(marks=marks.get(tile, ())))
    return Group(zone.kind.value, tuple(tiles), zone.owner, zone.label, zone.claimed_from)


def marks_of(view: PublicView, notes: Notes) -> dict[int, tuple[str, ...]]:
    """The pack's marks, and those that follow from the view."""
    marks = {tile: tuple(mark.value for mark in found) for tile, found in notes.marks.items()}
    implied = [(view.drawn, "drawn"), (view.in_play, "in_play"), (_last_discard(view), "last")]
    implied += [(zone.claimed, "claimed") for zone in view.zones]
    if view.result and not any(Mark.WINNING in found for found in notes.marks.values()):
        implied += [(tile, Mark.WINNING.value) for tile in _winning_tiles(view)]
    for tile, mark in implied:
        if tile is not None:
            marks[tile] = (*marks.get(tile, ()), mark)
    return marks


def _result(result: HandResult, view: PublicView, marks: Mapping[int, tuple[str, ...]]) -> Result:
    """A tile on which several players won lies in a river, or with only one of them."""
    winning = [
        (tile, None if zone.kind is ZoneKind.RIVER else zone.owner)
        for zone in view.zones
        for tile in zone.tiles
        if Mark.WINNING.value in marks.get(tile.id, ())
    ]

    def lying_elsewhere(winner: int) -> str | None:
        if any(holder == winner for _, holder in winning):
            return None
        last = next((move.tile for move in reversed(view.history) if move.player == winner), None)
        return next((t.face for t, _ in winning if t.id == last or len(winning) == 1), None)

    elsewhere = tuple(map(lying_elsewhere, result.winners))
    return Result(result.summary, result.winners, result.payments, result.lines, elsewhere)


def _last_discard(view: PublicView) -> int | None:
    """The newest tile in any river, unless a meld has been made since."""
    laid = {
        tile.id: zone.kind
        for zone in view.zones
        if zone.kind in (ZoneKind.RIVER, ZoneKind.MELD)
        for tile in zone.tiles
    }
    for move in reversed(view.history):
        if move.tile in laid:
            return move.tile if laid[move.tile] is ZoneKind.RIVER else None
    return None


def _winning_tiles(view: PublicView) -> Iterator[int]:
    """For a pack that marks none: the tile that each winner claimed, or else took last."""
    winners = view.result.winners if view.result else ()
    for zone in view.zones:
        if zone.kind is ZoneKind.HAND and zone.owner in winners and zone.tiles:
            newest = max(zone.tiles, key=lambda tile: tile.slot)
            yield newest.id if zone.claimed is None else zone.claimed
