"""The contract between mahjong rule packs and the platforms that host them."""

from mahjong_spi.actions import (
    END_MATCH,
    SYSTEM,
    Action,
    Choice,
    Estimate,
    Event,
    Scheduled,
    Transition,
    Violation,
    ViolationCode,
)
from mahjong_spi.codec import decode, decode_record, encode
from mahjong_spi.descriptor import CONTRACT_VERSION, Descriptor, Face, Profile
from mahjong_spi.descriptor_file import packaged_descriptor
from mahjong_spi.discovery import discover, find, load
from mahjong_spi.errors import (
    BytesError,
    PackError,
    RequestError,
    RulePackError,
    SnapshotError,
    SnapshotFault,
)
from mahjong_spi.keyring import Keyring
from mahjong_spi.options import Option
from mahjong_spi.pack import RulePack, Scenario
from mahjong_spi.plugin import Plugin, hookimpl
from mahjong_spi.results import HandResult, Line, Results, ranks_of
from mahjong_spi.setup import MatchSetup, new_seed, seed_from
from mahjong_spi.snapshot import Snapshot
from mahjong_spi.views import (
    Move,
    PlayerView,
    PrivateView,
    PublicView,
    TileView,
    WallGeometry,
    Zone,
    ZoneKind,
)

__all__ = [
    "CONTRACT_VERSION",
    "END_MATCH",
    "SYSTEM",
    "Action",
    "BytesError",
    "Choice",
    "Descriptor",
    "Estimate",
    "Event",
    "Face",
    "HandResult",
    "Keyring",
    "Line",
    "MatchSetup",
    "Move",
    "Option",
    "PackError",
    "PlayerView",
    "Plugin",
    "PrivateView",
    "Profile",
    "PublicView",
    "RequestError",
    "Results",
    "RulePack",
    "RulePackError",
    "Scenario",
    "Scheduled",
    "Snapshot",
    "SnapshotError",
    "SnapshotFault",
    "TileView",
    "Transition",
    "Violation",
    "ViolationCode",
    "WallGeometry",
    "Zone",
    "ZoneKind",
    "decode",
    "decode_record",
    "discover",
    "encode",
    "find",
    "hookimpl",
    "load",
    "new_seed",
    "packaged_descriptor",
    "ranks_of",
    "seed_from",
]
