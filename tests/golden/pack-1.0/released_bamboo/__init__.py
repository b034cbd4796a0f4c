"""Bamboo, a one-suit game: the contract's functions over the rules in ``rules.py``."""

from collections.abc import Iterable
from random import Random

import mahjong_spi as spi
from mahjong_spi import END_MATCH, SYSTEM, Action, Transition, Zone, ZoneKind
from released_bamboo import rules
from released_bamboo.rules import NOBODY, TILES, State


class Bamboo(spi.RulePack[State]):
    descriptor = spi.packaged_descriptor(__name__)

    def create(self, setup: spi.MatchSetup) -> Transition[State]:
        setup = self.descriptor.resolve(setup)
        length, always_ask = int(setup.options["hands"]), bool(setup.options["always_ask"])
        schema, profile = self.descriptor.state_schema, str(setup.profile)
        state = State(schema, setup.players, profile, length, always_ask, setup.seed)
        return Transition(*rules.deal(state))

    def legal_actions(self, state: State, actor: int) -> tuple[Action, ...]:
        if actor == SYSTEM and state.phase != "over":
            keys = ("timeout", END_MATCH) if state.phase == "ended" else ("timeout",)
            return tuple(Action(state.decision, key, key.replace("_", " ")) for key in keys)
        if actor not in range(len(state.players)):
            return ()
        return tuple(
            Action(state.decision, key, _label(state, key, tiles), tiles)
            for key, tiles in rules.choices(state, actor).items()
        )

    def apply(self, state: State, actor: int, action: Action) -> Transition[State]:
        if violation := self.violation(state, actor, action):
            return Transition(state, violation=violation)
        if state.phase == "ended":
            last = action.key == END_MATCH or len(state.outcomes) == state.length
            step = rules.end_match(state) if last else rules.deal(state)
        elif state.phase == "claim" and actor == SYSTEM:
            step = rules.close_claims(state)
        elif state.phase == "claim":
            answers = rules.put(state.answers, actor, action.key)
            step = rules.close_if_answered(state._replace(answers=answers))
        elif actor == SYSTEM:
            step = rules.discard(state, state.hands[state.turn][-1])
        elif action.key == "win":
            step = rules.win(state, actor, NOBODY)
        else:
            step = rules.discard(state, int(action.key.removeprefix("discard ")))
        return Transition(*step)

    def scheduled(self, state: State) -> spi.Scheduled | None:
        if state.phase == "over":
            return None
        delay_ms = 20_000 if state.phase == "discard" else 5_000
        return spi.Scheduled(self.legal_actions(state, SYSTEM)[0], delay_ms)

    def public_view(self, state: State) -> spi.PublicView:
        faces = dict(rules.shown(state, rules.revealed(state)))

        def laid(tiles: Iterable[int], first: int = 0) -> tuple[spi.TileView, ...]:
            return tuple(spi.TileView(t, faces.get(t), slot) for slot, t in enumerate(tiles, first))

        results, ended = self.results(state), state.phase in ("ended", "over")
        number = len(state.outcomes) + (not ended)
        return spi.PublicView(
            decision=state.decision,
            hand=number,
            players=tuple(
                spi.PlayerView(name, results.scores[p], p) for p, name in enumerate(state.players)
            ),
            zones=(
                Zone(ZoneKind.WALL, None, laid(range(state.taken, TILES), state.taken)),
                *(Zone(ZoneKind.HAND, p, laid(hand)) for p, hand in enumerate(state.hands)),
                *(Zone(ZoneKind.RIVER, p, laid(river)) for p, river in enumerate(state.rivers)),
                *(
                    Zone(ZoneKind.MELD, p, laid(ts), "pung", ts[-1], by)
                    for p, by, ts in state.pungs
                ),
            ),
            title=f"Hand {number} of {state.length}",
            phase=state.phase,
            turn=None if ended else state.turn,
            drawn=state.taken - 1 if state.drew else None,
            in_play=state.rivers[state.turn][-1] if state.phase == "claim" else None,
            wall=spi.WallGeometry(sides=2, stacks=9, height=2),
            result=results.hands[-1] if ended else None,
        )

    def private_view(self, state: State, player: int) -> spi.PrivateView:
        if player not in range(len(state.players)):
            raise spi.RequestError(f"there is no player {player!r} in this match")
        hidden = sorted(set(state.hands[player]) - rules.revealed(state))
        return spi.PrivateView(player, dict(rules.shown(state, hidden)))

    def choose(
        self,
        bot: str,
        public: spi.PublicView,
        private: spi.PrivateView,
        actions: tuple[Action, ...],
        seed: int,
    ) -> spi.Choice:
        self.descriptor.check_bot(bot)
        if bot == "random":
            return spi.Choice(Random(seed).choice(actions))
        if actions[0].key == "win":
            return spi.Choice(actions[0], ("The hand is complete.",))
        if actions[-1].key == "pass":
            return spi.Choice(actions[-1], ("A concealed hand keeps more ways to win.",))
        ranks = {tile: int(face[0]) for tile, face in private.faces.items()}

        def neighbours(action: Action) -> int:
            return sum(abs(rank - ranks[action.tiles[0]]) <= 1 for rank in ranks.values()) - 1

        ranked = sorted(actions, key=neighbours)
        estimates = tuple(spi.Estimate(a.label, {"neighbours": neighbours(a)}) for a in ranked)
        return spi.Choice(ranked[0], ("It has the fewest neighbours.",), estimates)

    def results(self, state: State) -> spi.Results:
        hands = tuple(_result(state, n, *outcome) for n, outcome in enumerate(state.outcomes, 1))
        scores = tuple(sum(hand.payments[p] for hand in hands) for p in range(len(state.players)))
        return spi.Results(state.phase == "over", scores, spi.ranks_of(scores), hands)

    def to_bytes(self, state: State) -> bytes:
        return spi.encode(tuple(state))

    def from_bytes(self, data: bytes) -> State:
        state = spi.decode_record(data, State, self.descriptor.max_state_bytes)
        options = {"hands": state.length, "always_ask": state.always_ask}
        try:
            self.descriptor.resolve(
                spi.MatchSetup(state.players, state.seed, state.profile, options)
            )
        except spi.RequestError as error:
            raise spi.BytesError(f"not a match of Bamboo: {error}") from error
        if state.schema != self.descriptor.state_schema or not rules.is_sound(state):
            raise spi.BytesError("not a position that Bamboo can reach")
        return state

    def resample(self, state: State, viewer: int, seed: bytes) -> State:
        known = rules.revealed(state).union(state.hands[viewer])
        unseen = sorted(rank for tile, rank in enumerate(state.ranks) if tile not in known)
        dealt = iter(rules.shuffled(unseen, seed, "resample"))
        ranks = tuple(r if tile in known else next(dealt) for tile, r in enumerate(state.ranks))
        answers = rules.put(("",) * len(state.players), viewer, state.answers[viewer])
        return state._replace(seed=seed, ranks=ranks, answers=answers)

    def scenarios(self) -> Iterable[spi.Scenario[State]]:
        setup = spi.MatchSetup(("Ann", "Bo", "Cy"), spi.seed_from(0))
        # Ann draws a nine, on which both Bo and Cy can win and Cy can also pung.
        hands = "1223346", "1134578", "4567799", "9"
        ranks = [int(digit) for digit in "".join(hands)]
        ranks += [rank for rank in range(1, 10) for _ in range(4 - ranks.count(rank))]
        state = self.create(setup).state._replace(ranks=tuple(ranks))
        yield spi.Scenario(
            "rival claims", setup, state, ((0, "discard 21"), (2, "pung"), (1, "win"))
        )


def _label(state: State, key: str, tiles: tuple[int, ...]) -> str:
    verb = key.partition(" ")[0].capitalize()
    return f"{verb} {rules.face(state, tiles[0])}" if tiles else verb


def _result(state: State, number: int, winner: int, discarder: int) -> spi.HandResult:
    title, paid = f"Hand {number}", rules.payments(len(state.players), winner, discarder)
    if winner == NOBODY:
        return spi.HandResult(title, "Nobody wins", (), paid)
    way = "by self-draw" if discarder == NOBODY else f"on {state.players[discarder]}'s discard"
    lines = (spi.Line("Complete hand", str(paid[winner])),)
    return spi.HandResult(title, f"{state.players[winner]} wins {way}", (winner,), paid, lines)


@spi.hookimpl
def mahjong_rulepack() -> Bamboo:
    return Bamboo()
