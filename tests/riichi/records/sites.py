"""Our engine's hands, written as the sites write theirs."""

import io
import json
from collections import Counter
from urllib.parse import quote

from riichi_rulepack.faces import FIVES, KIND, NAMES, TENHOU_ORDER, is_red
from riichi_rulepack.moves import CALLS, SEATS
from riichi_rulepack.play import Act, Ending
from riichi_rulepack.play.engine import dealt_pieces
from riichi_rulepack.play.game import ends_game, final_points, final_scores, standing_after
from riichi_rulepack.records.writing import write_game
from tests.riichi.table import NAMES as PLAYERS
from tests.riichi.table import PACK, states_of

DRAWS = {
    Ending.EXHAUSTED: ("", "流局"),
    Ending.NAGASHI_MANGAN: ("nm", "流し満貫"),
    Ending.NINE_TERMINALS: ("yao9", "九種九牌"),
    Ending.FOUR_WINDS: ("kaze4", "四風連打"),
    Ending.FOUR_RIICHI: ("reach4", "四家立直"),
    Ending.FOUR_KANS: ("kan4", "四槓散了"),
    Ending.TRIPLE_RON: ("ron3", "三家和了"),
}


def read(text):
    assert PACK.recognises(text[:4096])
    return list(PACK.read_records(io.StringIO(text)))


def replayed(hand):
    """The hand's result on our engine."""
    return PACK.public_view(states_of(hand.state, hand.script)[-1]).result


def problems(text):
    return [problem for record in read(text) for hand in record.hands for problem in hand.problems]


def as_mjson(hands):
    return "\n".join(map(json.dumps, write_game(PLAYERS, hands))) + "\n"


def standings(hand):
    """The final scores and points, if the game ends here."""
    if not ends_game(hand.outcome, hand.round.rules):
        return []
    scores = final_scores(standing_after(hand.outcome))
    return list(zip(scores, final_points(scores), strict=True))


# mjlog


def as_mjlog(hands):
    rounds, red_fives, open_tanyao = hands[0].round.rules
    lobby = 0xA1 | 8 * (rounds == 8) | 2 * (not red_fives) | 4 * (not open_tanyao)
    names = {f"n{seat}": quote(name) for seat, name in enumerate(PLAYERS)}
    body = "".join(element for hand in hands for element in _elements(hand))
    return f'<mjloggm ver="2.3">{_tag("GO", type=lobby)}{_tag("UN", **names)}{body}</mjloggm>'


def _tag(name, **attributes):
    def spelled(value):
        return ",".join(map(str, value)) if isinstance(value, list) else value

    return "".join([f"<{name}", *(f' {k}="{spelled(v)}"' for k, v in attributes.items()), "/>"])


def _tile_ids(wall):
    taken, ids = Counter(), []
    for face in wall.faces:
        after_the_red = face in FIVES and wall.red_fives
        ids.append(4 * TENHOU_ORDER.index(KIND[face]) + taken[face] + after_the_red)
        taken[face] += 1
    return ids


def _elements(hand):
    standing, ids = hand.setting.standing, _tile_ids(hand.wall)
    yield _tag(
        "INIT",
        seed=[*standing[:3], 0, 0, ids[hand.indicator_pieces()[0]]],
        ten=[score // 100 for score in standing.scores],
        oya=standing.dealer,
        **{
            f"hai{n}": [ids[p] for p in dealt] for n, dealt in enumerate(dealt_pieces(hand.setting))
        },
    )
    discarded, pons = None, {}
    for event, pieces in hand.history:
        tiles = [ids[piece] for piece in pieces]
        if event.act is Act.DRAW:
            yield _tag(f"{'TUVW'[event.seat]}{tiles[0]}")
        elif event.act is Act.DISCARD:
            discarded = tiles[0]
            yield _tag(f"{'DEFG'[event.seat]}{discarded}")
        elif event.act in (Act.RIICHI, Act.DEPOSIT):
            yield _tag("REACH", who=event.seat, step=1 if event.act is Act.RIICHI else 2)
        elif event.act is Act.DORA:
            yield _tag("DORA", hai=tiles[0])
        elif event.consumed:
            yield _tag("N", who=event.seat, m=_meld_code(event, tiles, discarded, pons))
    yield from _results(hand, ids)


def _meld_code(event, tiles, discarded, pons):
    kind = tiles[0] // 4
    if event.act is Act.CLOSED_KAN:
        return 4 * kind << 8
    if event.act is Act.ADDED_KAN:
        return pons[kind] ^ 0x18
    giver, tiles = (event.target - event.seat) % 4, sorted([*tiles, discarded])
    if event.act is Act.OPEN_KAN:
        return discarded << 8 | giver
    if event.act is Act.PON:
        (spare,) = {0, 1, 2, 3} - {tile % 4 for tile in tiles}
        pons[kind] = (3 * kind + tiles.index(discarded)) << 9 | spare << 5 | 0x8 | giver
        return pons[kind]
    suit, rank = divmod(tiles[0] // 4, 9)
    copies = sum(tile % 4 << shift for tile, shift in zip(tiles, (3, 5, 7), strict=True))
    return (3 * (7 * suit + rank) + tiles.index(discarded)) << 10 | copies | 0x4 | giver


def _results(hand, ids):
    outcome, scores = hand.outcome, hand.round.scores
    for nth, changes in enumerate(outcome.settlements):
        told = {"sc": [n // 100 for pair in zip(scores, changes, strict=True) for n in pair]}
        scores = [score + change for score, change in zip(scores, changes, strict=True)]
        if nth + 1 == len(outcome.settlements) and standings(hand):
            told["owari"] = [n for score, points in standings(hand) for n in (score // 100, points)]
        if not outcome.wins:
            kind = DRAWS[outcome.ending][0]
            yield _tag("RYUUKYOKU", **({"type": kind} if kind else {}), **told)
            continue
        win = outcome.wins[nth]
        if win.hand.ura_indicators:
            told["doraHaiUra"] = [ids[piece] for piece in hand.ura_pieces()]
        machi = ids[hand.history[-1][1][0]]
        yield _tag("AGARI", machi=machi, who=win.seat, fromWho=win.giver, **told)


# tenhou.net/6


def as_tenhou_json(hands, **layout):
    rules = hands[0].round.rules
    lobby = "鳳" + "東南"[rules.rounds == 8] + "喰" * rules.open_tanyao + "赤" * rules.red_fives
    game = {"name": PLAYERS, "rule": {"disp": lobby}, "log": [_rows(hand) for hand in hands]}
    if ended := standings(hands[-1]):
        game["sc"] = [number for pair in ended for number in pair]
    return json.dumps(game, ensure_ascii=False, **layout)


def _number(face):
    if is_red(face):
        return 51 + "mps".index(NAMES[face][1])
    suit, rank = divmod(TENHOU_ORDER.index(face), 9)
    return 10 * suit + rank + 11


def _call(event, letter, place):
    tiles = [str(_number(face)) for face in event.consumed]
    tiles.insert(place, letter + (tiles.pop() if letter == "a" else str(_number(event.face))))
    return "".join(tiles)


def _rows(hand):
    standing, outcome, wall = hand.setting.standing, hand.outcome, hand.wall
    takes, discards = [[] for _ in SEATS], [[] for _ in SEATS]
    riichi = ""
    for event in hand.events():
        act, seat = event.act, event.seat
        if act is Act.DRAW:
            takes[seat].append(_number(event.face))
        elif act in CALLS:
            place = {3: 0, 2: 1, 1: len(event.consumed)}[(event.target - seat) % 4]
            takes[seat].append(_call(event, {Act.CHI: "c", Act.PON: "p"}.get(act, "m"), place))
            discards[seat] += [0] * (act is Act.OPEN_KAN)
        elif event.consumed:
            discards[seat].append(_call(event, *(("a", 3) if act is Act.CLOSED_KAN else ("k", 1))))
        elif act is Act.DISCARD:
            tile = 60 if event.as_drawn else _number(event.face)
            discards[seat].append(f"r{tile}" if riichi else tile)
        riichi = act is Act.RIICHI or (riichi and act is Act.DORA)
    if outcome.wins:
        details = [[win.seat, win.giver, win.seat] for win in outcome.wins]
        result = [
            "和了",
            *(x for pair in zip(outcome.settlements, details, strict=True) for x in pair),
        ]
    else:
        result = [DRAWS[outcome.ending][1], *outcome.settlements[: not outcome.ending.abortive]]
    rows = [standing[:3], standing.scores]
    rows += [
        [*map(_number, wall.faces_of(p))] for p in (hand.indicator_pieces(), hand.ura_pieces())
    ]
    for seat, dealt in enumerate(dealt_pieces(hand.setting)):
        rows += [[*map(_number, wall.faces_of(dealt))], takes[seat], discards[seat]]
    return [*rows, result]
