"""Compares the ``botzone`` profile with PyMahjongGB: python -m tests.scoring.peer"""

from collections import Counter
from itertools import islice

import click
from MahjongGB import MahjongFanCalculator as peer_calculator

from benchmarks.winning_hands import rich, varied
from mcr_rulepack.mahjonggb import MahjongFanCalculator
from mcr_rulepack.scoring import ALL_FANS


def compare(calls):
    """The calls on which any row, name or order differs, and how often each fan was met."""
    differing, met = [], Counter()
    for call in calls:
        expected = peer_calculator(*call, True)
        met.update(row[2] for row in expected)
        if MahjongFanCalculator(*call, True) != expected or MahjongFanCalculator(
            *call
        ) != peer_calculator(*call):
            differing.append(call)
    return differing, {fan: met[fan.chinese] for fan in ALL_FANS}


def different_calls(seed):
    """Three of every four hands lean towards rare fans. No call comes twice."""
    seen = set()
    for calls in zip(varied(seed), *[rich(seed)] * 3, strict=False):
        for call in calls:
            key = hash(call._replace(pack=frozenset(call.pack), hand=tuple(sorted(call.hand))))
            if key not in seen:
                seen.add(key)
                yield call


@click.command()
@click.option("--hands", default=1_000_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(hands, seed):
    """Score generated winning hands with both. Exit 1 on a difference, or a fan never met."""
    differing, met = compare(islice(different_calls(seed), hands))
    for call in differing[:10]:
        click.echo(call)
    rarest = min(met, key=met.get)
    click.echo(f"{hands} hands, {len(differing)} differ. Rarest: {rarest.english}, {met[rarest]}.")
    raise SystemExit(1 if differing or not met[rarest] else 0)


if __name__ == "__main__":
    main()
