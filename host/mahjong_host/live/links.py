"""Links: a match and a viewer in a form that fits a URL, with a MAC that any server can check."""

import base64
import hashlib
import hmac
import re
from dataclasses import dataclass, replace
from typing import Final, Self

from mahjong_host.live.errors import LiveError, LiveFault

LINK: Final = re.compile(r"([\w-]{2,700})\.(\d|watch)(?:\.([\w-]{22}))?", re.ASCII)

_MAC_BYTES: Final = 16


@dataclass(frozen=True, slots=True)
class Link:
    match: str
    player: int | None
    mac: str = ""
    """Without one, the link names a seat and admits nobody."""

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (parts := LINK.fullmatch(text)):
            raise bad_link()
        try:
            match = base64.urlsafe_b64decode(parts[1] + "==").decode()
        except ValueError:
            raise bad_link() from None
        if not match.isprintable():
            raise bad_link()
        return cls(match, None if parts[2] == "watch" else int(parts[2]), parts[3] or "")

    def signed(self, secret: bytes) -> Self:
        named = str(replace(self, mac="")).encode()
        mac = hashlib.blake2b(named, digest_size=_MAC_BYTES, key=secret, person=b"rulepack.link")
        return replace(self, mac=_in_url(mac.digest()))

    def check(self, secret: bytes) -> None:
        if not hmac.compare_digest(self.mac, self.signed(secret).mac):
            raise bad_link()

    def __str__(self) -> str:
        viewer = "watch" if self.player is None else self.player
        return f"{_in_url(self.match.encode())}.{viewer}.{self.mac}".removesuffix(".")


def bad_link() -> LiveError:
    """One answer for every fault, which does not tell whether the match exists."""
    return LiveError(LiveFault.BAD_LINK, "this link leads to no table; was all of it copied?")


def _in_url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
