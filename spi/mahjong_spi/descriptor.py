"""What a pack says of itself, before and after it is loaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Final, Literal

from packaging.specifiers import SpecifierSet

from mahjong_spi.errors import RequestError
from mahjong_spi.options import Option, OptionValue
from mahjong_spi.results import Ties
from mahjong_spi.setup import MAX_NAME_LENGTH, SEED_BYTES, MatchSetup
from mahjong_textio.quoting import quote

CONTRACT_VERSION: Final = "1.1"
_EARLIER_VERSIONS: Final = ("1.0",)
_FIGURE_FORMATS: Final = {"chance": ".1%", "points": "+.1f", "rank": ".3f", "number": ".3g"}


@dataclass(frozen=True, slots=True)
class Face:
    """An entry of the tile manifest, whose order is the order in which hands are sorted."""

    id: str
    name: str
    short: str
    """A few ASCII characters that a player can type."""
    suit: str = ""
    """Tables can draw characters, bamboo, dots, wind, dragon, flower and season."""
    rank: int = 0
    """From 1. Winds run East to North; dragons red, green, white."""
    glyph: str = ""
    look: Literal["", "red"] = ""
    """What sets it apart from the plain face of the same suit and rank."""


@dataclass(frozen=True, slots=True)
class Figure:
    """What one of the numbers in a bot's estimates means."""

    id: str
    """Its key in ``Estimate.figures``."""
    name: str
    description: str = ""
    unit: Literal["chance", "points", "rank", "number"] = "number"
    """A chance runs from 0 to 1."""
    better: Literal["higher", "lower"] | None = None
    decides: bool = False
    """Bots order moves by such figures: the first declared, then the next among equals."""

    def format(self, value: float) -> str:
        """Such as ``12.5%``, ``+3.2`` points, or a rank of ``2.418``.

        Only what cannot happen has a chance of ``0.0%``: a long shot is ``<0.1%``.
        """
        if self.unit == "chance" and 0 < value < 0.0005:
            return "<0.1%"
        return format(value, _FIGURE_FORMATS[self.unit])


@dataclass(frozen=True, slots=True)
class Profile:
    """One way to play that a pack offers."""

    id: str
    name: str
    players: tuple[int, ...]
    """The numbers of players that it allows, from two to four."""
    copies: Mapping[str, int]
    """How many tiles there are of each face."""
    zero_sum: bool
    """Whether the sum of the scores never changes, the pot included."""
    options: Mapping[str, Option]
    ties: Ties = "shared"
    pot: bool = False
    """Whether points may lie on the table, as ``Counter.points``, until the match's end."""
    unenforced: tuple[str, ...] = ()
    """Keywords of the options' schema that nothing checks, such as ``"hands.multipleOf"``."""

    def option(self, name: str) -> Option:
        if name not in self.options:
            known = ", ".join(self.options) or "none"
            raise RequestError(f"profile {self.id} has no option {quote(name)}; it has: {known}")
        return self.options[name]


@dataclass(frozen=True, slots=True)
class Descriptor:
    id: str
    """The same as the entry point's name."""
    name: str
    version: str
    contract: str
    """The versions of the contract that it implements, such as ``">=1.0,<2"``."""
    faces: tuple[Face, ...]
    profiles: tuple[Profile, ...]
    """The first is the default."""
    bots: tuple[str, ...]
    """The first is the default stand-in."""
    events: tuple[str, ...]
    state_schema: int
    """The version of the state bytes that it writes. It must read every earlier one."""
    max_state_bytes: int
    figures: tuple[Figure, ...] = ()
    exports: tuple[str, ...] = ()
    """The forms in which ``RulePack.export`` writes a match."""

    @property
    def compatible(self) -> bool:
        """Whether the pack implements this version of the contract, or an earlier one."""
        return fits_contract(self.contract)

    def profile(self, name: str | None = None) -> Profile:
        for profile in self.profiles:
            if name is None or name == profile.id:
                return profile
        known = ", ".join(profile.id for profile in self.profiles)
        raise RequestError(f"pack {self.id} has no profile {quote(name)}; it has: {known}")

    def check_bot(self, name: str) -> None:
        if name not in self.bots:
            known = ", ".join(self.bots)
            raise RequestError(f"pack {self.id} has no bot {quote(name)}; it has: {known}")

    def resolve(self, setup: MatchSetup) -> MatchSetup:
        """Check a setup, and fill in the default profile and options."""
        profile = self.profile(setup.profile)
        _check_players(setup.players, profile)
        if type(setup.seed) is not bytes or len(setup.seed) != SEED_BYTES:
            raise RequestError(f"a seed is {SEED_BYTES} bytes: use new_seed() or seed_from(n)")
        if not isinstance(setup.options, Mapping):
            raise RequestError(f"options must map names to values, not {quote(setup.options)}")
        options: dict[str, OptionValue] = {o.name: o.default for o in profile.options.values()}
        for name, value in setup.options.items():
            options[name] = profile.option(name).check(value)
        return MatchSetup(tuple(setup.players), setup.seed, profile.id, options)


def fits_contract(versions: str) -> bool:
    """Whether a pack written for this range of the contract's versions can be loaded."""
    return any(admits(versions, known) for known in (CONTRACT_VERSION, *_EARLIER_VERSIONS))


@cache
def admits(versions: str, version: str) -> bool:
    return version in SpecifierSet(versions)


def _check_players(players: object, profile: Profile) -> None:
    if not isinstance(players, tuple | list):
        raise RequestError(f"players must be a list of names, not {quote(players)}")
    if len(players) not in profile.players:
        allowed = " or ".join(map(str, profile.players))
        raise RequestError(f"profile {profile.id} needs {allowed} players, not {len(players)}")
    for name in players:
        if type(name) is not str or not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise RequestError(
                f"a player's name is 1 to {MAX_NAME_LENGTH} characters, not {quote(name)}"
            )
        if any("\ud800" <= character <= "\udfff" for character in name):
            raise RequestError(f"the name {quote(name)} is not valid Unicode")
        if players.count(name) > 1:
            raise RequestError(f"two players are named {quote(name)}")
