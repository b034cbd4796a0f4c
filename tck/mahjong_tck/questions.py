"""A bot's arguments as text, so that a process that has never seen the match can put them to it."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any, Final

import mahjong_spi as spi
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import Raised, describe, digest

_RECORDS: Final = (
    *(spi.TileView, spi.Move, spi.Action, spi.Zone, spi.PlayerView, spi.WallGeometry),
    *(spi.PublicView, spi.PrivateView, spi.HandResult, spi.Line),
)
_ATOMS: Final = (int, str, bool, float, type(None), spi.ZoneKind)


def written(*arguments: object) -> str:
    return b64encode(pickle.dumps(_bare(arguments))).decode()


def answer(pack: Guarded, question: str) -> str:
    """The question is the kit's own, from a worker that ran the same pack."""
    try:
        return summary(pack.call("choose", *pickle.loads(b64decode(question))))
    except Raised as raised:
        return raised.actual


def summary(choice: spi.Choice) -> str:
    return f"{describe(choice.action.key)}, in a choice with digest {digest(choice)}"


def _bare(value: Any) -> Any:
    """A copy in the contract's own types, without whatever a subclass might carry."""
    if type(value) in _ATOMS:
        return value
    if isinstance(value, Mapping):
        return {_bare(key): _bare(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_bare, value))
    if isinstance(value, tuple):
        kind: Any = next((kind for kind in _RECORDS if isinstance(value, kind)), tuple)
        return tuple.__new__(kind, map(_bare, value))
    return next(kind(value) for kind in (int, float, str) if isinstance(value, kind))
