"""What a move is really worth: a quick player plays on from it to the end, in many futures.

That player must choose each discard before it sees the next tile, so a rollout has none of a
trial's hindsight. Nor is any win left to luck. Each play adds the chance that its tile wins, or
that an opponent does, and the rollout goes on as if neither had, with that much less weight.
"""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, Final, NamedTuple

from mahjong_core.counts import ONE, tiles_in
from mahjong_core.method import Prospect
from mahjong_core.tiles import KINDS, Tile
from mcr_rulepack.bots import Estimator
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.finishes import ready_wins
from mcr_rulepack.bots.hidden import LEFT, HiddenTiles
from mcr_rulepack.bots.melding import Search
from mcr_rulepack.bots.outlook import Outlook
from mcr_rulepack.bots.supply import Supply
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.bots.weighing import Weighed
from mcr_rulepack.bots.win_features import WinFeatures
from mcr_rulepack.fitting.futures import OURS, Play, futures
from mcr_rulepack.play import SeatView
from mcr_rulepack.scoring import winning_tiles

if TYPE_CHECKING:
    from mcr_rulepack.fitting.pursuit import Progress, Pursuit

_DEEPER: Final = 5
"""The search has this many times the bot's steps."""
_TRIALS_PER_FUTURE: Final = 10
_NEGLIGIBLE: Final = 0.03
"""A rollout stops once it is this unlikely that the hand has lasted."""
_BY_DISCARD: Final = 0.7
"""Of the risk in a play, the part that is its discard's."""
_MOST_DANGER: Final = 5
_DANGER_FADING: Final = 0.96
"""With each play, which tiles are dangerous now says that much less."""

# Opponents hold back what a hand seems to wait on, the more so for its melds and late in the hand.
# These bring the rollouts' chances level with the results of self-play.
_LET_GO: Final = 0.95
_HELD_PER_MELD: Final = 0.065
_HELD_PER_TURN: Final = 0.006


class Rollout(NamedTuple):
    """A move. The points are counted from what we get when we do not win."""

    features: WinFeatures
    stake: float
    """What the estimator took a win to be worth."""
    points: float
    """What the move turned out to be worth, given that it did not itself deal in."""


class _Ledger:
    """The points expected from the endings so far, and the chance that none has come."""

    def __init__(self) -> None:
        self.points = 0.0
        self.lasts = 1.0

    def add(self, endings: Sequence[tuple[float, float]]) -> None:
        """Each has its chance, given that the hand has lasted, and its points."""
        self.points += self.lasts * sum([chance * points for chance, points in endings])
        self.lasts *= 1 - sum([chance for chance, _ in endings])


class Study:
    """The rollouts of one decision. Needs NumPy."""

    def __init__(self, bot: Estimator, view: SeatView, seed: int) -> None:
        tables, seen = bot.tables or packaged_tables(), Observation(view)
        hidden = HiddenTiles(seen, tables)
        self._view = view
        self._turn = seen.discards // 4
        self._outlook = outlook = Outlook(view, seen, hidden, tables)
        self._supply = Supply.read(seen.unseen, hidden, tables.reader)
        self._search = Search(view, _DEEPER * bot.steps)
        count = 1 + bot.trials // _TRIALS_PER_FUTURE
        plays = outlook.plays(3) + 4  # a turn to spare, for the plays that claims skip
        self._futures = [*futures(self._supply, plays, count, seed)]
        dangers = [sum(chance for chance, _ in outlook.deal_ins(tile)) for tile in range(KINDS)]
        usual = fmean(dangers, seen.unseen) or 1
        self._dangers = [min(danger / usual, _MOST_DANGER) for danger in dangers]
        self._deal_in = Prospect.mix((1, outlook.stakes.deal_ins[n]) for n in seen.opponents).points
        self._ready_wins = cache(lambda *hand: [*ready_wins(view, *hand)])

    def roll_out(self, move: Weighed) -> Rollout:
        from mcr_rulepack.fitting.pursuit import Pursuit

        assert move.features
        hand = self._search.after_move(move.candidate.move, move.candidate.discard)
        player = Pursuit(hand, self._supply, self._view.profile, self._dangers)
        survival = self._outlook.survival(hand.ahead)
        points = fmean(
            self._points(player, future[3 - hand.ahead :], survival) for future in self._futures
        )
        no_win = self._outlook.other_win.points * (1 - survival[-1])
        return Rollout(move.features, move.candidate.estimate.win_points - no_win, points - no_win)

    def _points(self, player: "Pursuit", future: list[Play], survival: Sequence[float]) -> float:
        """What one future pays."""
        now, unseen, plays = player.start, list(self._supply.unseen), iter(future)
        ledger, other_win = _Ledger(), self._outlook.other_win.points
        for played, (play, before, after) in enumerate(
            zip(plays, survival, survival[1:], strict=False), 1
        ):
            if ledger.lasts < _NEGLIGIBLE:
                ledger.add([(1 - survival[-1] / (before or 1), other_win)])
                break
            wins = self._wins(now, unseen, play, played)
            ledger.add([(chance, points) for _, chance, points in wins])
            would_win = any(tile == play.tile for tile, _, _ in wins)
            moved = None if would_win else _answer(player, now, play, unseen)
            for tile in play.shown:
                unseen[tile] -= 1
            risk = 1 - after / (before or 1)
            ledger.add([(risk, other_win)])
            if moved:
                now, discard = moved
                # That risk counted a usual discard, so a safer one gives some of it back.
                extra = (self._dangers[discard] - 1) * _DANGER_FADING**played
                if play.place != OURS:  # a claim adds a discard, and skips to the end of the turn
                    extra += _BY_DISCARD
                    next((each for each in plays if each.place == OURS), None)
                ledger.add([(risk * extra, self._deal_in)])
        return ledger.points

    def _wins(
        self, now: "Progress", unseen: list[int], play: Play, played: int
    ) -> list[tuple[Tile, float, float]]:
        """Each tile that would win in this play, with its chance and its points."""
        is_draw, turn = play.place == OURS, self._turn + played // 4
        if (is_draw and play.cut_off) or not (waits := winning_tiles(now.counts)):
            return []
        live = sum([unseen[tile] * ONE[tile] for tile in tiles_in(waits)])
        let_go = _LET_GO - _HELD_PER_MELD * len(now.melds) - _HELD_PER_TURN * turn
        share, stakes = 1 if is_draw else let_go, self._outlook.stakes
        return [
            (tile, share * unseen[tile] * play.per_copy[tile], stakes.win(value).points)
            for tile, value in self._ready_wins(now.counts, now.melds, live)
            if value.self_draw == is_draw
        ]


def _answer(
    player: "Pursuit", now: "Progress", play: Play, unseen: list[int]
) -> tuple["Progress", Tile] | None:
    """Take the play's tile from those unseen. The hand and its discard, if the player moves."""
    if play.place == OURS and play.cut_off:
        return None
    unseen[play.tile] -= 1
    if play.place == OURS:
        return player.draw(now, play.tile, unseen)
    return player.claim(now, play.tile, play.place == LEFT and not play.cut_off, unseen)
