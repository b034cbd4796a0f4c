"""A profile's options, and the values that each accepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mahjong_spi.errors import RequestError
from mahjong_textio.quoting import quote

OptionValue: TypeAlias = bool | int | str

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True, slots=True)
class Option:
    """A switch, a bounded integer or one of some words, as its default's type says."""

    name: str
    default: OptionValue
    description: str = ""
    minimum: int = 0
    maximum: int = 0
    choices: tuple[str | int, ...] = ()
    """The words; or the numbers, where not all between the bounds are accepted."""

    @property
    def values(self) -> Sequence[OptionValue]:
        """Every accepted value."""
        if isinstance(self.default, bool):
            return (False, True)
        return self.choices or range(self.minimum, self.maximum + 1)

    @property
    def accepts(self) -> str:
        """The accepted values, in words."""
        if isinstance(self.default, bool):
            return "true or false"
        if self.choices:
            return f"one of {', '.join(map(str, self.choices))}"
        return f"a whole number from {self.minimum} to {self.maximum}"

    def check(self, value: object) -> OptionValue:
        if type(value) is type(self.default) and value in self.values:
            return value
        raise RequestError(f"option {self.name} must be {self.accepts}, not {quote(value)}")

    def parse(self, text: str) -> OptionValue:
        """Read a value as it is typed on a command line."""
        text = text.strip()
        if isinstance(self.default, bool):
            return self.check(_SWITCH_WORDS.get(text.lower(), text))
        if isinstance(self.default, int) and len(text) < 20 and text.removeprefix("-").isdecimal():
            return self.check(int(text))
        return self.check(text)
