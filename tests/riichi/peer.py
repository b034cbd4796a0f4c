"""Playing half games on our engine and on RiichiEnv side by side, on the same walls.

For a long run: python -m tests.riichi.peer games|hands COUNT [FIRST_SEED]
"""

import random
import sys
from collections import Counter

from riichienv import ActionType, GameRule, RiichiEnv

from riichi_rulepack.faces import BY_NAME, FIVES, HIDDEN, TENHOU_ORDER, red_five
from riichi_rulepack.play import Act, Rules, Standing, Wall, deal, play
from riichi_rulepack.play.game import ends_game, final_scores, placing, standing_after
from riichi_rulepack.play.wall import DEALT, INDICATORS, LIVE, REPLACEMENTS, URA_INDICATORS
from tests.riichi.players import TASTES

RULES = Rules()
FACES = [
    red_five(kind) if kind in FIVES and copy == 0 else kind
    for kind in TENHOU_ORDER
    for copy in range(4)
]
ACTS = {
    int(getattr(ActionType, name)): act
    for name, act in {
        "DISCARD": Act.DISCARD,
        "CHI": Act.CHI,
        "PON": Act.PON,
        "DAIMINKAN": Act.OPEN_KAN,
        "ANKAN": Act.CLOSED_KAN,
        "KAKAN": Act.ADDED_KAN,
        "RIICHI": Act.RIICHI,
        "RON": Act.WIN,
        "TSUMO": Act.WIN,
        "KYUSHU_KYUHAI": Act.NO_WIN,
        "PASS": Act.PASS,
    }.items()
}
NAMING_A_TILE = {Act.DISCARD, Act.CHI, Act.PON, Act.OPEN_KAN, Act.ADDED_KAN}


class Difference(AssertionError):
    pass


def their_deal(env):
    """The hand that they have just dealt. They draw from the end of their list."""
    start = next(event for event in reversed(env.mjai_log) if event["type"] == "start_kyoku")
    number = 4 * "ESWN".index(start["bakaze"]) + start["kyoku"] - 1
    standing = Standing(number, start["honba"], start["kyotaku"], tuple(start["scores"]))
    rest = [FACES[tile] for tile in env.wall]
    placed = dict(zip(LIVE, [FACES[env.drawn_tile], *rest[:13:-1]], strict=True))
    for places, faces in (
        (REPLACEMENTS, rest[:4]),
        (INDICATORS, rest[4:14:2]),
        (URA_INDICATORS, rest[5:14:2]),
        *((DEALT[n], map(BY_NAME.get, start["tehais"][(number + n) % 4])) for n in range(4)),
    ):
        placed.update(zip(places, faces, strict=True))
    return deal(Wall.arranged(placed, red_fives=True), RULES, standing)


def their_moves(seat, observation):
    moves = {}
    for action in observation.legal_actions():
        act = ACTS[int(action.action_type)]
        face = FACES[action.tile] if act in NAMING_A_TILE else HIDDEN
        moves[act, seat, face, tuple(sorted([FACES[tile] for tile in action.consume_tiles]))] = (
            action
        )
    return moves


def comparable(move):
    return move.act, move.seat, move.face if move.act in NAMING_A_TILE else HIDDEN, move.consumed


def clumped_wall(rng):
    """The deal and the first draws come from few kinds: rich in kans, yakuman and double rons."""
    first = rng.randrange(34)
    kinds = rng.choice(
        [rng.sample(range(34), 34), [(first + n) % 34 for n in range(34)], range(33, -1, -1)]
    )
    tiles = [4 * kind + copy for kind in kinds for copy in range(4)]
    cut = rng.randrange(52, 80)
    return rng.sample(tiles[:cut], cut) + rng.sample(tiles[cut:], 136 - cut)


def compare_game(seed, tally):
    """Gives their log, or raises Difference. ``tally`` counts what was compared."""
    rng = random.Random(seed)
    tastes = rng.choices(TASTES, k=4) if seed % 3 else [rng.choice(TASTES)] * 4
    env = _new_env(seed)
    asked = env.reset()
    hand = their_deal(env)
    while hand:
        hand, asked = _compare_hand(env, asked, hand, tastes, rng, tally)
    tally["games"] += 1
    return env.mjai_log


def compare_clumped_hand(seed, tally):
    """One hand from anywhere in a game, with close scores."""
    rng = random.Random(seed)
    scores = [rng.choice([900, 20_000, 29_000, 30_000, 31_000]) for _ in range(3)]
    env = _new_env(seed)
    asked = env.reset(
        oya=rng.randrange(4),
        wall=clumped_wall(rng),
        round_wind=rng.randrange(3),
        scores=rng.sample([*scores, 99_000 - sum(scores)], 4),
        honba=rng.randrange(3),
        kyotaku=1,
    )
    _compare_hand(env, asked, their_deal(env), rng.choices(rng.sample(TASTES, 2), k=4), rng, tally)


def _new_env(seed):
    return RiichiEnv(game_mode="4p-red-half", rule=GameRule.default_tenhou(), seed=seed)


def _compare_hand(env, asked, hand, tastes, rng, tally):
    """Gives the next hand, or None at the game's end, and whom they ask first."""
    while not hand.outcome:
        hand, asked = _decide(env, asked, hand, tastes, rng, tally)
    outcome = hand.outcome
    _count(outcome, tally)
    following, over = standing_after(outcome), ends_game(outcome, RULES)
    _same(over, env.done(), "the game's end", outcome)
    if over:
        scores = final_scores(following)
        _same(list(scores), env.scores(), "the final scores", outcome)
        ranks = [placing(scores).index(seat) + 1 for seat in range(4)]
        _same(ranks, env.ranks(), "the ranks", outcome)
        return None, asked
    hand = their_deal(env)
    _same(following, hand.setting.standing, "the next hand", outcome)
    return hand, asked


def _decide(env, asked, hand, tastes, rng, tally):
    theirs = {seat: their_moves(seat, observation) for seat, observation in asked.items()}
    ours = {seat: hand.legal_moves(seat) for seat in hand.to_act()}
    our_set = {comparable(move) for moves in ours.values() for move in moves}
    their_set = {move for moves in theirs.values() for move in moves}
    tally["decisions"] += len(ours)
    if our_set != their_set:
        raise Difference(
            f"only ours {our_set - their_set}, only theirs {their_set - our_set}, {hand.round}"
        )
    chosen = [tastes[seat].choose(hand.round, moves, rng) for seat, moves in ours.items()]
    for move in chosen:
        hand = play(hand, move)
    return hand, env.step({move.seat: theirs[move.seat][comparable(move)] for move in chosen})


def _same(ours, theirs, what, outcome):
    if ours != theirs:
        raise Difference(f"{what}: ours {ours!r}, theirs {theirs!r}, after {outcome}")


def _count(outcome, tally):
    tally["hands"] += 1
    tally[outcome.ending.value] += 1
    tally["double ron"] += len(outcome.wins) == 2
    tally["pao"] += sum(win.liable >= 0 for win in outcome.wins)
    tally["hands in the West round"] += outcome.before.number >= 8
    tally.update(f"yaku: {name}" for win in outcome.wins for name, _ in win.value.yaku)


def main(what, count, first=0):
    compare = {"games": compare_game, "hands": compare_clumped_hand}[what]
    tally = Counter()
    for seed in range(int(first), int(first) + int(count)):
        try:
            compare(seed, tally)
        except Difference as difference:
            tally["UNSETTLED"] += 1
            print(f"seed {seed}: {difference}", flush=True)
    print(*(f"{count:>9,} {what}" for what, count in sorted(tally.items())), sep="\n")
    return 1 if tally["UNSETTLED"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
