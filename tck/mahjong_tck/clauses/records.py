"""Reading other sites' records, and writing matches for other tools.

The kit has no such files of its own. It tries foreign text, and whatever the pack exports.
"""

from collections.abc import Iterator
from functools import partial
from io import StringIO
from random import Random
from typing import Any, Final

from mahjong_spi import Record, RecordError, RequestError
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import ClauseJudge, describe
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.playthrough import Playthrough, scripted
from mahjong_tck.registry import Feature, Scope, clause

HEAD: Final = 4_096
_FOREIGN: Final = (
    *("", "\n", "Dear Ann,\nshall we play on Friday?\n", "name,score\nAnn,8\n", "\0" * 99),
    *("{}", "[]", '{"name": 1}\n', "null", "[" * HEAD, "<html><p>Hello</p></html>", "<", "🀄" * 9),
)


@clause(
    "records.foreign",
    Scope.PACK,
    """Text that is no record is not recognised, and reading it raises `RecordError` or gives
    nothing.""",
    needs=Feature.RECORDS,
)
def foreign(pack: Guarded, judge: ClauseJudge) -> None:
    if pack.overrides("recognises") or pack.overrides("read_records"):
        for text in _FOREIGN:
            what = describe(repr(text[:40]))
            recognised = pack.call("recognises", text)
            judge.that(recognised is False, f"{what} is not recognised", recognised)
            records = _read(pack, judge, what, text)
            judge.that(not records, f"no record in {what}", records)


@clause(
    "records.export",
    Scope.MATCH,
    """Each declared form gives lines of text for a whole match, the same each time, or raises
    `RequestError` if it cannot hold that match. Any other form raises `RequestError`.""",
    needs=Feature.EXPORTS,
)
def export(match: Playthrough, judge: ClauseJudge) -> None:
    pack = match.lineup.pack
    if pack.descriptor.exports and _is_whole(match) and judge.may("match", 1):
        for form in pack.descriptor.exports:
            if (lines := _exported(match, judge, form)) is not None:
                judge.that({*map(type, lines)} == {str}, f"lines of text as {form}", lines)
                judge.same(f"the lines as {form}", lines, _exported(match, judge, form))
        unknown = partial(pack.call, "export", "no such form", iter(match.states))
        judge.refuses(RequestError, "an unknown form", unknown)


@clause(
    "records.read-back",
    Scope.MATCH,
    """An export that the pack recognises reads back, at the default options with the payments that
    were made. Damaged, it raises `RecordError` or gives scripts that can be played.""",
    needs=Feature.OWN_RECORDS,
)
def read_back(match: Playthrough, judge: ClauseJudge) -> None:
    pack = match.lineup.pack
    if not (_is_whole(match) and not match.options and judge.may("match", 1)):
        return
    for form in pack.descriptor.exports:
        lines = [line.rstrip("\n") + "\n" for line in _exported(match, judge, form) or ()]
        if lines and pack.call("recognises", "".join(lines)[:HEAD]):
            records = pack.call("read_records", StringIO("".join(lines)))
            problems = [p for record in records for hand in record.hands for p in hand.problems]
            judge.that(not problems, f"no problems in its own {form}", problems)
            paid = [sorted(hand.payments) for hand in match.last.results.hands]
            judge.same(f"the payments read from {form}", paid, _payments(match.lineup, records))
            for what, text in _damaged(lines, judge.random):
                _payments(match.lineup, _read(pack, judge, f"{form} {what}", text))


def _is_whole(match: Playthrough) -> bool:
    return match.origin is None and match.last.scheduled is None


def _exported(match: Playthrough, judge: ClauseJudge, form: str) -> tuple[str, ...] | None:
    write = partial(match.lineup.pack.call, "export", form, iter(match.states))
    lines: tuple[str, ...] | None = judge.unless_refused(RequestError, f"form {form}", write)
    return lines


def _read(pack: Guarded, judge: ClauseJudge, what: str, text: str) -> tuple[Record[Any], ...]:
    read = partial(pack.call, "read_records", StringIO(text))
    return judge.unless_refused(RecordError, what, read) or ()


def _payments(lineup: Lineup, records: tuple[Record[Any], ...]) -> list[list[int]]:
    """Play each hand's script. Payments are sorted, as a record may order its players otherwise."""
    payments = []
    for hand in (hand for record in records for hand in record.hands):
        at = Moment(lineup, hand.state)
        for actor, key in hand.script:
            at = at.after(*scripted(at, actor, key))
            at.before = None
        result = hand.ruling or at.public.result
        payments.append(sorted(result.payments) if result else [])
    return payments


def _damaged(lines: list[str], chance: Random) -> Iterator[tuple[str, str]]:
    """Only the start of a long match, which keeps the reading short."""
    lines = lines[:150]
    text = "".join(lines)
    for _ in range(4):
        line, place = chance.randrange(len(lines)), chance.randrange(len(text))
        yield f"cut at character {place}", text[:place]
        yield f"without line {line + 1}", "".join(lines[:line] + lines[line + 1 :])
        letter = chance.choice("09x ")
        yield f"with character {place} set to {letter!r}", text[:place] + letter + text[place + 1 :]
