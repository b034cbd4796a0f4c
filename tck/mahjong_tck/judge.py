"""How a clause states what it expects, and how a breach is put into words."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from hashlib import blake2b
from itertools import takewhile
from random import Random
from typing import Any, Final

MAX_QUOTE: Final = 300


class Breach(Exception):
    """The pack did not do as a clause demands."""

    def __init__(self, expected: str, actual: str) -> None:
        super().__init__(expected, actual)
        self.expected, self.actual = expected, actual


class Raised(Breach):
    """A call into the pack ended in an exception."""

    def __init__(self, method: str, error: BaseException, where: str) -> None:
        super().__init__(f"{method} returns", f"{method} raised {describe(error)} in {where}")
        self.error = error


class ClauseJudge:
    """One clause's view of one match. A clause that asks nothing of it was not exercised."""

    def __init__(self, label: str, rations: Counter[object]) -> None:
        self.asked = 0
        self.memory: dict[Any, Any] = {}
        """Whatever the clause wants to keep from step to step."""
        self.random = Random(label)
        """The clause's own, so that it draws the same whether or not other clauses run."""
        self.questions: list[dict[str, str]] = []
        """For another process: each a ``question``, and the ``answer`` that it got here."""
        self._rations = rations

    def may(self, what: object, times: int) -> bool:
        """True the first so many times that it is asked in a case, to ration what is costly."""
        self._rations[what] += 1
        return self._rations[what] <= times

    def that(self, holds: object, expected: str, actual: object) -> None:
        self.asked += 1
        if not holds:
            raise Breach(expected, describe(actual))

    def same(self, what: str, expected: object, actual: object) -> None:
        self.asked += 1
        if expected != actual:
            path, expected, actual = _first_difference(expected, actual)
            raise Breach(f"{what}{path}: {describe(expected)}", describe(actual))

    def same_spelling(self, what: str, expected: object, actual: object) -> None:
        """As ``same``, but ``1`` is not ``True`` and the order of keys counts, as on the wire."""
        self.same(what, expected, actual)
        if (ours := repr(expected)) != (theirs := repr(actual)):
            alike = takewhile(bool, map(str.__eq__, ours, theirs))
            start = max(0, sum(alike) - 40)
            raise Breach(f"{what}: {describe(ours[start:])}", describe(theirs[start:]))

    def refuses(self, error: type[Exception], what: str, call: Callable[[], object]) -> None:
        self.asked += 1
        try:
            call()
        except Raised as raised:
            if isinstance(raised.error, error):
                return
            raise Breach(f"{error.__name__} for {what}", raised.actual) from raised
        raise Breach(f"{error.__name__} for {what}", "it was accepted")

    def unless_refused(self, error: type[Exception], what: str, call: Callable[[], Any]) -> Any:
        """The call's answer, or ``None`` if it raises the one error that it may."""
        self.asked += 1
        try:
            return call()
        except Raised as raised:
            if isinstance(raised.error, error):
                return None
            raise Breach(f"an answer or {error.__name__} for {what}", raised.actual) from raised


def describe(value: object) -> str:
    """A short account of a value that is the same in every run."""
    text = value if type(value) is str and value else repr(value)
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text[: 2 * MAX_QUOTE])
    return text if len(text) <= MAX_QUOTE else f"{text[: MAX_QUOTE - 3]}..."


def digest(value: object) -> str:
    return blake2b(repr(value).encode(errors="replace"), digest_size=6).hexdigest()


def _first_difference(one: Any, other: Any) -> tuple[str, object, object]:
    parts, others = _parts(one), _parts(other)
    if type(one) is type(other) and parts.keys() == others.keys():
        for name, part in parts.items():
            if part != others[name]:
                path, one, other = _first_difference(part, others[name])
                return name + path, one, other
    return "", one, other


def _parts(value: Any) -> dict[str, object]:
    if hasattr(value, "_fields"):
        return {f".{name}": getattr(value, name) for name in value._fields}
    if is_dataclass(value):
        return {f".{field.name}": getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {f"[{key!r}]": item for key, item in value.items()}
    if isinstance(value, tuple | list):
        return {f"[{index}]": item for index, item in enumerate(value)}
    return {}
