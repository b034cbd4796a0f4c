"""The game: 36 bamboo tiles, a hand of sets and a pair, and claims to pung or to win."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from mahjong_spi import Event

T = TypeVar("T")

TILES = 36
HAND_SIZE = {"standard": 7, "short": 4}
NOBODY = -1


class State(NamedTuple):
    """A tile's id is its slot in the shuffled wall, which tells nothing of its face."""

    schema: int
    players: tuple[str, ...]
    profile: str
    length: int
    always_ask: bool
    seed: bytes
    decision: int = 0
    phase: str = "discard"
    """``discard``, ``claim``, ``ended`` (the hand) or ``over`` (the match)."""
    turn: int = 0
    drew: bool = False
    """Whether the player in turn has drawn, and not punged."""
    ranks: tuple[int, ...] = ()
    """The number on each tile, by id."""
    taken: int = 0
    """How many tiles have left the wall."""
    hands: tuple[tuple[int, ...], ...] = ()
    rivers: tuple[tuple[int, ...], ...] = ()
    pungs: tuple[tuple[int, int, tuple[int, int, int]], ...] = ()
    """Owner, discarder and tiles, the claimed one last."""
    answers: tuple[str, ...] = ()
    """Each player's secret answer to the open discard, or ``""``."""
    outcomes: tuple[tuple[int, int], ...] = ()
    """The winner and the discarder of each hand that has ended."""


Step = tuple[State, tuple[Event, ...]]


def shuffled(items: Iterable[int], seed: bytes, purpose: str) -> list[int]:
    keyed = (
        (blake2b(f"{purpose} {place}".encode(), key=seed).digest(), item)
        for place, item in enumerate(items)
    )
    return [item for _, item in sorted(keyed)]


def complete(ranks: list[int]) -> bool:
    """Whether sorted ranks make sets and one pair."""
    if not ranks:
        return True
    low = ranks[0]
    if len(ranks) % 3 == 2 and ranks[1] == low and complete(ranks[2:]):
        return True
    if ranks[1:3] == [low, low] and complete(ranks[3:]):
        return True
    rest = ranks[1:]
    for wanted in (low + 1, low + 2):
        if wanted not in rest:
            return False
        rest.remove(wanted)
    return complete(rest)


def choices(state: State, player: int) -> dict[str, tuple[int, ...]]:
    """A player's action keys, each with the tiles that it touches."""
    hand = state.hands[player]
    if state.phase == "discard" and player == state.turn:
        wins = state.drew and complete(sorted(state.ranks[t] for t in hand))
        return ({"win": ()} if wins else {}) | {f"discard {tile}": (tile,) for tile in hand}
    if state.phase != "claim" or player == state.turn or state.answers[player]:
        return {}
    tile = state.rivers[state.turn][-1]
    claims: dict[str, tuple[int, ...]] = {}
    if complete(sorted(state.ranks[t] for t in (*hand, tile))):
        claims["win"] = (tile,)
    alike = [t for t in hand if state.ranks[t] == state.ranks[tile]]
    if len(alike) >= 2:
        claims["pung"] = (*alike[:2], tile)
    return claims | {"pass": ()} if claims or state.always_ask else {}


def deal(state: State) -> Step:
    number, seats = len(state.outcomes) + 1, range(len(state.players))
    size = HAND_SIZE[state.profile]
    state = state._replace(
        ranks=tuple(shuffled([1 + n // 4 for n in range(TILES)], state.seed, f"hand {number}")),
        taken=size * len(seats),
        hands=tuple(tuple(range(seat * size, (seat + 1) * size)) for seat in seats),
        rivers=((),) * len(seats),
        pungs=(),
        answers=("",) * len(seats),
    )
    dealt = [Event("deal", "", p, shown(state, state.hands[p]), audience=(p,)) for p in seats]
    state, events = draw(state, (number - 1) % len(seats))
    return state, (Event("deal", f"Hand {number} is dealt"), *dealt, *events)


def draw(state: State, player: int) -> Step:
    tile = state.taken
    if tile == TILES:
        return end_hand(state, NOBODY, NOBODY, Event("wall_empty", "The wall is empty"))
    state = move(state, player, "discard", (*state.hands[player], tile))
    return state._replace(taken=tile + 1, drew=True), (
        Event("draw", f"{state.players[player]} draws", player, ((tile, None),)),
        Event("draw", "", player, shown(state, [tile]), audience=(player,)),
    )


def discard(state: State, tile: int) -> Step:
    player = state.turn
    state = move(state, player, "claim", tuple(t for t in state.hands[player] if t != tile))
    state = state._replace(
        rivers=put(state.rivers, player, (*state.rivers[player], tile)), drew=False
    )
    text = f"{state.players[player]} discards {face(state, tile)}"
    event = Event("discard", text, player, shown(state, [tile]))
    state, events = close_if_answered(state)
    return state, (event, *events)


def close_if_answered(state: State) -> Step:
    if any(choices(state, player) for player in range(len(state.players))):
        return state, ()
    return close_claims(state)


def close_claims(state: State) -> Step:
    """A win beats a pung, and the next player in turn beats a later one."""
    count, discarder, answers = len(state.players), state.turn, state.answers
    others = [(discarder + step) % count for step in range(1, count)]
    claimants = [p for claim in ("win", "pung") for p in others if answers[p] == claim]
    state = state._replace(answers=("",) * count)
    if not claimants:
        return draw(state, others[0])
    player, river = claimants[0], state.rivers[discarder]
    tiles = choices(state, player)[answers[player]]
    state = state._replace(rivers=put(state.rivers, discarder, river[:-1]))
    if answers[player] == "win":
        hands = put(state.hands, player, state.hands[player] + tiles)
        return win(state._replace(hands=hands), player, discarder)
    first, second, claimed = tiles
    state = move(state, player, "discard", tuple(t for t in state.hands[player] if t not in tiles))
    state = state._replace(pungs=(*state.pungs, (player, discarder, (first, second, claimed))))
    return state, (Event("pung", f"{state.players[player]} pungs", player, shown(state, tiles)),)


def win(state: State, player: int, discarder: int) -> Step:
    event = Event("win", f"{state.players[player]} wins", player, shown(state, state.hands[player]))
    return end_hand(state, player, discarder, event)


def end_hand(state: State, winner: int, discarder: int, event: Event) -> Step:
    outcomes = (*state.outcomes, (winner, discarder))
    state = state._replace(decision=state.decision + 1, phase="ended", drew=False)
    return state._replace(outcomes=outcomes), (event,)


def end_match(state: State) -> Step:
    state = state._replace(decision=state.decision + 1, phase="over")
    return state, (Event("match_end", "The match is over"),)


def payments(count: int, winner: int, discarder: int) -> tuple[int, ...]:
    """The discarder pays two points; after a self-draw, everyone does."""
    paid = [2 * (winner not in (NOBODY, p) and discarder in (NOBODY, p)) for p in range(count)]
    return tuple(sum(paid) if p == winner else -paid[p] for p in range(count))


def move(state: State, player: int, phase: str, hand: tuple[int, ...]) -> State:
    """Every public move opens a decision, whether or not anyone has to be asked."""
    hands = put(state.hands, player, hand)
    return state._replace(decision=state.decision + 1, phase=phase, turn=player, hands=hands)


def put(row: tuple[T, ...], player: int, value: T) -> tuple[T, ...]:
    return (*row[:player], value, *row[player + 1 :])


def face(state: State, tile: int) -> str:
    return f"{state.ranks[tile]}s"


def shown(state: State, tiles: Iterable[int]) -> tuple[tuple[int, str], ...]:
    return tuple((tile, face(state, tile)) for tile in tiles)


def revealed(state: State) -> set[int]:
    """The tiles that lie face up: rivers, pungs and a winner's hand."""
    winner = state.outcomes[-1][0] if state.phase in ("ended", "over") else NOBODY
    tiles = set(state.hands[winner] if winner != NOBODY else ())
    return tiles.union(*state.rivers, *(pung for _, _, pung in state.pungs))


def is_sound(state: State) -> bool:
    """Whether a restored state is one that the rules can play on from."""
    seats, ended = range(len(state.players)), state.phase in ("ended", "over")
    held = [*state.hands, *state.rivers, *(tiles for _, _, tiles in state.pungs)]
    if not (
        (ended or state.phase in ("discard", "claim"))
        and state.decision > 0
        and state.turn in seats
        and len(state.hands) == len(state.rivers) == len(state.answers) == len(seats)
        and sorted(state.ranks) == [1 + n // 4 for n in range(TILES)]
        and 0 < state.taken <= TILES
        and sorted(tile for tiles in held for tile in tiles) == list(range(state.taken))
        and all(owner in seats and giver in seats for owner, giver, _ in state.pungs)
        and 0 < len(state.outcomes) + (not ended) <= state.length
        and all(NOBODY <= player < len(seats) for pair in state.outcomes for player in pair)
        and (state.phase != "claim" or state.rivers[state.turn])
        and (
            not state.drew
            or (state.phase == "discard" and state.taken - 1 in state.hands[state.turn])
        )
    ):
        return False
    extra = state.outcomes[-1][0] if ended else state.turn if state.phase == "discard" else NOBODY
    unanswered = state._replace(answers=("",) * len(seats))
    for player, answer in enumerate(state.answers):
        melded = 3 * sum(owner == player for owner, _, _ in state.pungs)
        if len(state.hands[player]) + melded != HAND_SIZE[state.profile] + (player == extra):
            return False
        if answer and (state.phase != "claim" or answer not in choices(unanswered, player)):
            return False
    return True
