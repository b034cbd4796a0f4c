"""Answers that any host can store, send and show."""

import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Final

from mahjong_spi import BytesError, encode
from mahjong_tck.judge import Breach, ClauseJudge, describe
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Scope, clause

MAX_ITEMS: Final = 256
MAX_KEY: Final = 128
MAX_TEXT: Final = 1_000
MAX_VALUES: Final = 20_000
MAX_DEPTH: Final = 16
MAX_INTEGER: Final = 2**53


def expect_portable(judge: ClauseJudge, name: str, value: object) -> None:
    """JSON in any language can hold the value, and it is of a modest size."""
    level, count = [value], 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        judge.that(count <= MAX_VALUES, f"{name} of at most {MAX_VALUES} values", count)
        below: list[object] = []
        for item in level:
            if isinstance(item, tuple | list):
                below += item
            elif isinstance(item, Mapping):
                below += (*item, *item.values())
            elif is_dataclass(item):
                below += (getattr(item, field.name) for field in fields(item))
            elif item is not None and not _is_portable_atom(item):
                raise Breach(f"{name} within the limits, and fit for JSON", describe(repr(item)))
        level = below
    judge.that(not level, f"{name} nested at most {MAX_DEPTH} deep", "it is deeper")


def _is_portable_atom(value: object) -> bool:
    if isinstance(value, int):
        return abs(value) <= MAX_INTEGER
    if isinstance(value, str):
        return len(value) <= MAX_TEXT
    return isinstance(value, float) and math.isfinite(value)


@clause(
    "limits.actions",
    Scope.STEP,
    f"An actor has at most {MAX_ITEMS} actions, each with a key of 1 to {MAX_KEY} characters.",
)
def actions(at: Moment, judge: ClauseJudge) -> None:
    for offered in at.offers.values():
        judge.that(len(offered) <= MAX_ITEMS, f"at most {MAX_ITEMS} actions", len(offered))
        unfit = [action.key for action in offered if not 0 < len(action.key) <= MAX_KEY]
        judge.that(not unfit, f"keys of 1 to {MAX_KEY} characters", unfit)


@clause(
    "limits.events",
    Scope.STEP,
    f"A step has at most {MAX_ITEMS} events, which keep to the limits of `limits.views`.",
)
def events(at: Moment, judge: ClauseJudge) -> None:
    if at.events:
        judge.that(len(at.events) <= MAX_ITEMS, f"at most {MAX_ITEMS} events", len(at.events))
        expect_portable(judge, "events", at.events)


@clause(
    "limits.views",
    Scope.STEP,
    f"""An answer has at most {MAX_VALUES:,} values, nested {MAX_DEPTH} deep. Text has at most
    {MAX_TEXT:,} characters, numbers are finite and within 2^53, and nothing is `bytes`.""",
    every=60,
)
def views(at: Moment, judge: ClauseJudge) -> None:
    for method, answer in at.observed().items():
        expect_portable(judge, method, answer)


@clause(
    "limits.plain-data",
    Scope.STEP,
    "An event's `data`, and the `facts` of views and results, are plain data that `encode` takes.",
)
def plain_data(at: Moment, judge: ClauseJudge) -> None:
    result = at.public.result
    for data in (at.public.facts, result.facts if result else {}, *(e.data for e in at.events)):
        try:
            judge.that(not data or encode(data), "plain data", data)
        except BytesError as error:
            raise Breach("plain data", f"{error}: {describe(data)}") from error
