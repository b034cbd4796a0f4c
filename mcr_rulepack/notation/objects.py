"""Hands as JSON objects."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, TypeVar

from mahjong_textio.quoting import quote
from mcr_rulepack.context import Context
from mcr_rulepack.errors import HandError, NotationError
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.notation.reading import Parts, meld_of, parse_hand, parse_tiles, parse_wind
from mcr_rulepack.notation.writing import format_tiles
from mcr_rulepack.tiles import BY_CODE, CODES, KINDS, Tile, Wind

_T = TypeVar("_T")

_KINDS: Final = {kind.name.lower(): kind for kind in MeldKind}
_MOST_ITEMS: Final = 18


def hand_from_object(value: object) -> Parts:
    from mcr_rulepack.notation.shapes import hand_object

    given = hand_object(value)
    if given.hand is None:
        raise NotationError("bad_object", 'the object has no "hand"')
    concealed, melds, context = (
        parse_hand(given.hand)
        if isinstance(given.hand, str)
        else (_tiles("hand", given.hand), (), Context())
    )
    if given.win is not None:
        concealed += (_tile("win", given.win),)
        if len(concealed) % 3 != 2:
            raise HandError(
                "tile_count",
                f'{len(concealed) - 1} tiles in "hand" do not fit a "win"; '
                "expected 1, 4, 7, 10 or 13, without the winning tile",
            )
    melds += tuple(_meld(meld.kind, meld.tiles) for meld in _few("melds", given.melds or ()))
    changes = {
        key: read(stated)
        for key, read in _CONTEXT.items()
        if (stated := getattr(given, key)) is not None
    }
    return concealed, melds, context._replace(**changes)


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


def _few(key: str, items: Sequence[_T]) -> Sequence[_T]:
    if len(items) > _MOST_ITEMS:
        raise HandError("tile_count", f'"{key}" has {len(items)} items, too many for a hand')
    return items


def _tile(key: str, text: str) -> Tile:
    if (tile := BY_CODE.get(text, KINDS)) < KINDS:
        return tile
    if len(tiles := parse_tiles(text)) == 1:
        return tiles[0]
    raise NotationError("bad_object", f'{key}: expected one tile, such as "W1", not {quote(text)}')


def _tiles(key: str, written: str | Sequence[str]) -> tuple[Tile, ...]:
    if isinstance(written, str):
        return parse_tiles(written)
    return tuple([_tile(key, text) for text in _few(key, written)])


def _meld(name: str, written: str | Sequence[str]) -> Meld:
    if name.lower() not in _KINDS:
        cause = f"a meld's kind is chow, pung, kong or concealed_kong, not {quote(name)}"
        raise NotationError("bad_object", cause)
    tiles = _tiles("tiles", written)
    meld = Meld(_KINDS[name.lower()], meld_of(tiles).tile)
    if list(meld.tiles) != sorted(tiles):
        raise HandError("bad_meld", f"[{format_tiles(tiles)}] is not a {name}")
    return meld


def _wind(stated: int | str) -> Wind:
    return parse_wind(stated) if isinstance(stated, str) else Wind(stated)


_CONTEXT: Final[dict[str, Callable[[Any], Any]]] = {
    **dict.fromkeys(("self_draw", "last_of_kind", "last_of_wall", "kong"), bool),
    **dict.fromkeys(("seat", "prevalent"), _wind),
    "flowers": int,
}
