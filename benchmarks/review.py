"""Reviewing one seat of a whole game. No peer does this work."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, seconds
from mahjong_host import Audit, Journal, Table, review_match
from mahjong_spi import Keyring, MatchSetup, seed_from

# Players unlike the judge are the slow case, since it weighs each disagreement four times.
GAMES = (
    ("16 hands of MCR", "mcr", "efficient", {"hands": 16}, {"hands": 1}),
    ("a half game of Riichi", "riichi", "plain", {}, {"length": "east"}),
)


def run(quick: bool) -> Iterator[Row]:
    with (
        TemporaryDirectory() as folder,
        Journal(Path(folder, "j.db"), Keyring.generate()) as journal,
    ):
        for name, pack, bot, whole, short in GAMES:
            setup = MatchSetup(tuple("ABCD"), seed_from(1), options=short if quick else whole)
            table = Table.create(pack, setup, bots=[bot] * 4, journal=journal)
            while not table.finished:
                table.play_bots()
                table.expire()
            audit = Audit(journal, table.match)
            times = [seconds(partial(review_match, audit, s)) for s in range(1 if quick else 4)]
            yield Row(f"Review of one seat in {name}", f"{min(times):.1f} to {max(times):.1f} s")
