"""The values of a profile's options that are worth trying, alone and together."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import TypeAlias

from mahjong_spi import Option, OptionValue, Profile

Setting: TypeAlias = Mapping[str, OptionValue]
"""Options by name. Those left out keep their defaults."""


def other_values(option: Option) -> list[OptionValue]:
    """All but the default; of a range of numbers, the ends and the middle."""
    values = option.values
    if isinstance(values, range):
        values = sorted({values[0], (values[0] + values[-1] + 1) // 2, values[-1]})
    return [value for value in values if value != option.default]


def singly(profile: Profile) -> list[Setting]:
    """One option at a time, at each of its other values."""
    return [{o.name: value} for o in profile.options.values() for value in other_values(o)]


def switched(profile: Profile) -> list[Setting]:
    """Every switch and word away from its default at once, until each value has had a turn."""
    switches = {
        option.name: values
        for option in profile.options.values()
        if type(option.default) is not int and (values := other_values(option))
    }
    turns = range(max(map(len, switches.values()), default=0))
    return [{name: vs[turn % len(vs)] for name, vs in switches.items()} for turn in turns]


def smallest(profile: Profile) -> Setting:
    return {option.name: min(values) for option, values in _numbers(profile)}


def largest(profile: Profile) -> Setting:
    return {option.name: max(values) for option, values in _numbers(profile)}


def extremes(profile: Profile) -> list[Setting]:
    """A few settings in which each switch, word and end of a range has a turn."""
    usual: Setting = {}
    turns = zip_longest(switched(profile), (largest(profile), smallest(profile)), fillvalue=usual)
    return [{**end, **switch} for switch, end in turns if switch or end]


def _numbers(profile: Profile) -> list[tuple[Option, list[OptionValue]]]:
    numbers = (option for option in profile.options.values() if type(option.default) is int)
    return [(option, [option.default, *other_values(option)]) for option in numbers]
