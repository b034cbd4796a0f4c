"""Hands arranged to bring about a situation, for scenarios and tests."""

from collections.abc import Sequence

from riichi_rulepack.faces import faces_in
from riichi_rulepack.play.wall import (
    DEALT,
    INDICATORS,
    LIVE,
    REPLACEMENTS,
    URA_INDICATORS,
    Place,
    Wall,
)


def stacked_wall(
    hands: Sequence[str],
    draws: str = "",
    *,
    replacements: str = "",
    indicators: str = "",
    ura: str = "",
    last_draws: str = "",
    red_fives: bool = True,
) -> Wall:
    """A wall that deals these tiles, East to North, and gives these draws. Others fill the rest."""
    rows: list[tuple[Sequence[Place], str]] = [
        *zip(DEALT, hands, strict=False),
        (LIVE, draws),
        (LIVE[len(LIVE) - len(faces_in(last_draws)) :], last_draws),
        (REPLACEMENTS, replacements),
        (INDICATORS, indicators),
        (URA_INDICATORS, ura),
    ]
    placed = {
        place: face
        for places, text in rows
        for place, face in zip(places, faces_in(text), strict=False)
    }
    return Wall.arranged(placed, red_fives=red_fives)
