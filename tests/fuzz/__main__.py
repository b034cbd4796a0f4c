"""Fuzz one parser with atheris: ``python -m tests.fuzz NAME [libFuzzer's flags]``."""

import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

OURS = ["mahjong_host", "mahjong_spi", "mahjong_textio", "mcr_rulepack", "mjai_bot"]
OURS += ["riichi_rulepack"]
# Searches and scoring would take most of the time, and see only hands that were accepted.
UNWATCHED = [f"mcr_rulepack.{name}" for name in ("analysis", "bots", "scoring")]
UNWATCHED += ["riichi_rulepack.bots", "riichi_rulepack.scoring"]

with atheris.instrument_imports(include=OURS, exclude=UNWATCHED):
    from tests.fuzz.damage import damaged
    from tests.fuzz.parsers import PARSERS

program, name, *flags = sys.argv
parser = PARSERS[name]


def feed(data):
    with suppress(*parser.refusals):
        parser.read(data)


def mutate(data, max_size, seed):
    rng = random.Random(seed)
    return (damaged(data, rng) if rng.randrange(3) else atheris.Mutate(data, max_size))[:max_size]


corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
for number, sample in enumerate(parser.samples()):
    (corpus / str(number)).write_bytes(sample)
limits = ["-max_total_time=180", "-timeout=10", "-rss_limit_mb=1024", "-max_len=100000"]
atheris.Setup([program, str(corpus), *limits, *flags], feed, custom_mutator=mutate)
atheris.Fuzz()
