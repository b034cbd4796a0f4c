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
from mahjong_spi.codec import Plain, decode, decode_record, encode
from mahjong_spi.descriptor import (
    CONTRACT_VERSION,
    Descriptor,
    Face,
    Figure,
    Profile,
    fits_contract,
)
from mahjong_spi.descriptor_file import packaged_descriptor, read_descriptor
from mahjong_spi.discovery import discover, find, load
from mahjong_spi.errors import (
    BytesError,
    CodedError,
    PackError,
    RecordError,
    RequestError,
    RulePackError,
    SnapshotError,
    SnapshotFault,
)
from mahjong_spi.keyring import Keyring
from mahjong_spi.notes import Badge, Counter, Mark, Notes
from mahjong_spi.options import Option, OptionValue
from mahjong_spi.pack import RulePack, Scenario, optional_method
from mahjong_spi.plugin import DESCRIPTOR_ENTRY_POINT_GROUP, ENTRY_POINT_GROUP, Plugin, hookimpl
from mahjong_spi.records import Record, RecordedHand
from mahjong_spi.results import HandResult, Line, Results, ranks_of
from mahjong_spi.setup import MAX_NAME_LENGTH, SEED_BYTES, MatchSetup, new_seed, seed_from
from mahjong_spi.snapshot import Migration, Snapshot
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
    "DESCRIPTOR_ENTRY_POINT_GROUP",
    "END_MATCH",
    "ENTRY_POINT_GROUP",
    "MAX_NAME_LENGTH",
    "SEED_BYTES",
    "SYSTEM",
    "Action",
    "Badge",
    "BytesError",
    "Choice",
    "CodedError",
    "Counter",
    "Descriptor",
    "Estimate",
    "Event",
    "Face",
    "Figure",
    "HandResult",
    "Keyring",
    "Line",
    "Mark",
    "MatchSetup",
    "Migration",
    "Move",
    "Notes",
    "Option",
    "OptionValue",
    "PackError",
    "Plain",
    "PlayerView",
    "Plugin",
    "PrivateView",
    "Profile",
    "PublicView",
    "Record",
    "RecordError",
    "RecordedHand",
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
    "fits_contract",
    "hookimpl",
    "load",
    "new_seed",
    "optional_method",
    "packaged_descriptor",
    "ranks_of",
    "read_descriptor",
    "seed_from",
]
