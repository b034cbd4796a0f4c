"""A small record format for Bamboo, and faults in writing and reading it."""

from itertools import count, pairwise

from mahjong_spi import SYSTEM, Record, RecordedHand, RecordError
from tests.tck.faults.base import Bamboo, describing, fault

HEADER, TIMEOUTS = "bamboo record", "standard/3/timeouts"


class Recording(Bamboo):
    """Sound. Its record is each hand's first state, and it holds only matches of timeouts."""

    descriptor = describing(exports=("text",))

    def export(self, form, states):
        states = list(states)
        moves = pairwise(states)
        if form != "text" or any(self.timed_out(state) != after for state, after in moves):
            return super().export(form, states)
        deals = [states[0], *(b for a, b in pairwise(states) if a.phase == "ended")][:-1]
        return [HEADER, *(self.to_bytes(state).hex() for state in deals)]

    def recognises(self, head):
        return head.startswith(HEADER)

    def read_records(self, text):
        if text.readline() != f"{HEADER}\n":
            raise RecordError("not a record of Bamboo")
        yield Record("", "Bamboo", (), tuple(map(self.hand, text)))

    def hand(self, line):
        try:
            first = state = self.from_bytes(bytes.fromhex(line))
        except ValueError as error:
            raise RecordError("a hand is damaged") from error
        script = ()
        while state.phase not in ("ended", "over"):
            state, script = self.timed_out(state), (*script, (SYSTEM, "timeout"))
        return RecordedHand("", first, script)

    def timed_out(self, state):
        return self.apply(state, SYSTEM, self.scheduled(state).action).state


@fault("records.foreign", "pack")
class RecognisesAnyJson(Recording):
    def recognises(self, head):
        return head.startswith((HEADER, "{"))


@fault("records.foreign", "pack")
class TripsOverAnEmptyFile(Recording):
    def read_records(self, text):
        yield from super().read_records(text) if next(text) else ()


@fault("records.export", TIMEOUTS)
class ExportsAnyForm(Recording):
    def export(self, form, states):
        return super().export("text", states)


@fault("records.export", TIMEOUTS)
class NumbersItsExports(Recording):
    numbers = count()

    def export(self, form, states):
        return [*super().export(form, states), str(next(self.numbers))]


@fault("records.read-back", TIMEOUTS)
class ExportLeavesOutTheLastHand(Recording):
    def export(self, form, states):
        return super().export(form, states)[:-1]


@fault("records.read-back", TIMEOUTS)
class DamageRaisesValueError(Recording):
    def hand(self, line):
        bytes.fromhex(line)
        return super().hand(line)
