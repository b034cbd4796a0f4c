"""Writes docs/fans.md from the scorer and the tested hands: python -m tests.scoring.fan_table"""

from pathlib import Path

from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import ALL_FANS, BOTZONE, GREEN_BOOK, Fan, score
from tests.scoring.cases import CASES, NOT_FROM_THE_SAME_SETS

_OPENING = """\
# The 81 fans

Every example scores its fan in both profiles, and every near miss is a winning shape that does not.
Try one with `mcr score HAND`. The last tile wins, on a discard to East in the East round unless a
context follows the `|`. [rules.md](rules.md) says how fans are counted and where the profiles
differ. This page is written by `python -m tests.scoring.fan_table`.

- **No.** is the Green Book's number. The mixed kongs are not one of the 81 and have none.
- **Excludes** lists the fans that are not added. One in brackets can still score with another set.
  One marked *g* or *b* is excluded only in `green-book` or only in `botzone`.
- **Total** is the example's, in `green-book`.
"""
_HEADING = """
## {}

| No. | Fan | Condition | Excludes | Example | Total | Near miss |
|---|---|---|---|---|---|---|
"""


def _excludes(fan):
    green, botzone = set(GREEN_BOOK.excludes(fan)), set(BOTZONE.excludes(fan))
    marks = {**dict.fromkeys(green - botzone, " *g*"), **dict.fromkeys(botzone - green, " *b*")}
    outright = [f"{other:d}{marks.get(other, '')}" for other in sorted(green | botzone)]
    return ", ".join(outright + [f"({other})" for other in NOT_FROM_THE_SAME_SETS.get(fan, ())])


def _row(fan):
    condition = fan.description
    if BOTZONE.points(fan) != GREEN_BOOK.points(fan):
        condition += f" ({BOTZONE.points(fan)} points in `botzone`)"
    cells = (
        f"{fan:d}" if isinstance(fan, Fan) else "",
        f"{fan.english}<br>{fan.chinese}<br>`{fan.id}`",
        condition,
        _excludes(fan),
        f"`{fan.example}`",
        str(score(Hand.parse(fan.example)).total),
        f"`{CASES[fan].near_miss}`",
    )
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


def page():
    text = _OPENING
    for points in dict.fromkeys(map(GREEN_BOOK.points, ALL_FANS)):
        text += _HEADING.format("1 point" if points == 1 else f"{points} points")
        text += "".join(_row(fan) for fan in ALL_FANS if GREEN_BOOK.points(fan) == points)
    return text


if __name__ == "__main__":
    (Path(__file__).parents[2] / "docs/fans.md").write_text(page(), encoding="utf-8", newline="\n")
