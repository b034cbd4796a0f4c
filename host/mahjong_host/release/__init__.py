"""Signed releases of rule packs: publishing them, verifying them and installing from them."""

from mahjong_host.release.documents import Upgrade
from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.keys import Key, generate_key, read_key
from mahjong_host.release.operating import install, uninstall, verify
from mahjong_host.release.publishing import add, init, renew, revoke, rotate
from mahjong_host.release.summary import Summary

__all__ = [
    "Key",
    "ReleaseError",
    "Summary",
    "Upgrade",
    "add",
    "generate_key",
    "init",
    "install",
    "read_key",
    "renew",
    "revoke",
    "rotate",
    "uninstall",
    "verify",
]
