"""Any input gives a result or the parser's own error. tests/fuzz/__main__.py looks for longer."""

import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.fuzz.damage import damaged
from tests.fuzz.parsers import PARSERS

CAPPED = """
import resource, sys
from tests.fuzz.parsers import PARSERS
resource.setrlimit(resource.RLIMIT_DATA, (768 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
parser = PARSERS[sys.argv[1]]
sample = parser.samples()[0]
for start in b"", sample[:9], sample[: len(sample) // 2]:
    for unit in b"[", b'{"a":', b"[],", b"1", b"W1 ", b"\\x91", b"\\xdc\\xff\\xff":
        for size in 60_000, 900_000, 40_000_000:
            try:
                parser.read(start + unit * (size // len(unit)))
            except parser.refusals as error:
                assert len(str(error)) < 1000, str(error)[:200]
            else:
                assert not parser.refusals, (start, unit, size)
"""


@pytest.fixture(params=PARSERS)
def name(request):
    if request.param == "web":
        pytest.importorskip("starlette")
    return request.param


def test_samples_are_read_and_damaged_ones_read_or_refused(name):
    parser, rng = PARSERS[name], random.Random(1)
    samples = parser.samples()
    for sample in samples:
        parser.read(sample)
    for _ in range(100):
        with suppress(*parser.refusals):
            parser.read(damaged(rng.choice(samples), rng))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_huge_and_deep_input_is_refused_under_a_cap_on_memory_and_time(name):
    command = [sys.executable, "-c", CAPPED, name]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-2000:]
