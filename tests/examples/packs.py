"""The example packs, imported from their folders or really installed."""

import sys
from importlib import import_module
from pathlib import Path

from mahjong_spi import SYSTEM, Action

EXAMPLES = Path(__file__).parents[2] / "examples"


def imported(name):
    """The example's package. It is forgotten again, since other tests load signed copies."""
    sys.path.insert(0, str(EXAMPLES / name))
    try:
        return import_module(f"{name}_pack")
    finally:
        sys.path.remove(str(EXAMPLES / name))
        for module in [m for m in sys.modules if m.startswith(f"{name}_pack")]:
            del sys.modules[module]


def after(pack, state, script):
    for actor, key in script:
        state, _, violation = pack.apply(state, actor, Action(state.decision, key))
        assert violation is None, (actor, key, violation)
    return state


def played_by(pack, state, bot):
    """Every state of the match, from this one on."""
    while due := pack.scheduled(state):
        yield state
        actor, action = SYSTEM, due.action
        for player in range(len(state.setup.players)):
            if actions := pack.legal_actions(state, player):
                views = pack.public_view(state), pack.private_view(state, player)
                actor, action = player, pack.choose(bot, *views, actions, state.decision).action
                break
        state = after(pack, state, [(actor, action.key)])
    yield state
