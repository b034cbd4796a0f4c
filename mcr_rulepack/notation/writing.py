"""The compact notation, written."""

from collections.abc import Iterable, Sequence
from typing import Final

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_WIND, SHORT_NAMES, Tile
from mcr_rulepack.context import Context

_PLAIN: Final = Context()


def _place(tile: Tile) -> int:
    """People write dots before bamboo; tile numbers have them the other way round."""
    return tile if not 9 <= tile < FIRST_WIND else tile + 9 if tile < 18 else tile - 9


def sort_tiles(tiles: Iterable[Tile]) -> list[Tile]:
    """Put tiles in the order in which they are written: m, p, s, honors."""
    return sorted(tiles, key=_place)


def format_tiles(tiles: Iterable[Tile]) -> str:
    """Write tiles in the order given. Rising ranks share their suit's letter: ``123m1mEE``."""
    parts: list[str] = []
    previous = ""
    for tile in tiles:
        name = SHORT_NAMES[tile]
        if name[1:] and name[1:] == previous[1:] and name >= previous:
            parts[-1] = previous[0]
        parts.append(name)
        previous = name
    return "".join(parts)


def format_meld(meld: Meld) -> str:
    # Only the offer digit tells an exposed kong from a concealed one.
    return f"[{format_tiles(meld.tiles)}{',1' if meld.kind is MeldKind.KONG else ''}]"


def format_hand(concealed: Sequence[Tile], melds: Iterable[Meld], context: Context) -> str:
    """The canonical form: sorted melds, sorted tiles, the winning tile, any context."""
    held = len(concealed) - (len(concealed) % 3 == 2)
    text = "".join(map(format_meld, sorted(melds, key=lambda meld: (_place(meld.tile), meld.kind))))
    text += format_tiles([*sort_tiles(concealed[:held]), *concealed[held:]])
    if context != _PLAIN:
        flags = (context.self_draw, context.last_of_kind, context.last_of_wall, context.kong)
        text += f"|{'ESWN'[context.prevalent]}{'ESWN'[context.seat]}"
        text += "".join("01"[flag] for flag in flags)
    return f"{text}|{context.flowers}" if context.flowers else text
