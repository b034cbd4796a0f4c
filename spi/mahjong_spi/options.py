"""A profile's options, and the values that each accepts."""

from dataclasses import dataclass
from typing import TypeAlias

from mahjong_spi.errors import RequestError, brief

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
    choices: tuple[str, ...] = ()

    @property
    def accepts(self) -> str:
        """The accepted values, in words."""
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, int):
            return f"a whole number from {self.minimum} to {self.maximum}"
        return f"one of {', '.join(self.choices)}"

    def check(self, value: object) -> OptionValue:
        if type(value) is type(self.default):
            if isinstance(value, bool):
                return value
            if isinstance(value, int) and self.minimum <= value <= self.maximum:
                return value
            if isinstance(value, str) and value in self.choices:
                return value
        raise RequestError(f"option {self.name} must be {self.accepts}, not {brief(value)}")

    def parse(self, text: str) -> OptionValue:
        """Read a value as it is typed on a command line."""
        text = text.strip()
        if isinstance(self.default, bool):
            return self.check(_SWITCH_WORDS.get(text.lower(), text))
        if isinstance(self.default, int) and len(text) < 20 and text.removeprefix("-").isdecimal():
            return self.check(int(text))
        return self.check(text)
