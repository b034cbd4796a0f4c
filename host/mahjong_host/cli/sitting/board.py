"""The table as one player sees it, in lines of at most 80 columns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

import click

from mahjong_host import Scene
from mahjong_host.cli.layout import WIDTH, clipped, paragraph, width_of, wrapped
from mahjong_spi import Descriptor, Mark, Zone, ZoneKind
from mahjong_textio.quoting import printable

_NAME_WIDTH: Final = 22
_COLOURS: Final = {
    "characters": "red",
    "bamboo": "green",
    "dots": "cyan",
    "dragon": "yellow",
    "flower": "magenta",
    "season": "magenta",
}
_SIGNS: Final = {
    Mark.SIDEWAYS: "!",
    Mark.AS_DRAWN: "'",
    Mark.BONUS: "*",
    Mark.WINNING: "+",
    Mark.PICKED: "^",
}
LEGEND: Final = """\
[ ] is an exposed meld, ( ) a concealed one, ## a hidden tile, > < one in play.
After a tile: ! laid sideways, ' discarded as drawn, * a bonus tile,
+ the winning tile, ^ part of your answer."""


class TerminalScene:
    """A player's scene, with the manifest's entry for each tile that they can see."""

    def __init__(self, scene: Scene, pack: Descriptor, player: int) -> None:
        view = self.view = scene.view
        self.notes, self.picks, self.player = scene.notes, scene.picks, player
        manifest = {face.id: face for face in pack.faces}
        self._order = {face: place for place, face in enumerate(pack.faces)}
        seen = {
            tile.id: tile.face for zone in view.public.zones for tile in zone.tiles if tile.face
        }
        seen.update(view.private.faces if view.private else {})
        self.faces = {tile: manifest[face] for tile, face in seen.items()}
        self.hand = self.hand_of(player)

    def hand_of(self, player: int) -> list[int]:
        """Concealed tiles, sorted as far as they are seen, with a drawn tile last."""

        def place(tile: int) -> tuple[bool, int]:
            known = tile in self.faces
            return tile == self.view.public.drawn, self._order[self.faces[tile]] if known else -1

        return sorted(_tiles(self.view.public.zones, ZoneKind.HAND, player), key=place)


class Board:
    def __init__(self, scene: TerminalScene, glyphs: bool) -> None:
        self._scene, self._public, self._glyphs = scene, scene.view.public, glyphs

    def table(self) -> Iterator[str]:
        """Everyone's melds and rivers, in turn order, ending with the viewer's."""
        public = self._public
        left = public.tiles_left
        tail = f" {left} tile{'s' * (left != 1)} left --"
        head = clipped(f"-- {printable(public.title)} ", WIDTH - len(tail) - 2)
        yield click.style(head + "-" * (WIDTH - width_of(head) - len(tail)) + tail, bold=True)
        if counters := self._scene.notes.counters:
            yield from paragraph(", ".join(f"{c.label}: {c.value}" for c in counters), 2)
        for zone in public.zones:
            if zone.owner is None:
                label = clipped(printable(zone.label), _NAME_WIDTH) or "shown"
                yield from self._labelled(label, [tile.id for tile in zone.tiles if tile.face])
        count, own = len(public.players), public.players[self._scene.player].position
        for player in sorted(
            range(count), key=lambda p: (public.players[p].position - own - 1) % count
        ):
            yield from self._player(player)

    def hand(self, numbered: bool) -> Iterator[str]:
        """The viewer's tiles, the drawn one apart, each above the number that picks it."""
        tiles, numbers = "  ", "  "
        for number, tile in enumerate(self._scene.hand, 1):
            text = self._tile(tile)
            width = max(width_of(text), 2) + 2
            if width_of(tiles) + width + 2 > WIDTH:
                yield from (tiles.rstrip(), numbers.rstrip())[: 1 + numbered]
                tiles, numbers = "  ", "  "
            gap = "  " * (tile == self._public.drawn)
            tiles += gap + text + " " * (width - width_of(text))
            numbers += gap + click.style(str(number).ljust(width), dim=True)
        yield from (tiles.rstrip(), numbers.rstrip())[: 1 + numbered]

    def _player(self, player: int) -> Iterator[str]:
        zones, seat = self._public.zones, self._public.players[player]
        mine = player == self._scene.player
        name = clipped(printable(seat.name), _NAME_WIDTH - 6) + " (you)" * mine
        wind = clipped(printable(seat.wind), 8).ljust(6) + " " if seat.wind else ""
        head = f"{wind}{name}{' ' * (_NAME_WIDTH - width_of(name))} {seat.score:>5}"
        groups = [self._meld(z) for z in zones if z.kind is ZoneKind.MELD and z.owner == player]
        if flowers := _tiles(zones, ZoneKind.FLOWERS, player):
            groups += ["flowers", *map(self._tile, flowers)]
        yield from wrapped(click.style(head, bold=mine) + " ", groups)
        if badges := [badge.text for badge in self._scene.notes.badges if badge.player == player]:
            yield from (click.style(line, fg="yellow") for line in paragraph(", ".join(badges), 2))
        concealed = self._scene.hand_of(player)
        if not mine and any(tile in self._scene.faces for tile in concealed):
            yield from self._labelled("hand", concealed)
        yield from self._labelled("aside", _tiles(zones, ZoneKind.ASIDE, player))
        yield from self._labelled("river", _tiles(zones, ZoneKind.RIVER, player))

    def _meld(self, zone: Zone) -> str:
        """Exposed in square brackets, concealed in round ones."""
        tiles = " ".join(self._tile(tile.id) for tile in zone.tiles)
        return f"({tiles})" if zone.claimed is None else f"[{tiles}]"

    def _labelled(self, label: str, tiles: Sequence[int]) -> Iterable[str]:
        return wrapped(f"  {label:<5}", map(self._tile, tiles)) if tiles else ()

    def _tile(self, tile: int) -> str:
        face = self._scene.faces.get(tile)
        signs = "".join(_SIGNS[mark] for mark in self._scene.notes.marks.get(tile, ()))
        if face is None:
            return f"##{signs}"
        name = clipped(printable(face.glyph if self._glyphs and face.glyph else face.short), 12)
        colour = "bright_red" if face.look == "red" else _COLOURS.get(face.suit)
        if tile == self._public.in_play:
            return click.style(f">{name}{signs}<", fg=colour, reverse=True)
        return click.style(name + signs, fg=colour)


def _tiles(zones: Iterable[Zone], kind: ZoneKind, owner: int) -> list[int]:
    return [tile.id for z in zones if z.kind is kind and z.owner == owner for tile in z.tiles]
