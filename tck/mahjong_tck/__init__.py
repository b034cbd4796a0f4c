"""The conformance kit: it plays a rule pack, and reports each clause of the contract it breaks."""

from typing import Final

from mahjong_tck.as_tests import clause_tests
from mahjong_tck.registry import Clause, all_clauses
from mahjong_tck.report import Failure, Outcome, Report, Verdict
from mahjong_tck.supervisor import Target, check

CLAUSES: Final[tuple[Clause, ...]] = all_clauses()

__all__ = [
    "CLAUSES",
    "Clause",
    "Failure",
    "Outcome",
    "Report",
    "Target",
    "Verdict",
    "check",
    "clause_tests",
]
