"""A table's clock and bots. Of all the servers of a journal, one at a time runs them.

Bots move on a beat, counted from the opening of the decision. They think beforehand, and all who
are asked move together, so the time of a move tells nothing of anyone's tiles or answers.
"""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Final

from mahjong_host.live.hub import Hub
from mahjong_host.live.memos import Grace
from mahjong_host.live.room import Look
from mahjong_host.live.venue import wait_for
from mahjong_spi import Choice, PackError

MISSED_TURNS: Final = 2
"""A person who lets so many turns in a row run out is handed to a bot."""

_LEAST_GRACE: Final = 2.0
_AT_ONCE: Final = 0.0


class Runner:
    def __init__(self, hub: Hub, attending: Callable[[], bool]) -> None:
        self._hub, self._attending = hub, attending
        self._table, self._clock = hub.room.table, hub.venue.clock
        self._since = self._clock()
        self._decision: int | None = None
        self._beat: float | None = None
        self._failed: set[int] = set()
        """Players whose bots could not make the open decision."""
        self._turn: int | None = None
        """The person whose turn the open decision is."""
        self._missed: Counter[int] = Counter()

    async def run(self) -> None:
        """Until the match ends, the table falls asleep, or this server loses its lock."""
        hub = self._hub
        hub.touch()
        await hub.refresh()
        await self._make_up_for_outage(hub.look)
        while self._attending():
            look, changed = hub.look, hub.changed
            if look.moment.finished or self._is_deserted(look):
                await hub.change(lambda: hub.room.set_running(False))
                return
            due = await self._act(look)
            await wait_for(changed, max(0.0, due - self._clock()))

    async def _act(self, look: Look) -> float:
        """Do one thing that is due; or else give the time at which to look again."""
        now = self._clock()
        later = now + self._hub.venue.limits.away / 2
        if not look.started:
            return later
        if look.moment.decision != self._decision:
            self._open(look)
        for player, limit in self._absences(look).items():
            if now >= limit:
                await self._stand_in(look, player)
                return _AT_ONCE
            later = min(later, limit)
        if bots := [p for p in look.asked if look.moment.bots[p] and p not in self._failed]:
            return min(later, await self._move_bots(look, bots))
        people_asked = any(not look.moment.bots[player] for player in look.asked)
        if look.deadline is None or (people_asked and not look.memos.settings.timed):
            return later
        if now < look.deadline:
            return min(later, look.deadline)
        await self._time_out(look)
        return _AT_ONCE

    def _open(self, look: Look) -> None:
        if self._turn is not None:
            del self._missed[self._turn]
        self._decision, self._beat, self._failed = look.moment.decision, None, set()
        # Only turns count. To count a claim that ran out would tell that there had been one.
        turn = look.public.turn if look.public.in_play is None else None
        self._turn = turn if turn in look.asked and not look.moment.bots[turn] else None

    async def _move_bots(self, look: Look, players: list[int]) -> float:
        thoughts = {player: self._hub.thought(look, player) for player in players}
        if thinking := [thought for thought in thoughts.values() if not thought.done()]:
            self._beat = None
            await asyncio.wait(thinking)
            return _AT_ONCE
        if self._beat is None:
            pace = min(look.memos.settings.pace, look.allowed)
            self._beat = next_beat(look.opened, pace, self._clock())
        if self._clock() < self._beat:
            return self._beat
        self._beat = None
        self._failed.update(player for player, thought in thoughts.items() if thought.exception())
        choices = {p: thought.result() for p, thought in thoughts.items() if p not in self._failed}
        await self._hub.change(lambda: self._play(look, choices))
        return _AT_ONCE

    def _play(self, look: Look, choices: Mapping[int, Choice]) -> None:
        for player, choice in choices.items():
            try:
                self._table.play_choice(player, look.moment.bots[player] or "", choice)
            except PackError as error:
                self._hub.report(error)
                self._failed.add(player)

    async def _stand_in(self, look: Look, player: int) -> None:
        if await self._still_holds(look):
            del self._missed[player]
            await self._hub.change(lambda: self._table.hand_to_bot(player))

    async def _time_out(self, look: Look) -> None:
        if not await self._still_holds(look):
            return
        if self._turn is not None:
            self._missed[self._turn] += 1
            self._turn = None
        await self._hub.change(lambda: self._table.expire(decision=look.moment.decision))

    async def _still_holds(self, look: Look) -> bool:
        """Before acting against a person: they may be playing through a server not yet heard."""
        await self._hub.refresh()
        latest = self._hub.look
        return (latest.moment.sequence, latest.memos) == (look.moment.sequence, look.memos)

    def _absences(self, look: Look) -> dict[int, float]:
        """When a bot takes over from each person who is not playing."""
        if not (look.memos.settings.timed or look.connected):
            self._since = self._clock()
            return {}  # nobody is kept waiting, so the match keeps until they return
        limits = {}
        for player in look.memos.settings.people:
            if self._missed[player] >= MISSED_TURNS:
                limits[player] = _AT_ONCE
            elif not look.moment.bots[player] and player not in self._hub.people_here:
                seen = max(look.memos.last_seen(player) or 0.0, self._since)
                limits[player] = seen + self._hub.venue.limits.away
        return limits

    def _is_deserted(self, look: Look) -> bool:
        """Whether nothing will happen until somebody comes back."""
        if look.connected or not self._hub.idle:
            return False
        return not look.started or (
            not look.memos.settings.timed and any(not look.moment.bots[p] for p in look.asked)
        )

    async def _make_up_for_outage(self, look: Look) -> None:
        """Nobody loses a turn because no server was there to take the move."""
        now, decision = self._clock(), look.moment.decision
        if look.deadline is not None and decision is not None and now > look.deadline:
            grace = Grace(decision, now + min(look.allowed, now - look.deadline + _LEAST_GRACE))
            await self._hub.change(lambda: self._hub.room.extend(grace))


def next_beat(opened: float, pace: float, now: float) -> float:
    """The first beat that has not passed. A bot that thinks too long waits for a whole one more."""
    if pace == 0:
        return now
    return opened + pace * max(1, math.ceil((now - opened) / pace))
