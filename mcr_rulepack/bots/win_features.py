"""What the `correction` table is told about our hand after a move."""

from typing import NamedTuple


class WinFeatures(NamedTuple):
    """A *share* is of the ease of the goals that the move keeps: see `Spread`."""

    odds: float
    """The log-odds of winning, by the trials."""
    soon: float
    """The chance that the hand lasts until a trial's win."""

    ease: float
    """Its logarithm."""
    near_ease: float
    """The same, with near goals counting for more."""
    far_ease: float
    """And with far ones."""
    kept: float
    """The logarithm of the share that the discard keeps. The search slights a small share."""
    value: float
    """The logarithm of what a win is worth, in bare wins."""
    distance: float
    """The goals' mean."""
    nearest: int

    # Shares, by finish, distance and `Style`.
    self_drawn: float
    waiting: float
    two_away: float
    three_away: float
    enough: float
    small_fans: float
    chicken: float
    seven_pairs: float
    knitted: float

    focus: float
    """High if all the goals lack the same tiles."""
    breadth: float
    """High if many draws would help."""
    last_copies: float
    """How many of the tiles that a goal lacks have just one copy left."""

    contested: float
    """For each tile, the share of the goals that let it go times the share that keep it, summed."""
    idle: float
    """The tiles that hardly any goal keeps, which make room for new ones."""
    danger_ahead: float
    """The chance of dealing in with the *spare* tiles, which must still go, if they went now."""
    spare_danger: float
    """The same, against that of our usual tile."""

    # What the spare tiles might yet become.
    spare_neighbours: float
    spare_pairs: float
    spare_copies: float
    spare_honors: float
    spare_valued: float
    """Unseen copies of the honors whose pung has a fan of its own."""

    neighbours: int
    """For each kind held, the others that could share a chow with it."""
    pairs: int
    pair_copies: int
    """The unseen copies of the pairs' tiles."""
    valued_pairs: int
    honors: int
    concealed: bool
    melds: int
    pungs: int
    """Among the melds, with kongs."""
    no_discard: bool
    """After a pass or a kong, when the search had 13 tiles and not 14."""

    ahead: int
    """The opponents who play before our next draw."""
    turn: int
    calm: float
    """The chance that no opponent wins in the next two turns."""
    long_calm: float
    """And in the next six."""
    length: float
    """The logarithm of the draws that the hand is expected to last."""
