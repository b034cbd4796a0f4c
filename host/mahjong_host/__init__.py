"""What a platform needs to host any rule pack: tables, their journal, and the packs it trusts."""

from mahjong_host.errors import JournalError, JournalFault, TableError, TableFault
from mahjong_host.keyring import load_keyring
from mahjong_host.match.credit import MovedBy
from mahjong_host.match.fairness import commitment_to
from mahjong_host.match.history import Edition
from mahjong_host.packs import ListedPack, LoadedPack, list_packs, load_pack
from mahjong_host.records.checking import CheckedHand, check_record
from mahjong_host.records.reading import read_records
from mahjong_host.review.judging import Mistake, Review, review_match, review_record
from mahjong_host.storage.journal import Journal, StoredMatch
from mahjong_host.tables.audit import Audit, Step
from mahjong_host.tables.moment import NumberedEvent, Offer, Scene, View
from mahjong_host.tables.table import Table
from mahjong_host.tables.wire import to_json
from mahjong_host.watch.page import record_page, replay_page

__all__ = [
    "Audit",
    "CheckedHand",
    "Edition",
    "Journal",
    "JournalError",
    "JournalFault",
    "ListedPack",
    "LoadedPack",
    "Mistake",
    "MovedBy",
    "NumberedEvent",
    "Offer",
    "Review",
    "Scene",
    "Step",
    "StoredMatch",
    "Table",
    "TableError",
    "TableFault",
    "View",
    "check_record",
    "commitment_to",
    "list_packs",
    "load_keyring",
    "load_pack",
    "read_records",
    "record_page",
    "replay_page",
    "review_match",
    "review_record",
    "to_json",
]
