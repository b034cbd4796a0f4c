"""Tokens: one action, bound by a MAC to its match, player and decision."""

import base64
import hashlib
import hmac
from typing import Final

from mahjong_host.errors import TableError, TableFault
from mahjong_spi import Action

MAX_TOKEN_LENGTH: Final = 1024

_FORMAT: Final = b"\x01"
_MAC_BYTES: Final = 16
_MOST_PICKED: Final = 256


def issue(secret: bytes, match: str, player: int, action: Action) -> str:
    body = f"{action.decision}:{action.key}".encode()
    mac = hashlib.blake2b(
        bytes([player]) + match.encode() + b"\0" + body,
        digest_size=_MAC_BYTES,
        key=secret,
        person=b"rulepack.token",
    )
    return base64.urlsafe_b64encode(_FORMAT + mac.digest() + body).rstrip(b"=").decode()


def redeem(secret: bytes, match: str, player: int, token: str) -> Action:
    """The action that a token stands for, if this very token was issued to this player."""
    if isinstance(token, str) and len(token) <= MAX_TOKEN_LENGTH:
        try:
            body = base64.urlsafe_b64decode(token + "==")[len(_FORMAT) + _MAC_BYTES :]
            decision, _, key = body.decode().partition(":")
            action = Action(int(decision), key)
        except ValueError:
            pass
        else:
            if hmac.compare_digest(token, issue(secret, match, player, action)):
                return action
    raise TableError(TableFault.BAD_TOKEN, "that token was not issued to this player in this match")


def checked_tiles(tiles: object) -> list[int]:
    """The ids that a player sent with a token. Whether they may be picked is for the pack."""
    if (
        isinstance(tiles, list | tuple | set | frozenset)
        and len(tiles) <= _MOST_PICKED
        and all(type(tile) is int and tile.bit_length() <= 64 for tile in tiles)
    ):
        return list(tiles)
    raise TableError(TableFault.NOT_OFFERED, "the picked tiles must be a short list of their ids")
