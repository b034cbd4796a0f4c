import pickle

import pytest

from mcr_rulepack.bots.method import LeadTable, TableError, Tree

STORED = {"version": 1, "nodes": [["rank", 2.5, 1, 2], 0.1, 0.3]}


def test_a_tree_finds_its_features_by_name():
    tree = Tree.from_json(STORED, ["new", "rank"])
    assert (tree.chance((9, 2.5)), tree.chance((0, 3))) == (0.1, 0.3)
    assert tree.to_json() == STORED


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"nodes": []}, "1 to 20,000 nodes"),
        ({"nodes": [0.5] * 20_001}, "at most 20,000"),
        ({"nodes": [["rank", 1, 0, 1], 0.5]}, "later nodes"),
        ({"nodes": [["rank", 1, 1, 2], 0.5]}, "later nodes"),
        ({"nodes": [["suit", 1, 1, 1], 0.5]}, "unknown feature 'suit'"),
        ({"nodes": [float("nan")]}, "from 0 to 1"),
        ({"nodes": ["leaf"]}, "expected a chance"),
    ],
)
def test_a_broken_tree_is_refused(change, cause):
    with pytest.raises(TableError, match=cause):
        Tree.from_json(STORED | change, ["rank"])


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ([], "an object with 'leads'"),
        ({"leads": [0, 1], "chances": [0.5]}, "one chance for each"),
        ({"leads": [1, 1], "chances": [0, 1]}, "must rise"),
        ({"leads": [0, 1], "chances": [0.6, 0.5]}, "never fall"),
        ({"leads": [0, True], "chances": [0, 1]}, "expected a number"),
    ],
)
def test_a_broken_lead_table_is_refused(stored, cause):
    with pytest.raises(TableError, match=cause):
        LeadTable.from_json(stored)


def test_a_table_error_crosses_processes():
    assert str(pickle.loads(pickle.dumps(TableError("why")))) == "why"
