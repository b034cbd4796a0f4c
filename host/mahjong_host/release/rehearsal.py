"""Trying whether a new version of a pack goes on with the matches of the one before.

The old wheel plays matches into a journal, and the new one opens and audits them just as a host
will. A process holds one version of a pack, so each step runs this module in a process of its own.
"""

import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, Final

from mahjong_host import Audit, Journal, Table, load_keyring
from mahjong_host.release.conformance import candidate
from mahjong_host.release.documents import IndexEntry, Upgrade
from mahjong_host.release.keys import generate_key
from mahjong_spi import MatchSetup, RulePack, seed_from

MAX_MATCHES: Final = 24
MAX_MOVES: Final = 20_000
MAX_CPU_SECONDS: Final = 120
"""At any of these three limits no further match is begun, once every profile has had one."""
MAX_SECONDS: Final = 900
"""For each of the two steps."""
_MAX_EVIDENCE: Final = 500


def rehearse(old: IndexEntry, old_wheel: bytes, new: IndexEntry, new_wheel: bytes) -> Upgrade:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        generate_key(folder / "key.pem")
        played, evidence = _run("play", folder, old, old_wheel)
        if played:
            carries_over, evidence = _run("replay", folder, new, new_wheel)
        else:
            carries_over, evidence = None, f"{old.version} could not play here: {evidence}"
    return Upgrade(new.id, old.version, new.version, carries_over, evidence[:_MAX_EVIDENCE])


def _run(step: str, folder: Path, entry: IndexEntry, wheel: bytes) -> tuple[bool | None, str]:
    """Whether a step succeeded, or ``None`` if it did not end; and what it had to say."""
    (folder / entry.wheel).write_bytes(wheel)
    command = [sys.executable, "-P", "-m", __name__, step, str(folder / entry.wheel), entry.id]
    quiet = subprocess.DEVNULL
    try:
        done = subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        return None, f"it took over {MAX_SECONDS} s"
    if not (folder / step).exists():
        return False, f"its process ended with status {done.returncode}"
    return done.returncode == 0, (folder / step).read_text("utf-8")


def _play(pack: RulePack[Any], journal: Journal) -> str:
    """The default bot wins hands, so that they are scored; the others make the odder moves."""
    bots = pack.descriptor.bots
    kinds = [(each, seats) for each in pack.descriptor.profiles for seats in each.players]
    moves = 0
    for number, (profile, seats) in enumerate(cycle(kinds)):
        enough = number >= MAX_MATCHES or moves >= MAX_MOVES or process_time() >= MAX_CPU_SECONDS
        if enough and number >= len(kinds):
            break
        players = tuple(f"Player {seat + 1}" for seat in range(seats))
        mixed = number // len(kinds) % 2
        table = Table.create(
            pack,
            MatchSetup(players, seed_from(number), profile.id),
            match=f"{profile.id}, seed {number}",
            bots=list(islice(cycle(bots if mixed else bots[:1]), seats)),
            journal=journal,
        )
        while not table.finished:
            if not table.play_bots():
                table.expire()
        moves += table.sequence
    return "played"


def _replay(pack: RulePack[Any], journal: Journal) -> str:
    matches, moves, hands = journal.matches(), 0, 0
    for match in matches:
        moves += sum(step.action is not None for step in Audit(journal, match, pack))
        hands += len(Table.open(journal, match, pack).results().hands)
    return f"it reproduced {len(matches)} matches, with {hands:,} hands and {moves:,} moves"


def _main(step: str, wheel: str, pack: str) -> int:
    folder = Path(wheel).parent
    try:
        with Journal(folder / "matches.db", load_keyring(folder / "key.pem")) as journal:
            work = _play if step == "play" else _replay
            status, evidence = 0, work(candidate(wheel, pack).load(), journal)
    except Exception as error:  # whatever a pack raises is the answer
        status, evidence = 1, str(error) or type(error).__name__
    (folder / step).write_text(evidence, "utf-8", "replace")
    return status


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
