"""Hands as JSON objects."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from mcr_rulepack.context import Context
from mcr_rulepack.errors import HandError, NotationError
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.notation.reading import Parts, meld_of, parse_hand, parse_tiles, parse_wind
from mcr_rulepack.notation.source import quote
from mcr_rulepack.notation.writing import format_tiles
from mcr_rulepack.tiles import BY_CODE, CODES, KINDS, Tile, Wind

_FLAGS: Final = ("self_draw", "last_of_kind", "last_of_wall", "kong")
_KINDS: Final = {kind.name.lower(): kind for kind in MeldKind}
_MOST_ITEMS: Final = 18


def hand_from_object(value: object) -> Parts:
    """Read a hand's parts. Unknown keys are ignored, and null counts as absent."""
    if not isinstance(value, Mapping):
        raise _wrong("a hand", "an object", value)
    written = value.get("text") if value.get("hand") is None else value["hand"]
    if written is None:
        raise NotationError("bad_object", 'the object has no "hand"')
    concealed, melds, context = (
        parse_hand(written)
        if isinstance(written, str)
        else (_tiles('"hand"', written), (), Context())
    )
    if value.get("win") is not None:
        concealed += (_tile('"win"', value["win"]),)
        if len(concealed) % 3 != 2:
            raise HandError(
                "tile_count",
                f'{len(concealed) - 1} tiles in "hand" do not fit a "win"; '
                "expected 1, 4, 7, 10 or 13, without the winning tile",
            )
    if value.get("melds") is not None:
        melds += tuple(map(_meld, _items('"melds"', value["melds"])))
    return concealed, melds, _context(value, context)


def hand_to_object(
    concealed: Sequence[Tile], melds: Iterable[Meld], context: Context
) -> dict[str, object]:
    codes = [CODES[tile] for tile in concealed]
    win = codes.pop() if len(codes) % 3 == 2 else None
    return {
        "hand": codes,
        "melds": [
            {"kind": meld.kind.name.lower(), "tiles": [CODES[tile] for tile in meld.tiles]}
            for meld in melds
        ],
        "win": win,
        **context._asdict(),
        "seat": context.seat.name.lower(),
        "prevalent": context.prevalent.name.lower(),
    }


def _wrong(what: str, expected: str, value: object) -> NotationError:
    return NotationError("bad_object", f"{what} must be {expected}, not {quote(value)}")


def _items(what: str, value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise _wrong(what, "a list", value)
    if len(value) > _MOST_ITEMS:
        raise HandError("tile_count", f"{what} has {len(value)} items, too many for a hand")
    return value


def _tile(what: str, value: object) -> Tile:
    if isinstance(value, str):
        if (tile := BY_CODE.get(value, KINDS)) < KINDS:
            return tile
        if len(tiles := parse_tiles(value)) == 1:
            return tiles[0]
    raise _wrong(what, 'one tile, such as "W1"', value)


def _tiles(what: str, value: object) -> tuple[Tile, ...]:
    if isinstance(value, str):
        return parse_tiles(value)
    each = f"each of {what}"
    return tuple([_tile(each, item) for item in _items(what, value)])


def _meld(value: object) -> Meld:
    if not isinstance(value, Mapping):
        raise _wrong("a meld", 'an object with "kind" and "tiles"', value)
    name = value.get("kind")
    kind = _KINDS.get(name.lower()) if isinstance(name, str) else None
    if kind is None:
        raise _wrong('a meld\'s "kind"', "chow, pung, kong or concealed_kong", name)
    tiles = _tiles('a meld\'s "tiles"', value.get("tiles"))
    meld = Meld(kind, meld_of(tiles).tile)
    if list(meld.tiles) != sorted(tiles):
        raise HandError("bad_meld", f"[{format_tiles(tiles)}] is not a {name}")
    return meld


def _context(value: Mapping[Any, object], context: Context) -> Context:
    changes: dict[str, Any] = {}
    for key in Context._fields:
        given = value.get(key)
        if given is None:
            continue
        if key in _FLAGS:
            if not isinstance(given, int) or given not in (0, 1):
                raise _wrong(f'"{key}"', "true or false", given)
            changes[key] = bool(given)
        elif key == "flowers":
            if type(given) is not int:
                raise _wrong('"flowers"', "a whole number", given)
            changes[key] = given
        elif type(given) is int and 0 <= given < len(Wind):
            changes[key] = Wind(given)
        elif isinstance(given, str):
            changes[key] = parse_wind(given)
        else:
            raise _wrong(f'"{key}"', 'a wind, such as "east" or 0', given)
    return context._replace(**changes)
