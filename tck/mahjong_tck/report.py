"""What a run found, as values, text, JSON and JUnit."""

from collections import Counter
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Final
from xml.etree import ElementTree

from mahjong_tck.registry import Clause
from mahjong_textio.quoting import printable

FORMAT: Final = 1
_FAILURES_IN_TEXT: Final = 2


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOT_APPLICABLE = "not_applicable"
    """The pack has nothing of the kind that the clause is about."""
    NOT_EXERCISED = "not_exercised"
    """The clause never ran, which is not a pass."""


@dataclass(frozen=True, slots=True)
class Failure:
    """A clause's first failure in one match."""

    case: str
    seed: int | None
    """The match's seed is ``seed_from`` of this. A scenario has its own, and this picks moves."""
    step: int | None
    """How many actions had been applied."""
    expected: str
    actual: str
    command: str
    """Reproduces it."""

    def __str__(self) -> str:
        where = "" if self.seed is None else f", seed {self.seed}, step {self.step}"
        lines = (
            f"case {self.case}{where}",
            f"  expected:  {self.expected}",
            f"  actual:    {self.actual}",
            f"  reproduce: {self.command}",
        )
        return "\n".join(map(printable, lines))


@dataclass(frozen=True, slots=True)
class Outcome:
    clause: Clause
    verdict: Verdict
    exercised: int
    """How many times the clause was put to the test."""
    failures: tuple[Failure, ...] = ()

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.PASS, Verdict.NOT_APPLICABLE)

    def explain(self, limit: int | None = None) -> str:
        """The clause, and why it did not pass."""
        lines = [self.clause.text, *map(str, self.failures[:limit])]
        if more := len(self.failures) - len(self.failures[:limit]):
            lines.append(f"and in {more} more, which the JSON and JUnit reports list")
        if self.verdict is Verdict.NOT_EXERCISED:
            lines.append("No position put it to the test. Mend any failures, or add a scenario.")
        if self.verdict is Verdict.NOT_APPLICABLE:
            lines.append(f"It applies only if {self.clause.needs}.")
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Report:
    """It holds no times or paths of its own: the same sound pack always gets the same report."""

    pack: str
    pack_version: str | None
    kit_version: str
    contract_version: str
    effort: str
    seed: int
    clauses: tuple[Outcome, ...]
    remarks: tuple[str, ...] = ()
    """What an author should know, though it breaks no clause."""

    @property
    def passed(self) -> bool:
        """Whether every clause passed or does not apply."""
        return all(outcome.passed for outcome in self.clauses)

    def outcome(self, clause: str) -> Outcome:
        return {outcome.clause.id: outcome for outcome in self.clauses}[clause]

    @property
    def summary(self) -> str:
        counts = Counter(outcome.verdict for outcome in self.clauses)
        tally = ", ".join(f"{counts[v]} {v.replace('_', ' ')}" for v in Verdict if counts[v])
        pack = printable(f"{self.pack} {self.pack_version or ''}".strip())
        run = f"kit {self.kit_version}, {self.effort}, seed {self.seed}"
        return f"{pack} {'passed' if self.passed else 'did not pass'}: {tally} ({run})"

    def to_text(self) -> str:
        width = max(len(outcome.clause.id) for outcome in self.clauses)
        lines = [
            f"{o.verdict.replace('_', ' ') if o.passed else o.verdict.replace('_', ' ').upper():14}"
            f" {o.clause.id:{width}} {o.exercised:>9,}"
            for o in self.clauses
        ]
        failed = [outcome for outcome in self.clauses if outcome.failures]
        for outcome in failed or [outcome for outcome in self.clauses if not outcome.passed]:
            lines += ["", f"{outcome.clause.id}: {outcome.explain(_FAILURES_IN_TEXT)}"]
        for remark in self.remarks:
            lines += ["", f"Note: {printable(remark)}"]
        return "\n".join([*lines, "", self.summary])

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "passed": self.passed,
            "pack": {"id": self.pack, "version": self.pack_version},
            "kit": {"version": self.kit_version, "contract": self.contract_version},
            "effort": self.effort,
            "seed": self.seed,
            "remarks": list(self.remarks),
            "clauses": [
                {
                    "id": outcome.clause.id,
                    "verdict": outcome.verdict.value,
                    "exercised": outcome.exercised,
                    "failures": [asdict(failure) for failure in outcome.failures],
                }
                for outcome in self.clauses
            ],
        }

    def to_junit(self) -> str:
        """A test case for each clause. One that was not exercised is an error."""
        tags = {
            Verdict.FAIL: "failure",
            Verdict.NOT_EXERCISED: "error",
            Verdict.NOT_APPLICABLE: "skipped",
        }
        counts, name = Counter(outcome.verdict for outcome in self.clauses), printable(self.pack)
        root = ElementTree.Element("testsuites")
        suite = ElementTree.SubElement(
            root,
            "testsuite",
            name=f"mahjong_tck.{name}",
            tests=str(len(self.clauses)),
            failures=str(counts[Verdict.FAIL]),
            errors=str(counts[Verdict.NOT_EXERCISED]),
            skipped=str(counts[Verdict.NOT_APPLICABLE]),
        )
        properties = ElementTree.SubElement(suite, "properties")
        for key in ("pack_version", "kit_version", "contract_version", "effort", "seed"):
            ElementTree.SubElement(properties, "property", name=key, value=str(getattr(self, key)))
        for outcome in self.clauses:
            test = ElementTree.SubElement(suite, "testcase", classname=name, name=outcome.clause.id)
            if tag := tags.get(outcome.verdict):
                detail = ElementTree.SubElement(test, tag, message=outcome.verdict.value)
                detail.text = outcome.explain()
        ElementTree.indent(root)
        xml: bytes = ElementTree.tostring(root, encoding="us-ascii", xml_declaration=True)
        return xml.decode() + "\n"
