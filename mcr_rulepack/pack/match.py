"""The pack's state: a game, its players' names and its timeouts."""

from typing import NamedTuple

from mahjong_core.adapter import DECISIONS_A_HAND, Timeouts, timeouts_of
from mahjong_core.chance import KeyedStream
from mahjong_core.tiles import Wind
from mahjong_core.tuples import make
from mahjong_spi import MatchSetup
from mcr_rulepack.play import Game, HandState, Rules, Schedule
from mcr_rulepack.scoring import BOTZONE, PROFILES


class Match(NamedTuple):
    names: tuple[str, ...]
    timeouts: Timeouts
    game: Game

    @classmethod
    def start(cls, setup: MatchSetup) -> "Match":
        """Begin a match from a setup that the descriptor has resolved."""
        options = setup.options
        profile = PROFILES[str(setup.profile)]
        wind = str(options.get("first_wind", "east")).upper()
        rules = Rules(profile, always_ask=bool(options["always_ask"]))
        schedule = Schedule(
            rules=rules.keeping_flowers() if options.get("keep_flowers") else rules,
            hands=int(options["hands"]),
            change_seats=bool(options["change_seats"]),
            duplicate=profile is BOTZONE,
            first_wind=Wind(KeyedStream(setup.seed, "wind").below(4))
            if wind == "RANDOM"
            else Wind[wind],
        )
        return cls(setup.players, timeouts_of(options), Game.start(schedule, setup.seed))

    @property
    def options(self) -> dict[str, bool | int | str]:
        """The options that would set this match up again."""
        schedule = self.game.schedule
        return {
            "always_ask": schedule.rules.always_ask,
            "hands": schedule.hands,
            "change_seats": schedule.change_seats,
            **({"first_wind": schedule.first_wind.name.lower()} if schedule.duplicate else {}),
            # Only when on, so that other matches keep the bytes and hashes that they always had.
            **({"keep_flowers": True} if schedule.rules.keep_flowers else {}),
            **self.timeouts._asdict(),
        }

    @property
    def decision(self) -> int:
        game = self.game
        return len(game.past) * DECISIONS_A_HAND + len(game.hand.history) + game.stopped

    def with_game(self, game: Game) -> "Match":
        return Match(self.names, self.timeouts, game)

    def with_hand(self, hand: HandState) -> "Match":
        return make(Match, (self.names, self.timeouts, self.game.with_hand(hand)))
