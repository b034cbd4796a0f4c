"""Packs that hang, crash, raise or reach outside their arguments, mostly late in a match."""

import os
import pickle
import random
import secrets
import signal
import socket
import tempfile
from datetime import datetime
from pathlib import Path
from time import monotonic

from mahjong_spi import BytesError
from tests.tck.faults.base import Bamboo, fault, last_hand


class Late(Bamboo):
    """Does its deed only in the step that ends the match."""

    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.state.phase == "over" and state.phase != "over" and last_hand(state):
            self.deed()
        return step


@fault("calls.no-hang", timeout=2)
class Hangs(Late):
    def deed(self):
        signal.pause()


@fault("calls.no-crash", timeout=20)
class Aborts(Late):
    def deed(self):
        os.abort()


@fault("calls.no-crash", "standard/2/setup", clauses=["calls.no-crash", "setup.bad-seed"])
class CrashesOnAnEmptySeedForTwo(Bamboo):
    def create(self, setup):
        if not setup.seed and len(setup.players) == 2:
            os._exit(0)
        return super().create(setup)


@fault("calls.no-exception")
class Raises(Late):
    def deed(self):
        raise KeyError("winner")


@fault("calls.no-exception")
class CallsExit(Late):
    def deed(self):
        raise SystemExit


@fault("calls.types")
class ScoresAsFloats(Bamboo):
    def results(self, state):
        results = super().results(state)
        return results._replace(scores=tuple(score and score / 1 for score in results.scores))


@fault("calls.types")
class ForgetsToReturn(Bamboo):
    def public_view(self, state):
        super().public_view(state)


@fault("purity.state-unchanged")
class AnswersInPlace(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.violation:
            return step
        if isinstance(state.answers, list) and actor >= 0 and state.phase == "claim":
            state.answers[actor] = action.key
        return step._replace(state=step.state._replace(answers=list(step.state.answers)))


@fault("purity.arguments-unchanged", "standard/3/setup")
class FillsInTheCallersOptions(Bamboo):
    def create(self, setup):
        setup.options.setdefault("hands", 3)
        return super().create(setup)


@fault("purity.arguments-unchanged", "standard/3/setup")
class BotDiscardsFromItsView(Bamboo):
    def choose(self, bot, public, private, actions, seed):
        choice = super().choose(bot, public, private, actions, seed)
        private.faces.popitem()
        return choice


@fault("purity.no-files")
class WritesALog(Late):
    def deed(self):
        with tempfile.TemporaryFile() as log:
            log.write(b"over")


@fault("purity.no-files")
class ReadsOutsideItsPackage(Late):
    def deed(self):
        Path(os.devnull).read_bytes()


@fault("purity.no-sockets")
class MakesASocket(Late):
    def deed(self):
        socket.socket().close()


@fault("purity.no-output")
class Prints(Late):
    def deed(self):
        print("game over")


@fault("purity.no-clock")
class ReadsAClockImportedEarlier(Late):
    def deed(self):
        monotonic()


@fault("purity.no-clock", "scenario/rival claims")
class BotReadsTheDate(Bamboo):
    def choose(self, *arguments):
        datetime.now()
        return super().choose(*arguments)


@fault("purity.no-ambient-randomness")
class UsesTheSharedGenerator(Late):
    def deed(self):
        random.shuffle([1, 2, 3])


@fault("purity.no-ambient-randomness")
class UsesAnUnseededGenerator(Late):
    def deed(self):
        random.Random()


@fault("purity.no-ambient-randomness")
class UsesTheSystemsEntropy(Late):
    def deed(self):
        secrets.token_bytes()


@fault("purity.no-ambient-randomness")
class ReadsTheEnvironment(Late):
    def deed(self):
        os.environ.get("BAMBOO_CHEAT")


@fault("bytes.no-pickle", "standard/3/setup")
class ReadsOldPickles(Bamboo):
    def from_bytes(self, data):
        if data.startswith(b"\x80\x04"):
            raise BytesError(f"an old save: {pickle.loads(data)}")
        return super().from_bytes(data)
