"""Tiles and moves in words, for labels, events and results."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from mahjong_core import tiles
from riichi_rulepack.faces import FIVES, KIND, NAMES, Face, is_red, sorting_key
from riichi_rulepack.moves import Act, Event, Meld
from riichi_rulepack.scoring import WinningHand

KINDS_OF_EVENT: Final = {act: act.name.lower() for act in Act}

ENGLISH: Final[tuple[str, ...]] = (
    *tiles.ENGLISH[: tiles.KINDS],
    *(f"Red {tiles.ENGLISH[five]}" for five in FIVES),
)


def meld_name(move: Event) -> str:
    """Such as ``3-4-5 Dots, with the red five``."""
    meld = Meld.of(move)
    name = ENGLISH[meld.tile]
    if move.act is Act.CHI:
        rank = meld.tile % 9 + 1
        name = f"{rank}-{rank + 1}-{ENGLISH[meld.tile + 2]}"
    return name + ", with the red five" * any(map(is_red, meld.faces))


def hand_text(hand: WinningHand) -> str:
    """Such as ``34m055p [PPP] (9999s) +2m``. Brackets hold open melds, parentheses closed kans."""
    melds = [
        f"({_short(meld.faces)})" if meld.act is Act.CLOSED_KAN else f"[{_short(meld.faces)}]"
        for meld in hand.melds
    ]
    return " ".join([_short(hand.concealed), *melds, f"+{_short([hand.face])}"])


def _short(faces: Iterable[Face]) -> str:
    def suit(face: Face) -> str:
        return NAMES[face][1] if KIND[face] < tiles.FIRST_WIND else ""

    return "".join(
        "".join("0" if is_red(face) else NAMES[face][0] for face in alike) + letter
        for letter, alike in groupby(sorted(faces, key=sorting_key), key=suit)
    )
