"""The pack's state: a game, its players' names and its timeouts. A player's number is a seat."""

from typing import Final, NamedTuple

from mahjong_core.adapter import DECISIONS_A_HAND, Timeouts, timeouts_of
from mahjong_core.tuples import make
from mahjong_spi import MatchSetup, OptionValue
from riichi_rulepack.play import Game, HandState, Rules

_ROUNDS: Final = {"east": 4, "half": 8}
_LENGTHS: Final = {rounds: length for length, rounds in _ROUNDS.items()}


class Match(NamedTuple):
    names: tuple[str, ...]
    timeouts: Timeouts
    game: Game

    @classmethod
    def start(cls, setup: MatchSetup) -> "Match":
        """Begin a match from a setup that the descriptor has resolved."""
        options = setup.options
        rules = Rules(
            _ROUNDS[str(options["length"])],
            bool(options["red_fives"]),
            bool(options["open_tanyao"]),
        )
        game = Game.start(rules, setup.seed, always_ask=bool(options["always_ask"]))
        return cls(setup.players, timeouts_of(options), game)

    @property
    def options(self) -> dict[str, OptionValue]:
        """The options that would set this match up again."""
        rules = self.game.rules
        return {
            "length": _LENGTHS[rules.rounds],
            "red_fives": rules.red_fives,
            "open_tanyao": rules.open_tanyao,
            "always_ask": self.game.hand.setting.always_ask,
            **self.timeouts._asdict(),
        }

    @property
    def decision(self) -> int:
        """Counts public events only, so it does not show whether anyone was asked."""
        game = self.game
        return len(game.past) * DECISIONS_A_HAND + len(game.hand.history) + game.stopped

    def with_game(self, game: Game) -> "Match":
        return Match(self.names, self.timeouts, game)

    def with_hand(self, hand: HandState) -> "Match":
        return make(Match, (self.names, self.timeouts, self.game.with_hand(hand)))
