"""Running cases against a pack in this process, and telling what is found as it is found."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Final

from mahjong_spi import END_MATCH, SYSTEM, PackError, Plugin, Scenario
from mahjong_tck.clauses import actions, bots, calls, descriptor, determinism, results, state_bytes
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import Breach, ClauseJudge, Raised, describe
from mahjong_tck.moment import Moment, Rejected
from mahjong_tck.plan import EFFORTS, PACK_CASE, Case, Play, plan
from mahjong_tck.playthrough import OffScript, Playthrough, StrayChoice, matches
from mahjong_tck.pulse import Pulse
from mahjong_tck.registry import PROBES, Feature, Probe, Scope
from mahjong_tck.transcript import Digest, transcript
from mahjong_tck.watch import Deed, Watch, WatchedOutput

_SKIM_EVERY: Final = 20
_BLAME: Final[dict[type[Breach], str]] = {
    Raised: calls.NO_EXCEPTION,
    Rejected: actions.ACCEPTED,
    OffScript: actions.SCRIPTS,
    StrayChoice: bots.OFFERED,
}
_FORBIDDEN_BY: Final = {
    Deed.FILE: calls.NO_FILES,
    Deed.SOCKET: calls.NO_SOCKETS,
    Deed.OUTPUT: calls.NO_OUTPUT,
    Deed.CLOCK: calls.NO_CLOCK,
    Deed.RANDOMNESS: calls.NO_RANDOMNESS,
    Deed.UNPICKLING: state_bytes.NO_PICKLE,
}


@dataclass(frozen=True, slots=True)
class Job:
    """What one process is to do."""

    clauses: list[str]
    effort: str = "standard"
    seed: int = 0
    case: str | None = None
    skip: int = 0
    """How many cases earlier processes have dealt with."""
    transcripts_only: bool = False


class Runner:
    """Messages go to ``tell`` as a kind and fields: those of ``Findings``'s methods."""

    def __init__(self, plugin: Plugin, job: Job, pulse: Pulse, tell: Callable[..., None]) -> None:
        self._plugin, self._job, self._pulse, self._tell = plugin, job, pulse, tell
        self._effort, self._chosen = EFFORTS[job.effort], frozenset(job.clauses)
        probes = [] if job.transcripts_only else [p for p in PROBES if p.clause in self._chosen]
        self._probes = {scope: [p for p in probes if p.scope is scope] for scope in Scope}
        self._exercised = Counter[str]()
        self._features: set[Feature] = set()
        self._judges: dict[str, ClauseJudge] = {}
        self._failed: set[str] = set()
        self._claim_offsets: set[int] = set()

    def run(self) -> None:
        static = self._plugin.descriptor
        self._tell("found", name=self._plugin.name, version=static.version if static else None)
        with redirect_stdout(WatchedOutput()):
            with self._case(PACK_CASE):
                cases = self._load()
            if cases is None:
                return
            self._tell("planned", cases=[case.name for case in cases])
            for case in cases[self._job.skip :]:
                if self._job.case in (None, case.name):
                    with self._case(case.name), self._counting_calls(case.lineup.pack):
                        self._run_case(case)

    def _load(self) -> list[Case] | None:
        self._probe(Scope.PLUGIN, self._plugin)
        self._pulse.beat("load")
        self._exercised[descriptor.LOADS] += 1
        try:
            loaded = self._plugin.load(compare=False)
        except PackError as error:
            self._fail(descriptor.LOADS, Breach("the pack loads", describe(str(error))))
            return None
        assert self._plugin.descriptor is not None
        pack = Guarded(loaded, self._plugin.descriptor, self._pulse, Watch(self._impure))
        self._probe(Scope.PACK, pack)
        if any(profile.options for profile in pack.descriptor.profiles):
            self._features.add(Feature.OPTIONS)
        if any(profile.zero_sum for profile in pack.descriptor.profiles):
            self._features.add(Feature.ZERO_SUM)
        with self._blaming(actions.SCRIPTS):
            scenarios: tuple[Scenario[Any], ...] = pack.call("scenarios")
            if scenarios:
                self._features.add(Feature.SCENARIOS)
            return plan(pack, scenarios, self._effort, self._job.seed)
        return plan(pack, (), self._effort, self._job.seed)

    def _run_case(self, case: Case) -> None:
        if case.play is Play.NONE:
            self._begin(case.lineup.seed)
            self._probe(Scope.LINEUP, case.lineup)
            return
        if not self._job.transcripts_only:
            kinds: dict[object, tuple[int, Moment]] = {}
            for match in matches(case):
                self._begin(match.seed)
                with self._blaming(calls.TYPES):
                    self._play(match, kinds)
        if case.thorough and self._chosen & {determinism.PROCESSES, *calls.PROFILED}:
            self._transcribe(Playthrough(case, 0))

    def _play(self, match: Playthrough, kinds: dict[object, tuple[int, Moment]]) -> None:
        """``kinds`` holds the latest position of each kind that the case has come to."""
        case, chance, hands_began = match.case, Random(f"probes {match.seed}"), dict[int, int]()
        # Timeouts make long matches that are much alike, so those are only looked in on.
        skimming, first = case.play is Play.TIMEOUTS, not kinds
        ending = results.TIMEOUTS_END if skimming else results.ENDS
        for step, at in enumerate(match.play()):
            urgency = chance.random() / self._effort.density
            if not skimming or urgency < 1 / _SKIM_EVERY or at.scheduled is None:
                at.observed()
                self._note_features(at)
                kind = at.public.phase, len(at.deciders), frozenset(e.kind for e in at.events)
                novel = step <= len(match.script) if case.scenario else kind not in kinds
                kinds[kind] = 0 if novel else step, at
                if case.thorough and novel:
                    urgency = 0
                self._probe(Scope.STATE, at, urgency)
                if not skimming:
                    self._probe(Scope.STEP, at, urgency)
                hand_began = hands_began.setdefault(at.public.hand, step)
                if endless := results.endless(at, step - hand_began):
                    self._fail(ending, endless)
                    self._tell("abandoned")
                    return
            self._pulse.step = step + 1
        if case.thorough and first and not case.scenario:
            self._look_back([latest for latest in kinds.values() if latest[0]])
        self._pulse.step = len(match.moves)
        self._exercised[ending] += match.last.scheduled is None
        self._exercised[bots.OFFERED] += len(match.moves) if case.play is Play.BOT else 0
        self._exercised[actions.SCRIPTS] += case.scenario is not None
        self._probe(Scope.MATCH, match)

    def _look_back(self, latest: list[tuple[int, Moment]]) -> None:
        """Run the costly checks on the last position of each kind, for faults that show late."""
        for step, at in latest:
            self._pulse.step = step
            for probe in self._probes[Scope.STATE] + self._probes[Scope.STEP]:
                if probe.every > 1:
                    self._judge(probe, at)

    def _transcribe(self, match: Playthrough) -> None:
        self._begin(match.seed)
        entries: list[Digest] = []
        pack = match.lineup.pack
        # Whatever goes wrong here is for other clauses to report, or shows as a difference.
        with suppress(Exception), pack.profiled(not self._job.transcripts_only):
            for entry in transcript(match):
                entries.append(entry)
                self._pulse.step = entry[0]
        self._tell("transcribed", seed=match.seed, entries=entries)

    def _note_features(self, at: Moment) -> None:
        public, deciders = at.public, at.deciders
        if public.turn is not None:
            chairs = [player.position for player in public.players]
            offsets = {(chairs[seat] - chairs[public.turn]) % len(chairs) for seat in deciders}
            self._claim_offsets |= offsets - {0}
        found = {
            Feature.RIVALS: len(deciders) > 1 or len(self._claim_offsets) > 1,
            Feature.SECOND_HAND: public.hand > 1,
            Feature.END_MATCH: any(action.key == END_MATCH for action in at.offers[SYSTEM]),
            Feature.HISTORY: bool(public.history),
        }
        self._features.update(feature for feature, present in found.items() if present)

    def _probe(self, scope: Scope, subject: object, urgency: float = 0) -> None:
        for probe in self._probes[scope]:
            if probe.every == 1 or urgency * probe.every < 1:
                self._judge(probe, subject)

    def _judge(self, probe: Probe, subject: object) -> None:
        if probe.clause in self._failed:
            return
        if (judge := self._judges.get(probe.clause)) is None:
            judge = self._judges[probe.clause] = ClauseJudge(f"{probe.clause} {self._pulse.seed}")
        judge.asked, self._pulse.during = 0, probe.clause
        try:
            probe.check(subject, judge)
        except Exception as error:
            self._fail(probe.clause, _as_breach(error))
        else:
            self._exercised[probe.clause] += judge.asked > 0
        self._pulse.during = ""

    @contextmanager
    def _blaming(self, otherwise: str) -> Iterator[None]:
        """Report what stops play, under the clause that it breaks."""
        try:
            yield
        except Exception as error:
            breach = _as_breach(error)
            self._fail(_BLAME.get(type(breach), otherwise), breach)
            self._tell("abandoned")

    @contextmanager
    def _case(self, name: str) -> Iterator[None]:
        self._tell("began", case=name)
        self._begin(None)
        yield
        self._tell("ended", exercised=dict(self._exercised), features=sorted(self._features))
        self._exercised.clear()

    @contextmanager
    def _counting_calls(self, pack: Guarded) -> Iterator[None]:
        pack.calls = pack.profiled_calls = 0
        yield
        self._exercised.update(dict.fromkeys(calls.ALWAYS, pack.calls))
        self._exercised.update(dict.fromkeys(calls.PROFILED, pack.profiled_calls))

    def _begin(self, seed: int | None) -> None:
        self._pulse.seed, self._pulse.step = seed, None if seed is None else 0
        self._judges.clear()
        self._failed.clear()

    def _impure(self, deed: Deed, words: str) -> None:
        if (clause := _FORBIDDEN_BY[deed]) in self._chosen:
            actual = describe(f"{self._pulse.method}: {words}")
            self._fail(clause, Breach("a call uses only its arguments", actual))

    def _fail(self, clause: str, breach: Breach) -> None:
        """Report a clause's first failure in this match: later ones mostly follow from it."""
        if clause not in self._failed:
            self._failed.add(clause)
            pulse = self._pulse
            where = {"seed": pulse.seed, "step": pulse.step, "during": pulse.during}
            self._tell(
                "failed", clause=clause, **where, expected=breach.expected, actual=breach.actual
            )


def _as_breach(error: Exception) -> Breach:
    if isinstance(error, Breach):
        return error
    return Breach("answers of the contract's types", f"reading them raised {describe(error)}")
