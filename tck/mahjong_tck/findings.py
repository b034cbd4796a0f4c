"""Gathering the workers' messages into a report."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib.metadata import version
from itertools import chain, repeat, zip_longest
from typing import Any, NamedTuple

from mahjong_spi import CONTRACT_VERSION, PackError
from mahjong_tck.clauses import bots, determinism
from mahjong_tck.plan import PACK_CASE
from mahjong_tck.playthrough import Script
from mahjong_tck.registry import Clause, all_clauses
from mahjong_tck.report import Failure, Outcome, Report, Verdict
from mahjong_tck.runner import Job
from mahjong_tck.transcript import Digest


class Transcribed(NamedTuple):
    case: str
    seed: int
    number: int
    script: Script
    digests: list[Digest]


class Asked(NamedTuple):
    case: str
    seed: int
    step: int
    bot: str
    question: str
    answer: str


class Findings:
    def __init__(self, job: Job, progress: Callable[[int, int, str], None] | None = None) -> None:
        self._job, self._progress = job, progress
        self._name = ""
        self._version: str | None = None
        self._exercised = Counter[str]()
        self._failures = defaultdict[str, list[Failure]](list)
        self._features: set[str] = set()
        self._saw_all = job.case is None
        self._shown = 0
        self.cases: list[str] = []
        self.case = PACK_CASE
        self._remarks: dict[str, None] = {}
        self.transcripts: list[Transcribed] = []
        self.questions: list[Asked] = []
        # What a process that repeats another's work comes to
        self._replays: list[list[Digest]] = []
        self._answers: dict[int, str] = {}
        self.complete = False
        self.cancelled = False

    def receive(self, kind: str, **fields: Any) -> None:
        getattr(self, kind)(**fields)

    def refused(self, reason: str) -> None:
        raise PackError(reason)

    def found(self, name: str, version: str | None) -> None:
        self._name, self._version = name, version

    def planned(self, cases: list[str]) -> None:
        self.cases = cases

    def began(self, case: str) -> None:
        self.case = case
        if case != PACK_CASE:
            self.show(case)

    def failed(
        self,
        clause: str,
        seed: int | None,
        step: int | None,
        expected: str,
        actual: str,
        during: str = "",
    ) -> None:
        words = ["rulepack", "tck", self._name, "--clause", clause]
        # A hang or a side effect may come only of the calls that another clause makes.
        words += ["--clause", during] if during not in ("", clause) else []
        words += ["--case", self.case]
        words += ["--seed", str(self._job.seed)] if self._job.seed else []
        words += [f"--{self._job.effort}"] if self._job.effort != "standard" else []
        failure = Failure(self.case, seed, step, expected, actual, shlex.join(words))
        if failure not in self._failures[clause]:
            self._failures[clause].append(failure)

    def abandoned(self) -> None:
        self._saw_all = False

    def remarked(self, remark: str) -> None:
        self._remarks[remark] = None

    def transcribed(self, **fields: Any) -> None:
        self.transcripts.append(Transcribed(self.case, **fields))

    def asked(self, **fields: Any) -> None:
        self.questions.append(Asked(self.case, **fields))

    def replayed(self, digests: list[Digest]) -> None:
        self._replays.append(digests)

    def answered(self, number: int, answer: str) -> None:
        self._answers[number] = answer

    def ended(self, exercised: dict[str, int], features: list[str]) -> None:
        if self.case != PACK_CASE or not self._job.lane:  # every lane has to load the pack
            self._exercised.update(exercised)
        self._features.update(features)

    def finished(self) -> None:
        self.complete = True

    def show(self, activity: str) -> None:
        if self._progress:
            total = 1 if self._job.case else len(self.cases)
            total += bool({determinism.PROCESSES, bots.BLIND}.intersection(self._job.clauses))
            self._progress(self._shown, total, activity)
            self._shown += 1

    def compare_answers(self, other: "Findings") -> None:
        """Hold the choices of bots in another process against those in this one."""
        matches = set()
        for number, asked in enumerate(self.questions):
            answer = other._answers.get(number, "no answer")
            if answer == asked.answer:
                self._exercised[bots.BLIND] += 1
            elif (asked.case, asked.seed) not in matches:
                matches.add((asked.case, asked.seed))
                self.case, expected = asked.case, f"{asked.bot} chooses {asked.answer}"
                self.failed(bots.BLIND, asked.seed, asked.step, expected, f"elsewhere {answer}")

    def compare_replays(self, other: "Findings", hash_seed: int) -> None:
        """Hold another process's transcripts against this one's."""
        for ours, theirs in zip(self.transcripts, chain(other._replays, repeat([])), strict=False):
            self.case = ours.case
            self._exercised[determinism.PROCESSES] += bool(ours.digests)
            for one, two in zip_longest(ours.digests, theirs):
                if one != two:
                    step, words = (one or two)[0], (_words(one, 1), _words(two, hash_seed))
                    self.failed(determinism.PROCESSES, ours.seed, step, *words)
                    break

    def merge(self, other: "Findings") -> None:
        """Take in what another lane has found."""
        self._exercised += other._exercised
        self._features |= other._features
        self._saw_all &= other._saw_all
        for clause, failures in other._failures.items():
            self._failures[clause] += [f for f in failures if f not in self._failures[clause]]

    def report(self) -> Report:
        # What stops play is reported even if it was not asked about: it voids the other verdicts.
        told = [c for c in all_clauses() if c.id in self._job.clauses or self._failures[c.id]]
        return Report(
            pack=self._name,
            pack_version=self._version,
            kit_version=version("mcr-rulepack"),
            contract_version=CONTRACT_VERSION,
            effort=self._job.effort,
            seed=self._job.seed,
            clauses=tuple(map(self._outcome, told)),
            remarks=tuple(self._remarks),
        )

    def _outcome(self, clause: Clause) -> Outcome:
        failures = tuple(self._failures[clause.id])
        exercised = self._exercised[clause.id] + len(failures)
        lacking = clause.needs is not None and clause.needs not in self._features
        if exercised:
            verdict = Verdict.FAIL if failures else Verdict.PASS
        elif lacking and self._saw_all and self.cases:
            verdict = Verdict.NOT_APPLICABLE
        else:
            verdict = Verdict.NOT_EXERCISED
        return Outcome(clause, verdict, exercised, failures)


def _words(digest: Digest | None, hash_seed: int) -> str:
    what = f"{digest[1]} with digest {digest[2]}" if digest else "no further answer"
    return f"{what} under PYTHONHASHSEED={hash_seed}"
