"""Running cases against a pack in this process, and telling what is found as it is found."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final

from mahjong_spi import END_MATCH, SYSTEM, PackError, Plugin, Scenario
from mahjong_tck import questions
from mahjong_tck.clauses import actions, bots, calls, descriptor, determinism, results, state_bytes
from mahjong_tck.deals import deals_of
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import Breach, ClauseJudge, Raised, describe
from mahjong_tck.moment import Moment, Rejected
from mahjong_tck.plan import EFFORTS, PACK_CASE, Case, Play, plan
from mahjong_tck.playthrough import OffScript, Playthrough, Script, StrayChoice, matches, replay
from mahjong_tck.pulse import Pulse
from mahjong_tck.registry import PROBES, Feature, Probe, Scope
from mahjong_tck.settings import Setting
from mahjong_tck.transcript import Transcript
from mahjong_tck.watch import Deed, Watch, WatchedOutput

_THINNING: Final = 16
"""How much rarer the costly checks are in the steps that are only looked in on."""
_GLANCE_EVERY: Final = 3
_TRANSCRIBED: Final = 8
"""How many times the effort's sample of steps other processes play again, in one case."""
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
    """What one process is to do: run cases, or do again what the first process did in them."""

    clauses: list[str]
    effort: str = "standard"
    seed: int = 0
    case: str | None = None
    lane: int = 0
    lanes: int = 1
    """Of every so many cases, this job has the one numbered ``lane``."""
    skip: int = 0
    """How many cases earlier processes have dealt with."""
    questions: list[str] = field(default_factory=list)
    """For the bots."""
    replays: list[tuple[str, int, Script]] = field(default_factory=list)
    """A case, the number of a match in it, and the moves."""


class Runner:
    """Messages go to ``tell`` as a kind and fields: those of the methods of ``Findings``."""

    def __init__(self, plugin: Plugin, job: Job, pulse: Pulse, tell: Callable[..., None]) -> None:
        self._plugin, self._job, self._pulse, self._tell = plugin, job, pulse, tell
        self._effort, self._chosen = EFFORTS[job.effort], frozenset(job.clauses)
        probes = [probe for probe in PROBES if probe.clause in self._chosen]
        self._probes = {scope: [p for p in probes if p.scope is scope] for scope in Scope}
        self._exercised = Counter[str]()
        self._features: set[Feature] = set()
        self._claim_offsets: set[int] = set()
        # Of the case
        self._rations = defaultdict[str, Counter[object]](Counter)
        self._kinds: dict[object, tuple[int, Moment]] = {}
        """The latest position of each kind, with its step; or with 0, if it was the first."""
        # Of the match
        self._judges: dict[str, ClauseJudge] = {}
        self._failed: set[str] = set()
        self._options: Setting = {}

    def run(self) -> None:
        static = self._plugin.descriptor
        self._tell("found", name=self._plugin.name, version=static.version if static else None)
        with redirect_stdout(WatchedOutput()):
            with self._case(PACK_CASE):
                cases = self._load()
            if not cases:
                return
            cases = cases[self._job.lane :: self._job.lanes]
            self._tell("planned", cases=[case.name for case in cases])
            if self._job.questions or self._job.replays:
                self._repeat({case.name: case for case in cases}, cases[0].lineup.pack)
                return
            for case in cases[self._job.skip :]:
                if self._job.case in (None, case.name):
                    with self._case(case.name), self._counting_calls(case.lineup.pack):
                        self._run_case(case)

    def _load(self) -> list[Case]:
        self._probe(Scope.PLUGIN, self._plugin)
        self._pulse.beat("load")
        self._exercised[descriptor.LOADS] += 1
        try:
            loaded = self._plugin.load(compare=False)
        except PackError as error:
            self._fail(descriptor.LOADS, Breach("the pack loads", describe(str(error))))
            return []
        assert self._plugin.descriptor is not None
        pack = Guarded(loaded, self._plugin.descriptor, self._pulse, Watch(self._impure))
        self._probe(Scope.PACK, pack)
        self._features.update(_declared_features(pack))
        for remark in descriptor.remarks(pack.descriptor):
            self._tell("remarked", remark=remark)
        with self._blaming(actions.SCRIPTS):
            scenarios: tuple[Scenario[Any], ...] = pack.call("scenarios")
            if scenarios:
                self._features.add(Feature.SCENARIOS)
            return plan(pack, scenarios, self._effort, self._job.seed)
        return plan(pack, (), self._effort, self._job.seed)

    def _repeat(self, cases: dict[str, Case], pack: Guarded) -> None:
        # Backwards, so that a bot that learns from earlier questions has learnt something else.
        for number, question in reversed(list(enumerate(self._job.questions))):
            self._tell("answered", number=number, answer=questions.answer(pack, question))
        for name, number, script in self._job.replays:
            transcript = Transcript(len(script), thorough=cases[name].thorough, profiled=False)
            with suppress(Exception):  # it shows as a difference
                for step, at in enumerate(replay(cases[name], number, script).play(profiled=False)):
                    transcript.add(step, at)
            self._tell("replayed", digests=transcript.digests)

    def _run_case(self, case: Case) -> None:
        if case.play is Play.NONE:
            self._begin(case.lineup.seed)
            self._probe(Scope.LINEUP, case.lineup)
            for deals in deals_of(case.lineup, self._effort.deals):
                self._options = deals.lineup.options
                self._probe(Scope.DEALS, deals)
            return
        with self._blaming(calls.TYPES):
            for match in matches(case):
                self._begin(match.seed)
                self._options = match.options
                with self._blaming(calls.TYPES):
                    self._play(match)

    def _play(self, match: Playthrough) -> None:
        case, chance, hands_began = match.case, Random(f"probes {match.seed}"), dict[int, int]()
        ending = results.TIMEOUTS_END if case.play is Play.TIMEOUTS else results.ENDS
        transcript = self._transcript(match)
        for step, at in enumerate(match.play()):
            urgency = chance.random() / self._effort.density
            if self._look(match, step, at, urgency):
                steps = step - hands_began.setdefault(at.public.hand, step)
                if endless := results.endless(at, steps, to_the_end=case.cut is None):
                    self._fail(ending, endless)
                    self._tell("abandoned")
                    return
            if transcript and step <= transcript.length:
                transcript.add(step, at)
            self._pulse.step = step + 1
        if case.thorough and match.number == 0 and not case.scenario:
            self._look_back()
        self._pulse.step = len(match.moves)
        self._exercised[ending] += match.last.scheduled is None
        self._exercised[bots.OFFERED] += len(match.moves) if case.play is Play.BOT else 0
        self._exercised[actions.SCRIPTS] += case.scenario is not None
        self._probe(Scope.MATCH, match)
        if transcript and determinism.PROCESSES in self._chosen:
            script = [(actor, action.key) for actor, action in match.moves[: transcript.length]]
            where = {"seed": match.seed, "number": match.number}
            self._tell("transcribed", **where, script=script, digests=transcript.digests)

    def _transcript(self, match: Playthrough) -> Transcript | None:
        """The first match under each setting has one. It is also where clocks are looked for."""
        case, wanted = match.case, self._chosen & {determinism.PROCESSES, *calls.PROFILED}
        if wanted and case.replayed and match.number < len(case.settings):
            length = _TRANSCRIBED * self._effort.sample // len(case.settings)
            return Transcript(length, thorough=case.thorough, profiled=case.thorough)
        return None

    def _look(self, match: Playthrough, step: int, at: Moment, urgency: float) -> bool:
        """Run the checks that are due at this step, and say whether there were any."""
        case, watched = match.case, step < match.case.watched
        ended = step in match.hand_ends[-1:] or at.scheduled is None
        urgency *= 1 if watched else _THINNING
        if not (watched or ended or urgency * _GLANCE_EVERY < 1):
            return False
        at.observed()
        if case.thorough:
            new = step <= len(match.script) if case.scenario else at.kind not in self._kinds
            self._kinds[at.kind] = 0 if new else step, at
            urgency = 0 if new else urgency
        if watched:
            self._note_features(at)
        self._probe(Scope.STATE, at, urgency)
        self._probe(Scope.STEP, at, urgency, followed=watched)
        if ended:
            self._probe(Scope.HAND_END, at)
        return True

    def _look_back(self) -> None:
        """Run the costly checks on the last position of each kind, for faults that show late."""
        for step, at in self._kinds.values():
            self._pulse.step = step
            for scope in (Scope.STATE, Scope.STEP) if step else ():
                self._probe(scope, at, followed=False)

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

    def _probe(
        self, scope: Scope, subject: object, urgency: float = 0, followed: bool = True
    ) -> None:
        """A check of every step may remember the last, so it runs only while they are followed."""
        for probe in self._probes[scope]:
            if followed if probe.every == 1 else urgency * probe.every < 1:
                self._judge(probe, subject)

    def _judge(self, probe: Probe, subject: object) -> None:
        clause, pulse = probe.clause, self._pulse
        if clause in self._failed:
            return
        if (judge := self._judges.get(clause)) is None:
            judge = ClauseJudge(f"{clause} {pulse.seed}", self._rations[clause])
            self._judges[clause] = judge
        judge.asked, pulse.during = 0, clause
        try:
            probe.check(subject, judge)
        except Exception as error:
            self._fail(clause, _as_breach(error))
        else:
            self._exercised[clause] += judge.asked > 0
        pulse.during = ""
        while judge.questions:
            self._tell("asked", seed=pulse.seed, step=pulse.step, **judge.questions.pop())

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
        self._rations.clear()
        self._kinds.clear()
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
        self._options = {}

    def _impure(self, deed: Deed, words: str) -> None:
        if (clause := _FORBIDDEN_BY[deed]) in self._chosen:
            actual = describe(f"{self._pulse.method}: {words}")
            self._fail(clause, Breach("a call uses only its arguments", actual))

    def _fail(self, clause: str, breach: Breach) -> None:
        """Report a clause's first failure in this match: later ones mostly follow from it."""
        if clause not in self._failed:
            self._failed.add(clause)
            pulse, expected = self._pulse, breach.expected
            if self._options:
                expected += f" (with {', '.join(f'{k}={v}' for k, v in self._options.items())})"
            where = {"seed": pulse.seed, "step": pulse.step, "during": pulse.during}
            self._tell("failed", clause=clause, **where, expected=expected, actual=breach.actual)


def _declared_features(pack: Guarded) -> list[Feature]:
    profiles = pack.descriptor.profiles
    declared = {
        Feature.OPTIONS: any(profile.options for profile in profiles),
        Feature.ZERO_SUM: any(profile.zero_sum for profile in profiles),
        Feature.EXPORTS: bool(pack.descriptor.exports),
    }
    return [feature for feature, present in declared.items() if present]


def _as_breach(error: Exception) -> Breach:
    if isinstance(error, Breach):
        return error
    return Breach("answers of the contract's types", f"reading them raised {describe(error)}")
