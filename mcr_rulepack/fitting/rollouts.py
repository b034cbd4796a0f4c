"""What a move is really worth: a quick player plays on from it to the end, in many futures.

That player must choose each discard before it sees the next tile, so a rollout has none of a
trial's hindsight. Nor is any win left to luck. Each play adds the chance that its tile wins, or
that an opponent does, and the rollout goes on as if neither had, with that much less weight.
"""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, Final, NamedTuple

from mahjong_core.counts import ONE, Counts, tiles_in
from mahjong_core.melds import Meld
from mahjong_core.method import Prospect
from mahjong_core.tiles import KINDS, Tile
from mcr_rulepack.bots import Estimator
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.finishes import ready_wins
from mcr_rulepack.bots.hidden import HiddenTiles
from mcr_rulepack.bots.melding import Search
from mcr_rulepack.bots.outlook import Outlook
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.bots.supply import Supply
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.bots.weighing import Weighed
from mcr_rulepack.bots.win_features import WinFeatures
from mcr_rulepack.fitting.futures import LEFT, OURS, Play, futures
from mcr_rulepack.play import SeatView
from mcr_rulepack.scoring import winning_tiles

if TYPE_CHECKING:
    from mcr_rulepack.fitting.pursuit import Pursuit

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
        self._futures = [*futures(self._supply, outlook.plays(3) + 4, count, seed)]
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
        now, unseen = player.start, list(self._supply.unseen)
        points, lasts, played, skipping = 0.0, 1.0, 0, False
        for play in future:
            if skipping:  # a claim has brought the turn round to us
                skipping = play.place != OURS
                continue
            if played + 1 >= len(survival) or lasts < _NEGLIGIBLE:
                break
            risk = 1 - survival[played + 1] / (survival[played] or 1)
            played += 1
            moved = None
            if not (play.place == OURS and play.cut_off):
                wins = self._wins(now.counts, now.melds, unseen, play, played)
                for _, chance, value in wins:
                    points += lasts * chance * self._outlook.stakes.win(value).points
                lasts *= 1 - sum(chance for _, chance, _ in wins)
                if all(tile != play.tile for tile, _, _ in wins):
                    unseen[play.tile] -= 1
                    if play.place == OURS:
                        moved = player.draw(now, play.tile, unseen)
                    else:
                        from_left = play.place == LEFT and not play.cut_off
                        moved = player.claim(now, play.tile, from_left, unseen)
                        skipping = moved is not None
            for tile in play.shown:
                unseen[tile] -= 1
            points += lasts * risk * self._outlook.other_win.points
            lasts *= 1 - risk
            if moved:
                now, discard = moved
                # The risk of a usual discard is counted already, unless a claim made it an extra.
                unusual = (self._dangers[discard] - 1) * _DANGER_FADING**played
                deal_in = risk * (unusual + skipping * _BY_DISCARD)
                points += lasts * deal_in * self._deal_in
                lasts *= 1 - deal_in
        # What is left of a rollout that stopped early ends as a hand does that we do not win.
        ends = 1 - survival[-1] / (survival[played] or 1)
        return points + lasts * ends * self._outlook.other_win.points

    def _wins(
        self, counts: Counts, melds: tuple[Meld, ...], unseen: list[int], play: Play, played: int
    ) -> list[tuple[Tile, float, WinValue]]:
        """Each tile that would win in this play, with its chance and its value."""
        if not (waits := winning_tiles(counts)):
            return []
        live = sum([unseen[tile] * ONE[tile] for tile in tiles_in(waits)])
        is_draw, turn = play.place == OURS, self._turn + played // 4
        let_go = 1 if is_draw else _LET_GO - _HELD_PER_MELD * len(melds) - _HELD_PER_TURN * turn
        return [
            (tile, let_go * unseen[tile] * play.per_copy[tile], value)
            for tile, value in self._ready_wins(counts, melds, live)
            if value.self_draw == is_draw
        ]
