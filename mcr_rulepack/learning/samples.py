"""The decisions of recorded hands as training samples."""

from collections.abc import Collection
from dataclasses import dataclass, field

from mcr_rulepack.botzone import LogError
from mcr_rulepack.learning.actions import number_of
from mcr_rulepack.learning.episode import board_of, mask_for, planes_for
from mcr_rulepack.records.hands import PlayedHand, WrittenGame


@dataclass(slots=True)
class Samples:
    """Those of one hand, in bytes and lists, which are quick to send between processes."""

    players: tuple[str, ...]
    obs: bytearray = field(default_factory=bytearray)
    mask: bytearray = field(default_factory=bytearray)
    act: list[int] = field(default_factory=list)
    seat: list[int] = field(default_factory=list)
    score: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Sampler:
    """All that a worker needs. With no ``players``, everyone's decisions are taken."""

    full: bool
    players: Collection[str]

    def __call__(self, game: WrittenGame | LogError) -> list[Samples | LogError]:
        return [game] if isinstance(game, LogError) else list(map(self._of_hand, game.play()))

    def _of_hand(self, hand: PlayedHand) -> Samples | LogError:
        try:
            hand.checked()
        except LogError as error:
            return error
        samples, board = Samples(hand.players), board_of(hand.start)
        for decision in hand.decisions:
            _, state, seat, move = decision
            player = hand.seating[seat]
            if self.players and hand.players[player] not in self.players:
                continue
            if state.rules.keep_flowers and hand.view(decision).minding_flowers:
                continue  # the 235 actions have none for a flower
            samples.obs += planes_for(state, seat, board if self.full else None)
            samples.mask += mask_for(state, seat)
            samples.act.append(number_of(move, state.history[-1].tile))
            samples.seat.append(seat)
            samples.score.append(hand.scores[player])
        return samples
