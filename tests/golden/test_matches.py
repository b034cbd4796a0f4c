"""MCR matches that earlier versions stored keep their scores, state hashes and events."""

import json
import lzma
import shutil
from functools import cache
from pathlib import Path

import pytest

from mahjong_host import Audit, Journal, Table, load_pack, to_json
from tests.golden.make_matches import KEYS, clock, summary

FOLDERS = sorted(Path(__file__).parent.glob("matches-*"))
PROFILES = [profile.id for profile in load_pack("mcr").descriptor.profiles[:2]]

pytestmark = [
    pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name),
    pytest.mark.parametrize("profile", PROFILES),
]


@cache
def expectations(folder):
    return json.loads(lzma.decompress((folder / "expected.json.xz").read_bytes()))


@pytest.fixture
def journal(folder, tmp_path):
    with Journal(shutil.copy(folder / "journal.sqlite", tmp_path), KEYS) as journal:
        yield journal


def go_on(table, moves):
    for move in moves:
        if move:
            assert table.submit(*move)
        else:
            table.expire()
    assert table.finished


def audited_results(journal, match):
    audit = Audit(journal, match)
    *_, last = audit
    return to_json(audit.pack.results(last.state))


def test_a_whole_match_is_as_it_was_played(journal, folder, profile):
    match = f"{profile}-whole"
    stored = expectations(folder)[match]["stored"]
    assert summary(Table.open(journal, match, clock=clock)) == stored
    assert audited_results(journal, match) == stored["results"]


def test_a_half_played_match_is_resumed_finished_and_verified(journal, folder, profile):
    match = f"{profile}-half"
    expected, table = expectations(folder)[match], Table.open(journal, match, clock=clock)
    assert summary(table) == expected["stored"]
    go_on(table, expected["rest"])
    assert summary(table) == expected["ending"]
    assert audited_results(journal, match) == expected["ending"]["results"]


def test_a_snapshot_of_a_half_played_match_ends_the_same_way(folder, profile):
    match = f"{profile}-half"
    expected, data = expectations(folder)[match], (folder / f"{match}.snapshot").read_bytes()
    table = Table.restore("mcr", data, match=match, keys=KEYS, clock=clock)
    go_on(table, expected["rest"])
    assert table.state_hash == expected["ending"]["state_hash"]
    assert to_json(table.results()) == expected["ending"]["results"]
