"""One pytest test for each clause."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from mahjong_spi import RulePackError
from mahjong_tck.report import Report, Verdict
from mahjong_tck.supervisor import Target, check, select


def clause_tests(
    target: str | Target, *, clauses: Iterable[str] = (), **settings: Any
) -> Callable[[str], None]:
    """A parametrized test: ``test_clause = clause_tests("my-pack")``. Arguments are ``check``'s.

    The kit runs once, when the first of the tests does.
    """
    import pytest  # slow to import, and of no use to a host

    ids = select(clauses)

    @cache
    def run() -> Report | RulePackError:
        try:
            return check(target, clauses=ids, **settings)
        except RulePackError as error:
            return error

    @pytest.mark.parametrize("clause", ids)
    def test_clause(clause: str) -> None:
        if isinstance(report := run(), RulePackError):
            pytest.fail(str(report), pytrace=False)
        unasked = [outcome for outcome in report.clauses if outcome.clause.id not in ids]
        for outcome in (*unasked, report.outcome(clause)):
            if outcome.verdict is Verdict.NOT_APPLICABLE:
                pytest.skip(f"applies only if {outcome.clause.needs}")
            if not outcome.passed:
                pytest.fail(f"{outcome.clause.id}: {outcome.explain()}", pytrace=False)

    return test_clause
