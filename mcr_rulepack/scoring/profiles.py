"""The rule sets, as data: what each fan is worth, which fans it excludes, and two switches."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, NoReturn, final

from mcr_rulepack.scoring.fans import ALL_FANS, AnyFan, Combination, Fan
from mcr_rulepack.scoring.sheet import PointTable

MINIMUM: Final = 8
"""The points that a win needs, flowers aside."""

_GRADES: Final = {
    88: range(1, 8),
    64: range(8, 14),
    48: range(14, 16),
    32: range(16, 19),
    24: range(19, 28),
    16: range(28, 34),
    12: range(34, 39),
    8: range(39, 49),
    6: range(49, 55),
    4: range(55, 59),
    2: range(59, 69),
    1: range(69, 82),
}
_POINTS: Final[dict[AnyFan, int]] = {
    **{Fan(number): points for points, numbers in _GRADES.items() for number in numbers},
    Combination.CONCEALED_AND_MELDED_KONG: 6,
}

_Exclusions = Mapping[AnyFan, tuple[Fan, ...]]

_IMPLIED: Final[_Exclusions] = {
    Fan.BIG_FOUR_WINDS: (
        Fan.BIG_THREE_WINDS,
        Fan.ALL_PUNGS,
        Fan.PREVALENT_WIND,
        Fan.SEAT_WIND,
        Fan.PUNG_OF_TERMINALS_OR_HONORS,
    ),
    Fan.BIG_THREE_DRAGONS: (Fan.TWO_DRAGON_PUNGS, Fan.DRAGON_PUNG),
    Fan.NINE_GATES: (Fan.FULL_FLUSH, Fan.CONCEALED_HAND, Fan.NO_HONORS),
    Fan.FOUR_KONGS: (Fan.ALL_PUNGS, Fan.SINGLE_WAIT),
    Fan.SEVEN_SHIFTED_PAIRS: (Fan.SEVEN_PAIRS, Fan.FULL_FLUSH, Fan.CONCEALED_HAND, Fan.NO_HONORS),
    Fan.THIRTEEN_ORPHANS: (Fan.ALL_TERMINALS_AND_HONORS, Fan.ALL_TYPES, Fan.CONCEALED_HAND),
    Fan.ALL_TERMINALS: (
        Fan.ALL_PUNGS,
        Fan.OUTSIDE_HAND,
        Fan.PUNG_OF_TERMINALS_OR_HONORS,
        Fan.NO_HONORS,
    ),
    Fan.LITTLE_FOUR_WINDS: (Fan.BIG_THREE_WINDS, Fan.PUNG_OF_TERMINALS_OR_HONORS),
    Fan.LITTLE_THREE_DRAGONS: (Fan.TWO_DRAGON_PUNGS, Fan.DRAGON_PUNG),
    Fan.ALL_HONORS: (Fan.ALL_PUNGS, Fan.OUTSIDE_HAND, Fan.PUNG_OF_TERMINALS_OR_HONORS),
    Fan.FOUR_CONCEALED_PUNGS: (Fan.ALL_PUNGS, Fan.CONCEALED_HAND),
    Fan.PURE_TERMINAL_CHOWS: (Fan.FULL_FLUSH, Fan.ALL_CHOWS, Fan.NO_HONORS),
    Fan.QUADRUPLE_CHOW: (Fan.TILE_HOG,),
    Fan.FOUR_PURE_SHIFTED_PUNGS: (Fan.ALL_PUNGS,),
    Fan.ALL_TERMINALS_AND_HONORS: (
        Fan.ALL_PUNGS,
        Fan.OUTSIDE_HAND,
        Fan.PUNG_OF_TERMINALS_OR_HONORS,
    ),
    Fan.SEVEN_PAIRS: (Fan.CONCEALED_HAND,),
    Fan.GREATER_HONORS_AND_KNITTED_TILES: (
        Fan.LESSER_HONORS_AND_KNITTED_TILES,
        Fan.ALL_TYPES,
        Fan.CONCEALED_HAND,
    ),
    Fan.ALL_EVEN_PUNGS: (Fan.ALL_PUNGS, Fan.ALL_SIMPLES, Fan.NO_HONORS),
    Fan.FULL_FLUSH: (Fan.NO_HONORS,),
    Fan.UPPER_TILES: (Fan.UPPER_FOUR, Fan.NO_HONORS),
    Fan.MIDDLE_TILES: (Fan.ALL_SIMPLES, Fan.NO_HONORS),
    Fan.LOWER_TILES: (Fan.LOWER_FOUR, Fan.NO_HONORS),
    Fan.THREE_SUITED_TERMINAL_CHOWS: (Fan.ALL_CHOWS, Fan.NO_HONORS),
    Fan.ALL_FIVES: (Fan.ALL_SIMPLES, Fan.NO_HONORS),
    Fan.LESSER_HONORS_AND_KNITTED_TILES: (Fan.ALL_TYPES, Fan.CONCEALED_HAND),
    Fan.UPPER_FOUR: (Fan.NO_HONORS,),
    Fan.LOWER_FOUR: (Fan.NO_HONORS,),
    Fan.REVERSIBLE_TILES: (Fan.ONE_VOIDED_SUIT,),
    Fan.LAST_TILE_DRAW: (Fan.SELF_DRAWN,),
    Fan.OUT_WITH_REPLACEMENT_TILE: (Fan.SELF_DRAWN,),
    Fan.ROBBING_THE_KONG: (Fan.LAST_TILE,),
    Fan.TWO_CONCEALED_KONGS: (Fan.TWO_CONCEALED_PUNGS,),
    Fan.MELDED_HAND: (Fan.SINGLE_WAIT,),
    Fan.TWO_DRAGON_PUNGS: (Fan.DRAGON_PUNG,),
    Fan.FULLY_CONCEALED_HAND: (Fan.SELF_DRAWN,),
    Fan.ALL_CHOWS: (Fan.NO_HONORS,),
    Fan.ALL_SIMPLES: (Fan.NO_HONORS,),
}
"""What each fan removes from the whole hand, in every profile."""

_ALWAYS_CONCEALED: Final = (
    Fan.NINE_GATES,
    Fan.SEVEN_SHIFTED_PAIRS,
    Fan.THIRTEEN_ORPHANS,
    Fan.FOUR_CONCEALED_PUNGS,
    Fan.SEVEN_PAIRS,
    Fan.GREATER_HONORS_AND_KNITTED_TILES,
    Fan.LESSER_HONORS_AND_KNITTED_TILES,
)


@final
class Profile:
    """One reading of the rules. Immutable. ``points`` and ``excludes`` amend the common tables."""

    __slots__ = ("_excludes", "_points", "hog_in_any_pairs", "id", "kongs_add_up", "point_table")

    id: str
    kongs_add_up: bool
    """Three or Four Kongs add the fan for one or two concealed kongs among them."""
    hog_in_any_pairs: bool
    """Seven Pairs scores Tile Hog even with All Green or All Terminals, which force one."""
    _points: Mapping[AnyFan, int]
    _excludes: _Exclusions
    point_table: PointTable
    """For the scorer's own use."""

    def __init__(
        self,
        id: str,
        points: Mapping[AnyFan, int],
        excludes: _Exclusions,
        kongs_add_up: bool,
        hog_in_any_pairs: bool,
    ) -> None:
        points = {**_POINTS, **points}
        excludes = {
            fan: tuple(sorted({*_IMPLIED.get(fan, ()), *excludes.get(fan, ())})) for fan in ALL_FANS
        }
        for name, value in (
            ("id", id),
            ("kongs_add_up", kongs_add_up),
            ("hog_in_any_pairs", hog_in_any_pairs),
            ("_points", points),
            ("_excludes", excludes),
            ("point_table", PointTable(points, excludes, kongs_add_up, hog_in_any_pairs)),
        ):
            object.__setattr__(self, name, value)

    def points(self, fan: AnyFan) -> int:
        """What the fan is worth each time that it scores."""
        return self._points[fan]

    def excludes(self, fan: AnyFan) -> tuple[Fan, ...]:
        """The fans that a hand with this one does not score."""
        return self._excludes[fan]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Profile is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Profile is immutable")

    def __reduce__(self) -> str | tuple[object, ...]:
        if PROFILES.get(self.id) is self:
            # By name, so that a copy of a standard profile is that very profile.
            return self.id.upper().replace("-", "_")
        switches = (self.kongs_add_up, self.hog_in_any_pairs)
        return Profile, (self.id, self._points, self._excludes, *switches)

    def __repr__(self) -> str:
        return f"<Profile {self.id}>"


def wait_points(profile: Profile) -> int:
    """The most that a hand can gain by having only one winning tile."""
    return max(map(profile.points, (Fan.EDGE_WAIT, Fan.CLOSED_WAIT, Fan.SINGLE_WAIT)))


GREEN_BOOK: Final = Profile(
    "green-book",
    points={},
    excludes={Fan.NINE_GATES: (Fan.PUNG_OF_TERMINALS_OR_HONORS,)},
    kongs_add_up=True,
    hog_in_any_pairs=False,
)

BOTZONE: Final = Profile(
    "botzone",
    points={Fan.TWO_CONCEALED_KONGS: 6, Combination.CONCEALED_AND_MELDED_KONG: 5},
    excludes={
        Fan.ALL_GREEN: (Fan.HALF_FLUSH,),
        Fan.ALL_TERMINALS: (Fan.DOUBLE_PUNG,),
        **dict.fromkeys(_ALWAYS_CONCEALED, (Fan.FULLY_CONCEALED_HAND,)),
    },
    kongs_add_up=False,
    hog_in_any_pairs=True,
)

PROFILES: Final[Mapping[str, Profile]] = MappingProxyType(
    {profile.id: profile for profile in (GREEN_BOOK, BOTZONE)}
)
