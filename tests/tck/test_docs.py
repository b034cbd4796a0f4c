"""The kit's page sums up every group of clauses."""

import re
from pathlib import Path

from mahjong_tck import CLAUSES


def test_the_page_lists_the_registrys_groups():
    page = (Path(__file__).parents[2] / "docs" / "kit.md").read_text(encoding="utf-8")
    section = page.split("\n## Clauses\n")[1].split("\n## ")[0]
    groups = list(dict.fromkeys(clause.group for clause in CLAUSES))
    assert re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE) == groups
