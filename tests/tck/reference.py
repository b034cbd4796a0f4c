"""The clause tables of docs/kit.md. Run `python -m tests.tck.reference` to renew them."""

from itertools import groupby
from pathlib import Path

from mahjong_tck import CLAUSES

PAGE = Path(__file__).parents[2] / "docs" / "kit.md"
MARK = "<!-- The rest is generated from the kit's registry: python -m tests.tck.reference -->\n"


def current_page():
    lines = []
    for group, clauses in groupby(CLAUSES, key=lambda clause: clause.group):
        lines += ["", f"### {group}", "", "| Clause | Requirement |", "|---|---|"]
        for clause in clauses:
            condition = f" *Applies if {clause.needs}.*" if clause.needs else ""
            lines.append(f"| `{clause.id}` | {clause.text}{condition} |")
    prose, _ = PAGE.read_text(encoding="utf-8").split(MARK)
    return prose + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
