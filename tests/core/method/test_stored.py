from dataclasses import dataclass
from typing import NamedTuple

import pytest

from mahjong_core.method import FittedTableError, LeadTable, TableFormat, Tree


class Features(NamedTuple):
    new: int
    rank: float


@dataclass
class Tables:
    tree: Tree
    leads: LeadTable

    def __post_init__(self):
        self.tree.check_features("tree", Features._fields)


FORMAT = TableFormat("example", 1, Tables)
STORED = {
    "format": "example",
    "version": 1,
    "tree": {"version": 1, "nodes": [["rank", 2.5, 1, 2], 0.1, 0.3]},
    "leads": {"leads": [0, 1], "chances": [0.5, 0.6]},
}


def test_a_tree_finds_its_features_by_name():
    tree = FORMAT.read(STORED).tree
    assert (tree.chance(Features(9, 2.5)), tree.chance(Features(0, 3))) == (0.1, 0.3)


def test_tables_are_written_as_they_were_read():
    assert repr(FORMAT.write(FORMAT.read(STORED))) == repr(STORED)


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("tree", {"version": 2}, "version 2"),
        ("tree", {"nodes": []}, r"length >= 1 - at `\$.tree.nodes`"),
        ("tree", {"nodes": [0.5] * 20_001}, "length <= 20000"),
        ("tree", {"nodes": [["rank", 1, 0, 1], 0.5]}, "later nodes"),
        ("tree", {"nodes": [["rank", 1, 1, 2], 0.5]}, "later nodes"),
        ("tree", {"nodes": [["count", 1, 1, 1], 0.5]}, "unknown feature 'count'"),
        ("tree", {"nodes": [float("nan")]}, r"`float` >= 0.0 - at `\$.tree.nodes\[0\]`"),
        ("tree", {"nodes": ["leaf"]}, "got `str`"),
        ("leads", {"chances": [0.5]}, "one chance for each"),
        ("leads", {"leads": [1, 1]}, "must rise"),
        ("leads", {"leads": [0, float("inf")]}, r"at `\$.leads.leads\[1\]`"),
        ("leads", {"leads": [0, 10**400]}, r"at `\$.leads.leads\[1\]`"),
        ("leads", {"chances": [0.6, 0.5]}, "never fall"),
        ("leads", {"leads": [0, True]}, "got `bool`"),
    ],
)
def test_a_broken_table_is_refused_with_its_place(member, change, cause):
    with pytest.raises(FittedTableError, match=cause):
        FORMAT.read(STORED | {member: STORED[member] | change})


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ([], "Expected `object`, got `array`"),
        ({}, "not fitted tables"),
        (STORED | {"version": 2, "tree": "something new"}, "version 2 are not supported"),
    ],
)
def test_another_kind_of_file_is_refused_before_its_members_are_read(stored, cause):
    with pytest.raises(FittedTableError, match=cause):
        FORMAT.read(stored)
