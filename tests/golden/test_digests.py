"""Every pack still reproduces, move for move, what a stored match says that its moves led to."""

import json
import shutil
from pathlib import Path

import pytest

from mahjong_host import Audit, Journal
from tests.golden.make_digests import MATCHES
from tests.golden.make_matches import KEYS

FOLDER = Path(__file__).parent / "digests-2"


@pytest.mark.parametrize("match", MATCHES)
def test_a_stored_match_is_reproduced(match, tmp_path):
    with Journal(shutil.copy(FOLDER / "journal.sqlite", tmp_path), KEYS) as journal:
        audit = Audit(journal, match, MATCHES[match][0])
        *_, last = audit
    results = audit.pack.results(last.state)
    assert (results.finished, audit.unconfirmed) == (True, 0)
    assert list(results.scores) == json.loads((FOLDER / "scores.json").read_text())[match]
