"""From `rulepack play`'s arguments to a table: a new match, or the stored one that they name."""

from dataclasses import dataclass

from mahjong_host.cli.storage import pack_for
from mahjong_host.packs import load_pack
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.table import Table
from mahjong_spi import (
    Descriptor,
    MatchSetup,
    OptionValue,
    Profile,
    RequestError,
    new_seed,
    seed_from,
)
from mahjong_textio.quoting import quote


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the user asked for. What is left empty gets its default, or stays as it was stored."""

    seed: int | None = None
    profile: str | None = None
    options: tuple[str, ...] = ()
    """Each as typed: ``NAME=VALUE``."""
    bots: tuple[str, ...] = ()
    """One for each player, or one for all."""
    players: tuple[str, ...] = ()
    minutes: float | None = None
    human: int | None = None
    """The player who gets no bot."""


def sit_down(name: str, wishes: Wishes, journal: Journal | None, match: str | None) -> Table:
    if journal and match and match in journal:
        return _resume(Table.open(journal, match, pack_for(journal, match, name)), wishes)
    pack = load_pack(name)
    descriptor = pack.descriptor
    profile = descriptor.profile(wishes.profile)
    count = len(wishes.bots) if len(wishes.bots) > 1 else max(profile.players)
    if count not in profile.players:
        allowed = " or ".join(map(str, profile.players))
        raise RequestError(f"--bots names {count} bots for {allowed} players")
    setup = MatchSetup(
        wishes.players or tuple(f"Player {number}" for number in range(count)),
        new_seed() if wishes.seed is None else seed_from(wishes.seed),
        profile.id,
        _options(wishes, profile),
    )
    return Table.create(
        pack,
        setup,
        match=match,
        bots=_bots(wishes, descriptor, (None,) * len(setup.players)),
        time_limit=None if wishes.minutes is None else wishes.minutes * 60,
        journal=journal,
    )


def _resume(table: Table, wishes: Wishes) -> Table:
    """Refuse to pass a stored match off as the different one that was asked for."""
    setup, descriptor = table.setup, table.pack.descriptor

    def differs(what: str) -> RequestError:
        return RequestError(
            f"match {quote(table.match)} was begun with {what}; "
            "leave that argument out to resume it, or name another match"
        )

    if wishes.seed is not None and seed_from(wishes.seed) != setup.seed:
        raise differs("another --seed")
    if wishes.profile not in (None, setup.profile):
        raise differs(f"--profile {setup.profile}")
    if wishes.players not in ((), setup.players):
        raise differs(f"--players {','.join(setup.players)}")
    for name, value in _options(wishes, descriptor.profile(setup.profile)).items():
        if setup.options.get(name) != value:
            raise differs(f"--option {name}={setup.options.get(name)}")
    stored = table.bots
    bots = _bots(wishes, descriptor, stored)
    # One name beside stored bots is likely the first command again, with --human forgotten.
    meant = len(wishes.bots) == len(bots) or (wishes.bots and not any(stored))
    for player, (old, new) in enumerate(zip(stored, bots, strict=True)):
        if old and new and old != new:
            raise differs(f"other --bots ({old} for player {player})")
        if new and not old and not meant and not table.finished:
            raise RequestError(
                f"player {player} of match {quote(table.match)} is no bot: resume with "
                f"--human {player}, or name all {len(bots)} --bots to give the seat to one"
            )
    for player, bot in enumerate(bots):
        if bot is None:
            table.take_back(player)
        else:
            table.hand_to_bot(player, bot)
    return table


def _options(wishes: Wishes, profile: Profile) -> dict[str, OptionValue]:
    options = {}
    for text in wishes.options:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise RequestError(f"an option is written NAME=VALUE, not {quote(text)}")
        options[name] = profile.option(name).parse(value)
    return options


def _bots(
    wishes: Wishes, pack: Descriptor, stored: tuple[str | None, ...]
) -> tuple[str | None, ...]:
    count = len(stored)
    if len(wishes.bots) not in (0, 1, count):
        raise RequestError(f"--bots names {len(wishes.bots)} bots for {count} players")
    if wishes.human not in (None, *range(count)):
        raise RequestError(f"the players are 0 to {count - 1}, not {wishes.human}")
    for bot in wishes.bots:
        pack.check_bot(bot)
    bots = wishes.bots * count if len(wishes.bots) == 1 else wishes.bots or stored
    return tuple(
        None if player == wishes.human else bot or pack.bots[0] for player, bot in enumerate(bots)
    )
