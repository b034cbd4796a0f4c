"""What a platform needs to host any rule pack: tables, their journal, and the packs it trusts."""

from mahjong_host.audit import Audit, Step
from mahjong_host.errors import JournalError, JournalFault, Refusal, TableError
from mahjong_host.fairness import commitment_to
from mahjong_host.journal import Journal
from mahjong_host.keyring import load_keyring
from mahjong_host.packs import ListedPack, LoadedPack, list_packs, load_pack
from mahjong_host.table import Numbered, Offer, Table, View
from mahjong_host.watch.page import replay_page

__all__ = [
    "Audit",
    "Journal",
    "JournalError",
    "JournalFault",
    "ListedPack",
    "LoadedPack",
    "Numbered",
    "Offer",
    "Refusal",
    "Step",
    "Table",
    "TableError",
    "View",
    "commitment_to",
    "list_packs",
    "load_keyring",
    "load_pack",
    "replay_page",
]
