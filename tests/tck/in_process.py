"""The kit without its worker processes, whose start would be most of these tests' time."""

from contextlib import suppress

from mahjong_tck.pulse import Pulse
from mahjong_tck.session import Job, Session
from mahjong_tck.supervisor import select
from mahjong_tck.tally import Tally


class Caught(BaseException):
    pass


def run(plugin, clauses=(), case=None, effort="standard", until_failure=False):
    job = Job(select(clauses), effort, case=case)
    tally = Tally(job)

    def tell(kind, **fields):
        tally.receive(kind, **fields)
        if until_failure and kind == "failed" and tally.report().outcome(clauses[0]).failures:
            raise Caught

    with suppress(Caught):
        Session(plugin, job, Pulse(), tell).run()
    return tally.report()
