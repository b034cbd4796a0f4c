"""Games of the estimator as records, in which one seat may be made to blunder."""

from mahjong_spi import SYSTEM, Action, MatchSetup, Record, RecordedHand, load, seed_from

NAMES = ("Ann", "Bo", "Cy", "Di")


def self_play(
    pack_id, seed, hands, meddle=lambda player, choice, actions: choice.action, **options
):
    """The first hands of a match. `meddle` gives the action that is played for a bot's choice."""
    pack = load(pack_id)
    state = pack.create(MatchSetup(NAMES, seed_from(seed), options=options)).state
    recorded = []
    for number in range(hands):
        dealt, script = state, []
        while not (view := pack.public_view(state)).result:
            player = next(p for p in range(4) if pack.legal_actions(state, p))
            actions, private = pack.legal_actions(state, player), pack.private_view(state, player)
            choice = pack.choose("estimator", view, private, actions, seed + 1000 * view.decision)
            action = meddle(player, choice, actions)
            script.append((player, action.key))
            state = pack.apply(state, player, action).state
        recorded.append(RecordedHand(view.title, dealt, tuple(script), view.result.payments))
        if number + 1 < hands:
            state = pack.apply(state, SYSTEM, pack.scheduled(state).action).state
    return pack, Record("self-play", "test", NAMES, tuple(recorded))


def rescripted(pack, hand, dealt):
    """The hand's public moves from another deal, with a pass by whoever else is asked there."""
    moves, state = {}, hand.state
    for actor, key in hand.script:
        decision = pack.public_view(state).decision
        moves[decision, actor] = key
        state = pack.apply(state, actor, Action(decision, key)).state
    script, state = [], dealt
    while not (view := pack.public_view(state)).result:
        player = next(p for p in range(4) if pack.legal_actions(state, p))
        offered = {action.key for action in pack.legal_actions(state, player)}
        key = moves.get((view.decision, player))
        script.append((player, key if key in offered else "pass"))
        state, _, violation = pack.apply(state, player, Action(view.decision, script[-1][1]))
        assert violation is None
    return RecordedHand(hand.title, dealt, tuple(script), hand.payments)
