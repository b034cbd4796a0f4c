"""Putting a recording, the script and the style into one file."""

import base64
import hashlib
import html
import json
from importlib import resources
from string import Template
from typing import Final

from mahjong_host.tables.audit import Audit
from mahjong_host.watch.recording import Recording
from mahjong_spi import RequestError, Results
from mahjong_textio.terminal import printable

_SCRIPTS: Final = ("dom.js", "tiles.js", "table.js", "chart.js", "panels.js", "viewer.js")


def replay_page(audit: Audit, player: int | None = None) -> str:
    """A stored match as a self-contained web page, verified as it is made.

    With ``player``, the page holds only what that player saw. Otherwise it holds every hand and
    bot's estimate if the match is over, and only what a spectator saw if it is not.
    """
    players = range(len(audit.setup.players))
    if player is not None and player not in players:
        raise RequestError(f"the players are 0 to {len(players) - 1}, not {player}")
    steps = list(audit)
    results = audit.pack.results(steps[-1].state)
    everyone = players if results.finished else ()
    recording = Recording(audit.pack, everyone if player is None else (player,))
    for step in steps:
        recording.add(step)
    script = "\n".join(_static(name) for name in _SCRIPTS)
    style = _static("page.css")
    return Template(_static("page.html")).substitute(
        title=html.escape(printable(f"{audit.match}: {audit.pack.descriptor.name}")),
        # The browser then refuses any other script, and every request.
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}",
        style=style,
        script=script,
        match=_embedded(audit, recording, results),
    )


def _embedded(audit: Audit, recording: Recording, results: Results) -> str:
    descriptor = audit.pack.descriptor
    match = {
        "id": audit.match,
        "rules": f"{descriptor.name}, {audit.setup.profile}",
        "players": audit.setup.players,
        "faces": [(face.name, face.short, face.suit, face.rank) for face in descriptor.faces],
        "eyes": recording.eyes,
        "finished": results.finished,
        "ranks": results.ranks,
        "tablePoints": results.table_points,
        "texts": recording.texts,
        "hands": recording.hands,
    }
    # With no "<" in it, no name or label can end the element that holds it.
    return json.dumps(match, separators=(",", ":")).replace("<", "\\u003c")


def _static(name: str) -> str:
    return (resources.files(__package__) / "static" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
