"""Any sequence of states and events, as the frames that one reader may see.

Only the reader's own views and events are ever asked for. A step that changes nothing for them,
such as another player's secret answer, leaves no frame. ``static/replay/match.js`` reads frames.
"""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, Final

from msgspec.structs import asdict, replace

from mahjong_host.watch.scene import (
    BrowserScene,
    Group,
    Tile,
    group_of,
    marks_of,
    players_of,
    scene,
    thought,
)
from mahjong_spi import (
    Action,
    Choice,
    Estimate,
    Event,
    Figure,
    HandResult,
    PublicView,
    RulePack,
    optional_method,
)

PUBLIC: Final = "public"

_Parts = dict[str, Any]
"""A scene as one flat map, so that a frame can hold just the entries that have changed."""


class Recording:
    """Frames for a reader with the eyes of some players, or of none.

    A frame has a layer of parts for spectators, and one for each player with the parts that look
    different to them. A hand's first frame is whole, and each later one holds what has changed.
    """

    def __init__(self, pack: RulePack[Any], eyes: Sequence[int]) -> None:
        self._pack, self.eyes = pack, tuple(eyes)
        self._notes = optional_method(pack, RulePack.notes)
        self._digits = {figure.id: _digits(figure) for figure in pack.descriptor.figures}
        self._shared: dict[Hashable, int] = {}
        self._state: Any = None
        self._view: PublicView | None = None
        self._layers: dict[str, _Parts] = {}
        self._carried: Sequence[int] = ()
        self.scores: tuple[int, ...] = ()
        self.hands: list[dict[str, Any]] = []
        self.steps: dict[tuple[int, int, int], int] = {}
        """The frame at which a move was chosen, by hand (from 1), decision and actor."""

    @property
    def shared(self) -> list[Hashable]:
        """Frames give each text and tile by its place in this list, since most recur."""
        return list(self._shared)

    def deal(self, state: object, title: str) -> None:
        """Begin a hand that was recorded on its own. If it starts from nothing, scores carry on."""
        players = self._pack.public_view(state).players
        self._carried = () if any(player.score for player in players) else self.scores
        self._view = None
        self.add(state)
        self.hands[-1]["title"] = title or self.hands[-1]["title"]

    def add(self, state: object, events: Sequence[Event] = ()) -> None:
        """The next state, and the events that led to it."""
        view, before = self._pack.public_view(state), self._view
        if before is None or view.hand != before.hand:
            self._layers, before = {}, None
            self.hands.append({"title": view.title, "frames": []})
        self._state, self._view = state, view
        told = [event for event in events if event.text and self._hears(event)]
        frame: dict[str, Any] = {"said": [self._line(event) for event in told]}
        if view.drawn is not None and (before is None or view.drawn != before.drawn):
            # Packs often leave a draw untold, or tell it to the player alone.
            frame["untold"] = [
                viewer
                for viewer in (None, *self.eyes)
                if not any(e.visible_to(viewer) and view.drawn in dict(e.tiles) for e in told)
            ]
        self._show(view, frame)

    def rule(self, ruling: HandResult) -> None:
        """End the hand with a result that no move led to, such as the penalty for a foul."""
        view = self._current_view()
        players = tuple(
            player._replace(score=player.score + paid)
            for player, paid in zip(view.players, ruling.payments, strict=True)
        )
        ended = view._replace(players=players, turn=None, result=ruling)
        self._show(ended, {"said": [[self._share(ruling.summary)]]})

    def decide(self, actor: int, action: Action) -> None:
        """Note that the next state is to follow from this move."""
        self.steps[len(self.hands), action.decision, actor] = len(self.hands[-1]["frames"]) - 1

    def think(self, player: int, bot: str, choice: Choice) -> None:
        """What a bot made of the state that was added last."""
        if player not in self.eyes:
            return
        faces = self._pack.private_view(self._state, player).faces
        chosen = thought(choice, self._current_view(), faces)
        columns = list(dict.fromkeys(name for e in choice.estimates for name in e.figures))
        self.hands[-1]["frames"][-1].setdefault("thoughts", []).append(
            {
                "player": player,
                "bot": bot,
                "label": self._share(chosen.label),
                "faces": chosen.faces,
                "reasons": [self._share(reason) for reason in chosen.reasons],
                "columns": self._share(tuple(columns)),
                "rows": [self._row(estimate, columns) for estimate in chosen.estimates],
            }
        )

    def _current_view(self) -> PublicView:
        assert self._view is not None, "a state must be added first"
        return self._view

    def _hears(self, event: Event) -> bool:
        return any(event.visible_to(viewer) for viewer in (None, *self.eyes))

    def _line(self, event: Event) -> list[int]:
        """The text, followed by its audience unless it is public."""
        audience = [player for player in self.eyes if player in (event.audience or ())]
        return [self._share(event.text), *audience]

    def _show(self, view: PublicView, frame: dict[str, Any]) -> None:
        if self._carried:
            players = zip(view.players, self._carried, strict=True)
            view = view._replace(players=tuple(p._replace(score=p.score + s) for p, s in players))
        self.scores = tuple(player.score for player in view.players)
        names = _zone_names(view)
        public = _parts(scene(view, {}, self._notes(self._state, None)), names)
        layers = {PUBLIC: public}
        for player in self.eyes:
            own = self._own_parts(view, player, names)
            layers[str(player)] = {name: part for name, part in own.items() if part != public[name]}
        changes = {
            viewer: changed
            for viewer, parts in layers.items()
            if (changed := self._changes(self._layers.get(viewer, {}), parts))
        }
        self._layers = layers
        if changes or frame["said"]:
            self.hands[-1]["frames"].append({"set": changes, **frame})

    def _own_parts(self, view: PublicView, player: int, names: list[str]) -> _Parts:
        faces = self._pack.private_view(self._state, player).faces
        notes = self._notes(self._state, player)
        marks, special = marks_of(view, notes), faces.keys() | notes.marks.keys()
        parts: _Parts = {
            name: group_of(zone, faces, marks)
            for name, zone in zip(names, view.zones, strict=True)
            if not special.isdisjoint([tile.id for tile in zone.tiles])
        }
        parts[f"player {player}"] = players_of(view, notes)[player]
        parts["counters"] = notes.counters
        return parts

    def _changes(self, old: _Parts, new: _Parts) -> _Parts:
        changed = {name: self._packed(part) for name, part in new.items() if part != old.get(name)}
        return changed | {name: None for name in old if name not in new}

    def _packed(self, part: object) -> object:
        if not isinstance(part, Group):
            return part
        tiles = [self._share(Tile(None, tile.face, tile.marks)) for tile in part.tiles]
        return [self._share(replace(part, tiles=())), *tiles]

    def _row(self, estimate: Estimate, columns: list[str]) -> list[object]:
        words = estimate.label, tuple(estimate.faces), estimate.goal, tuple(estimate.needs)
        figures = [_rounded(estimate.figures.get(n), self._digits.get(n, 3)) for n in columns]
        return [*map(self._share, words), *figures]

    def _share(self, value: Hashable) -> int:
        return self._shared.setdefault(value, len(self._shared))


def _zone_names(view: PublicView) -> list[str]:
    """A name for each zone that stays the same when a new meld is listed before it."""
    seen: Counter[str] = Counter()
    names = []
    for zone in view.zones:
        name = f"group {zone.kind.value} {zone.owner}"
        seen[name] += 1
        names.append(f"{name} {seen[name]}")
    return names


def _parts(whole: BrowserScene, zone_names: list[str]) -> _Parts:
    parts = asdict(whole)
    parts.update({f"player {n}": player for n, player in enumerate(parts.pop("players"))})
    parts.update(zip(zone_names, parts.pop("groups"), strict=True))
    return parts


def _digits(figure: Figure) -> int:
    """A close decision shows only in the later digits of the figure that made it."""
    return (1 if figure.unit == "points" else 3) + (3 if figure.decides else 0)


def _rounded(figure: float | None, digits: int) -> float | None:
    if figure is None or not math.isfinite(figure):
        return None
    return int(figure) if figure == int(figure) else round(figure, digits)
