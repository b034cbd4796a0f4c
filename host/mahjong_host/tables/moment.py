"""A table at one moment, and what each viewer is shown of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from mahjong_host.errors import TableError, TableFault
from mahjong_host.match import tokens
from mahjong_host.match.credit import MovedBy
from mahjong_host.match.fairness import bot_seed
from mahjong_host.match.guard import Guard
from mahjong_host.match.referee import Position, Referee
from mahjong_spi import (
    Action,
    Choice,
    Event,
    Notes,
    PackError,
    PrivateView,
    PublicView,
    RequestError,
    Results,
    RulePack,
    optional_method,
)
from mahjong_textio.quoting import quote

Told: TypeAlias = tuple[Event, MovedBy | None]


class Offer(NamedTuple):
    """An action that a player may take, by sending back its token."""

    token: str
    action: Action


class _NumberAndEvent(NamedTuple):
    number: int
    event: Event


class NumberedEvent(_NumberAndEvent):
    """An event as one audience gets it. Each audience's numbers run 1, 2, 3 with no gaps."""

    by: MovedBy | None = None
    """Who moved for the event's player, if not that player. It is no part of the pair."""


class View(NamedTuple):
    """The tiles and offers of one player or spectator, taken at one moment."""

    public: PublicView
    private: PrivateView | None
    offers: tuple[Offer, ...]
    last_event: int
    """The number of the last event that this view includes."""
    deadline: float | None


@dataclass(frozen=True, slots=True)
class Scene:
    """All that it takes to draw the table for one viewer."""

    view: View
    notes: Notes
    picks: Mapping[str, int]
    """By the key of an offer's action, how many of its tiles the player is to pick."""


@dataclass(frozen=True, slots=True)
class Question:
    """The arguments of ``RulePack.choose``, for a bot that thinks in another thread or process."""

    bot: str
    public: PublicView
    private: PrivateView
    actions: tuple[Action, ...]
    seed: int

    def ask(self, pack: RulePack[Any]) -> Choice:
        """The bot's choice, or a ``PackError`` whose text is safe to show."""
        with Guard(pack, f"its bot {self.bot} chose a move"):
            choice = pack.choose(self.bot, self.public, self.private, self.actions, self.seed)
            # Later, an answer to another decision could not be told from one that came too late.
            if choice.action.decision == self.actions[0].decision:
                return choice
        raise _not_offered(pack, self.bot)


class Moment:
    """What ``Table.moment`` gives. It never changes, and none of its calls waits for anything."""

    def __init__(self, referee: Referee, at: Position, recent: tuple[Told, ...]) -> None:
        self._referee, self._pack, self._at, self._recent = referee, referee.pack, at, recent
        self._public_view: PublicView | None = None

    @property
    def sequence(self) -> int:
        """How often the table has changed. It counts secret answers too, so show it to nobody."""
        return self._at.sequence

    @property
    def bots(self) -> tuple[str | None, ...]:
        """The bot that plays for each player, or ``None``."""
        return self._at.bots

    @property
    def finished(self) -> bool:
        return self._at.scheduled is None

    @property
    def decision(self) -> int | None:
        """The number of the open decision; ``None`` after the match."""
        return self._at.decision

    @property
    def opened(self) -> float:
        """When the open decision began, by the host's clock."""
        return self._at.opened / 1000

    @property
    def deadline(self) -> float | None:
        """When the open decision times out; ``None`` after the match."""
        due = self._referee.deadline(self._at)
        return None if due is None else due / 1000

    @property
    def waiting(self) -> tuple[int, ...]:
        """The players who have something to decide, which is the host's secret."""
        players = range(len(self.bots))
        return tuple(player for player in players if self._referee.actions(self._at, player))

    def results(self) -> Results:
        with Guard(self._pack, "giving results"):
            return self._pack.results(self._at.state)

    def offers(self, player: int) -> tuple[Offer, ...]:
        terms = self._referee.terms
        return tuple(
            Offer(tokens.issue(terms.secret, terms.match, player, action), action)
            for action in self._referee.actions(self._at, terms.seated(player))
        )

    def view(self, player: int | None = None) -> View:
        last_event = self.last_event(player)
        if player is None:
            return View(self._public(), None, (), last_event, self.deadline)
        private, offers = self._private(player), self.offers(player)
        return View(self._public(), private, offers, last_event, self.deadline)

    def notes(self, player: int | None = None) -> Notes:
        viewer = None if player is None else self._referee.terms.seated(player)
        with Guard(self._pack, "giving notes"):
            return optional_method(self._pack, RulePack.notes)(self._at.state, viewer)

    def picks(self, player: int) -> Mapping[str, int]:
        self._referee.terms.seated(player)
        with Guard(self._pack, "listing picks"):
            return optional_method(self._pack, RulePack.picks)(self._at.state, player)

    def scene(self, player: int | None = None) -> Scene:
        picks = {} if player is None else self.picks(player)
        return Scene(self.view(player), self.notes(player), picks)

    def last_event(self, player: int | None = None) -> int:
        return self._at.counts[-1 if player is None else self._referee.terms.seated(player)]

    def events(self, player: int | None = None, after: int = 0) -> list[NumberedEvent] | None:
        """The viewer's events above ``after``; ``None`` if it takes ``Table.events``."""
        if type(after) is not int or after < 0:
            raise RequestError(f"after is the number of an event, or 0, not {quote(after)}")
        missed = self.last_event(player) - after
        newest_first = (told for told in reversed(self._recent) if told[0].visible_to(player))
        seen = list(islice(newest_first, max(missed, 0)))
        return numbered(reversed(seen), after) if missed <= len(seen) else None

    def bot_for(self, player: int, bot: str | None = None) -> str:
        """The bot that is named, or else the player's stand-in, or else the pack's first."""
        stand_in = self.bots[self._referee.terms.seated(player)]
        bot = (stand_in or self._pack.descriptor.bots[0]) if bot is None else bot
        self._pack.descriptor.check_bot(bot)
        return bot

    def question(self, player: int, bot: str | None = None) -> Question:
        bot = self.bot_for(player, bot)
        if self.finished:
            raise TableError(TableFault.MATCH_OVER, "the match is over")
        if not (actions := self._referee.actions(self._at, player)):
            raise TableError(TableFault.NOT_YOUR_TURN, "you have nothing to decide now")
        seed = bot_seed(self._referee.terms.setup.seed, player, actions[0].decision)
        return Question(bot, self._public(), self._private(player), actions, seed)

    def hint(self, player: int, bot: str | None = None) -> Choice:
        question = self.question(player, bot)
        return trusted(self._referee, self._at, player, question.bot, question.ask(self._pack))

    def _public(self) -> PublicView:
        if self._public_view is None:
            with Guard(self._pack, "making a view"):
                self._public_view = self._pack.public_view(self._at.state)
        return self._public_view

    def _private(self, player: int) -> PrivateView:
        with Guard(self._pack, "making a view"):
            return self._pack.private_view(self._at.state, player)


def trusted(referee: Referee, at: Position, player: int, bot: str, choice: Choice) -> Choice:
    """A bot's choice, with the pack's own form of its action."""
    pack = referee.pack
    with Guard(pack, f"its bot {bot} chose a move"):
        # Not pack.offered: a pack written for contract 1.0 may use that name for something else.
        action = RulePack.offered(pack, at.state, player, choice.action)
    if action is None:
        raise _not_offered(pack, bot)
    return replace(choice, action=action)


def _not_offered(pack: RulePack[Any], bot: str) -> PackError:
    return PackError(f"bot {bot} of pack {pack.descriptor.id} chose what was not offered")


def numbered(told: Iterable[Told], after: int) -> list[NumberedEvent]:
    events = []
    for number, (event, by) in enumerate(told, after + 1):
        events.append(NumberedEvent(number, event))
        if by:
            events[-1].by = by
    return events
