"""A match as the frames that one reader may see.

Only the reader's own views and events are ever asked for. A step that changes nothing for them,
such as another player's secret answer, leaves no frame.
"""

from collections.abc import Sequence
from typing import Any, Final

from mahjong_host.tables.audit import Step
from mahjong_spi import Choice, HandResult, PublicView, RulePack, ZoneKind

PUBLIC: Final = 1 << 4
"""Who may see something is a mask: a bit for each player, and this one for spectators."""
_EVERYONE: Final = 2 * PUBLIC - 1


class Recording:
    """Frames for a reader with the eyes of some players, or of none.

    A hand's first frame is whole, and each later one holds what has changed.
    """

    def __init__(self, pack: RulePack[Any], eyes: Sequence[int]) -> None:
        self._pack, self.eyes = pack, tuple(eyes)
        self._reader = PUBLIC + sum(1 << player for player in eyes)
        self._face_numbers = {face.id: number for number, face in enumerate(pack.descriptor.faces)}
        self._texts: dict[str, int] = {}
        self._hand: int | None = None
        self._shown: dict[str, Any] = {}
        self.hands: list[dict[str, Any]] = []

    @property
    def texts(self) -> list[str]:
        """Frames give each text by its place in this list, since most recur."""
        return list(self._texts)

    def add(self, step: Step) -> None:
        if step.choice and step.actor in self.eyes:
            # It belongs to the table as the bot saw it, before its move.
            thought = [step.actor, self._text(step.bot or ""), *self._choice(step.choice)]
            self.hands[-1]["frames"][-1].setdefault("choices", []).append(thought)
        view = self._pack.public_view(step.state)
        if view.hand != self._hand:
            self._hand, self._shown = view.hand, {}
            seats = [(player.position, player.wind) for player in view.players]
            self.hands.append(
                {"title": view.title, "seats": seats, "dice": view.dice, "frames": []}
            )
        table = self._table(step.state, view)
        keys = sorted(table.keys() | self._shown.keys())
        changes = {key: table.get(key) for key in keys if table.get(key) != self._shown.get(key)}
        self._shown = table
        said = [
            (mask, self._text(event.text))
            for event in step.events
            if event.text and (mask := _mask(event.audience) & self._reader)
        ]
        if changes or said:
            self.hands[-1]["frames"].append({"set": changes, "said": said})

    def _table(self, state: object, view: PublicView) -> dict[str, Any]:
        """The table as one flat map, so that a frame is the entries that differ."""
        table: dict[str, Any] = {
            "turn": view.turn,
            "drawn": view.drawn,
            "inPlay": view.in_play,
            "scores": [player.score for player in view.players],
            "left": sum(len(zone.tiles) for zone in view.zones if zone.kind is ZoneKind.WALL),
            "result": view.result and _result(view.result),
        }
        seen: dict[int, tuple[str, int]] = {}
        for player in self.eyes:
            for tile, face in self._pack.private_view(state, player).faces.items():
                seen[tile] = face, seen.get(tile, ("", 0))[1] | 1 << player
        counts: dict[str, int] = {}
        for zone in view.zones:
            seen.update({tile.id: (tile.face, self._reader) for tile in zone.tiles if tile.face})
            tiles = [tile.id for tile in sorted(zone.tiles, key=lambda tile: tile.slot)]
            if zone.kind is ZoneKind.WALL:
                tiles = [tile for tile in tiles if tile in seen]
            name = f"z {zone.kind.value} {'' if zone.owner is None else zone.owner}"
            counts[name] = counts.get(name, 0) + 1
            if tiles:
                claim = () if zone.claimed is None else (zone.claimed, zone.claimed_from)
                table[f"{name} {counts[name]}"] = (tiles, *claim)
        for tile, (face, mask) in seen.items():
            table[f"t{tile}"] = self._face_numbers[face], mask
        return table

    def _choice(self, choice: Choice) -> list[Any]:
        columns = list(dict.fromkeys(name for e in choice.estimates for name in e.figures))
        rows = [
            [self._text(e.label), *(_short(e.figures.get(name)) for name in columns)]
            for e in choice.estimates
        ]
        reasons = [self._text(reason) for reason in choice.reasons]
        return [self._text(choice.action.label), reasons, [self._text(c) for c in columns], rows]

    def _text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))


def _mask(audience: tuple[int, ...] | None) -> int:
    return _EVERYONE if audience is None else sum(1 << player for player in set(audience))


def _result(result: HandResult) -> dict[str, Any]:
    return {key: getattr(result, key) for key in ("summary", "winners", "payments", "lines")}


def _short(figure: float | None) -> float | None:
    if figure is None:
        return None
    return int(figure) if figure == int(figure) else round(figure, 3)
