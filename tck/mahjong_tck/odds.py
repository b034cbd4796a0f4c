"""Whether guesses succeed more often than chance allows, by a margin that luck never reaches."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import sqrt
from typing import Final

from mahjong_tck.judge import ClauseJudge

SIGMAS: Final = 7


def expect_chance(judge: ClauseJudge, what: str, hits: int, guesses: int, chance: float) -> None:
    if guesses:
        limit = guesses * chance + SIGMAS * sqrt(guesses * chance * (1 - chance)) + 3
        expected = f"about {guesses * chance:.0f} of {guesses} guessed from {what}"
        judge.that(hits <= limit, expected, f"{hits} were")


def expect_no_clue(
    judge: ClauseJudge, what: str, pairs: Sequence[tuple[Hashable, Hashable]]
) -> None:
    """Learn secrets from clues on half of the pairs, and try that on the other half."""
    learnt, half = defaultdict[Hashable, Counter[Hashable]](Counter), len(pairs) // 2
    for clue, secret in pairs[:half]:
        learnt[clue][secret] += 1
    trials = [(learnt[c].most_common(1)[0][0], s) for c, s in pairs[half:] if c in learnt]
    if trials:
        chance = max(Counter(secret for _, secret in trials).values()) / len(trials)
        expect_chance(judge, what, sum(g == s for g, s in trials), len(trials), chance)
