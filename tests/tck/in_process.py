"""The kit without its worker processes, whose start would be most of these tests' time."""

from contextlib import suppress

from mahjong_tck.findings import Findings
from mahjong_tck.pulse import Pulse
from mahjong_tck.runner import Job, Runner
from mahjong_tck.supervisor import select


class Caught(BaseException):
    pass


def run(plugin, clauses=(), case=None, effort="standard", until_failure=False):
    job = Job(select(clauses), effort, case=case)
    findings = Findings(job)

    def tell(kind, **fields):
        findings.receive(kind, **fields)
        if until_failure and kind == "failed" and findings.report().outcome(clauses[0]).failures:
            raise Caught

    with suppress(Caught):
        Runner(plugin, job, Pulse(), tell).run()
    return findings.report()
