"""The replay page: a recording, the script and the style, in one file."""

import base64
import hashlib
import html
from collections.abc import Sequence
from string import Template
from typing import Any, Final

import msgspec

from mahjong_host.records.reading import played_out
from mahjong_host.review.judging import Review
from mahjong_host.tables.audit import Audit, Step
from mahjong_host.watch.bundle import bundle, static_text
from mahjong_host.watch.recording import Recording
from mahjong_host.watch.scene import rules_of
from mahjong_spi import Event, Record, RecordError, RequestError, Results, RulePack, ranks_of
from mahjong_textio.quoting import printable

_NOTHING_ELSE: Final = "default-src 'none'; img-src data:"
"""The images are the tiles' pictures, which the script draws."""
_STYLES: Final = ("draw/base.css", "draw/tiles.css", "draw/table.css", "draw/panels.css")


def replay_page(audit: Audit, player: int | None = None, *, review: Review | None = None) -> str:
    """A stored match as a self-contained web page, verified as it is made.

    With ``player``, the page holds only what that player saw. Otherwise it holds every hand and
    bot's estimate if the match is over, and only what a spectator saw if it is not. A ``review``
    adds its seat's mistakes, and so also what that seat saw.
    """
    steps = list(audit)
    results = audit.pack.results(steps[-1].state)
    eyes = _eyes(audit.setup.players, player, review)
    if player is None and not results.finished:
        eyes = (review.seat,) if review else ()
    recording = Recording(audit.pack, eyes)
    for step in steps:
        if step.actor is not None and step.action:
            recording.decide(step.actor, step.action)
            if step.choice:
                recording.think(step.actor, step.bot or "", step.choice)
        recording.add(step.state, (*_timeouts(step, audit.setup.players), *step.events))
    return page_of(
        audit.pack,
        recording,
        results,
        name=audit.match,
        source=audit.setup.profile,
        review=review and _placed(review, recording),
    )


def record_page(
    pack: RulePack[Any],
    record: Record[Any],
    player: int | None = None,
    *,
    review: Review | None = None,
) -> str:
    """Another site's game as the same page: every hand, or only what ``player`` saw."""
    if not record.hands:
        raise RecordError("the record has no hands")
    recording = Recording(pack, _eyes(record.players, player, review))
    remarks = list(record.remarks)
    for hand in record.hands:
        state = hand.state
        recording.deal(state, hand.title)
        for actor, action, state, events in played_out(pack, hand):
            recording.decide(actor, action)
            recording.add(state, events)
        if hand.ruling:
            recording.rule(hand.ruling)
        remarks += [f"{hand.title}: {problem}" for problem in hand.problems]
    results = pack.results(state)
    if not results.finished or results.scores != recording.scores:
        results = Results(True, recording.scores, ranks_of(recording.scores))
    return page_of(
        pack,
        recording,
        results,
        name=record.name or record.source,
        source=record.source,
        remarks=remarks,
        review=review and _placed(review, recording),
    )


def page_of(pack: RulePack[Any], recording: Recording, results: Results, **about: object) -> str:
    """``about`` has the match's ``name`` and ``source``, and may have ``remarks`` and a review."""
    match = {
        **about,
        "rules": rules_of(pack.descriptor),
        "results": {
            "finished": results.finished,
            "scores": results.scores,
            "ranks": results.ranks,
            "table_points": results.table_points,
        },
        "eyes": recording.eyes,
        "shared": recording.shared,
        "hands": recording.hands,
    }
    script = bundle("replay/main.js")
    style = "".join(map(static_text, (*_STYLES, "replay/replay.css")))
    return Template(static_text("replay/replay.html")).substitute(
        title=html.escape(printable(f"{about['name']}: {pack.descriptor.name}")),
        # The browser then refuses any other script, and every request.
        policy=f"{_NOTHING_ELSE}; script-src {_hash(script)}; style-src {_hash(style)}",
        style=style,
        script=script,
        # With no "<" in it, no name or label can end the element that holds it.
        match=msgspec.json.encode(match).decode().replace("<", "\\u003c"),
    )


def _eyes(players: Sequence[str], player: int | None, review: Review | None) -> Sequence[int]:
    everyone = range(len(players))
    if player is None:
        return everyone
    if player not in everyone:
        raise RequestError(f"the players are 0 to {len(players) - 1}, not {player}")
    if review and review.seat != player:
        raise RequestError(f"a page for player {player} cannot hold player {review.seat}'s review")
    return (player,)


def _timeouts(step: Step, players: Sequence[str]) -> list[Event]:
    late = [player for player, by in step.by.items() if by == "timeout"]
    return [Event("timeout", f"{players[player]} runs out of time.") for player in late]


def _placed(review: Review, recording: Recording) -> dict[str, Any]:
    """The review, with each mistake at the frame that shows the table just before it."""
    return {
        "seat": review.seat,
        "bot": review.bot,
        "decisions": review.decisions,
        "agreement": review.agreement,
        "figure": review.figure,
        "mistakes": [
            {
                "hand": mistake.hand - 1,
                "step": recording.steps[mistake.hand, mistake.decision, review.seat],
                "public_moves": mistake.step,
                "played": mistake.played,
                "best": mistake.best,
                "cost": mistake.cost,
            }
            for mistake in review.mistakes
        ],
    }


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
