"""`mcr routes`: the nearest hands that are worth eight points."""

from collections.abc import Iterable, Iterator

import click

from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import analysis
from mcr_rulepack.analysis import Route, Routes
from mcr_rulepack.cli.batch import run_batch
from mcr_rulepack.cli.language import listing, say
from mcr_rulepack.cli.options import (
    apply_context,
    batch_option,
    context_options,
    hand_argument,
    json_option,
    read_hand,
    read_seen,
    refuse_hand_with_batch,
    rules_option,
    seen_option,
)
from mcr_rulepack.cli.wording import in_order, written, written_meld
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import sort_tiles
from mcr_rulepack.scoring import PROFILES, Evaluation
from mcr_rulepack.tiles import CODES, Tile


@click.command()
@hand_argument
@rules_option
@context_options("seat", "prevalent", "flowers")
@seen_option
@click.option(
    "--limit",
    type=click.IntRange(1, 100),
    default=5,
    show_default=True,
    metavar="N",
    help="Show at most N routes.",
)
@batch_option
@encoding_option
@json_option
def routes(
    words: tuple[str, ...],
    rules: str,
    seen: tuple[str, ...],
    limit: int,
    batch: str | None,
    encoding: str | None,
    as_json: bool,
    **context: object,
) -> None:
    """Find the fewest tiles needed for a legal win, and the best hands to aim for.

    HAND has 13 or 14 tiles. Routes are reached by draws, and end on a discard or a self-draw; each
    says whether it is still worth eight points if you claim on the way.

    \b
    Examples:
      mcr routes 147m258p369sESWN
      mcr routes "[123m]345p4678sCCEN" --seat S --seen 55sC
      mcr routes 123m456p78sEECFP --limit 1 --json
    """
    on_view = read_seen(seen)

    def search(hand: Hand) -> Routes:
        return analysis.routes(hand, PROFILES[rules], on_view, limit)

    def answer(hand: Hand) -> dict[str, object]:
        hand = apply_context(hand, context)
        return _as_object(hand, search(hand))

    if batch is not None:
        refuse_hand_with_batch(words)
        run_batch(batch, encoding, answer)
    elif as_json:
        echo_json(answer(read_hand(words)))
    else:
        hand = read_hand(words, context)
        echo_lines(_as_lines(hand, search(hand)))


def _codes(tiles: Iterable[Tile]) -> list[str]:
    return [CODES[tile] for tile in tiles]


def _as_object(hand: Hand, found: Routes) -> dict[str, object]:
    return {
        "hand": str(hand),
        "distance": found.distance,
        "exact": found.exact,
        "at_least": found.at_least,
        "shanten": analysis.shanten(hand),
        "routes": [
            {
                "distance": route.distance,
                "target": str(route.win.hand),
                "needs": _codes(route.needs),
                "drops": _codes(route.drops),
                "last_tiles": _codes(route.last_tiles),
                "fans": route.win.fans,
                "discard": route.by_discard.total,
                "self_draw": route.by_self_draw.total,
                "legal_by_discard": route.by_discard.legal_win,
                "legal_by_self_draw": route.by_self_draw.legal_win,
                "survives_claiming": route.survives_claiming,
            }
            for route in found.routes
        ],
    }


def _as_lines(hand: Hand, found: Routes) -> Iterator[str]:
    facts = [(say("Hand"), str(hand)), (say("Distance"), say(_distance(found)))]
    shape = analysis.shanten(hand) + 1
    if found.distance is None or shape < found.distance:
        facts.append(("", say(f"(a winning shape of any worth is {_count(shape)} away)")))
    yield from columns(facts, "<<")
    for number, route in enumerate(found.routes, 1):
        yield ""
        yield f"{number}. {_groups(route.win)}"
        yield from columns([(say(label), fact) for label, fact in _facts(route)], "<<", 3)


def _count(tiles: int) -> str:
    return "1 tile" if tiles == 1 else f"{tiles} tiles"


def _distance(found: Routes) -> str:
    if found.at_least is None:
        return "no legal win can be reached without another meld or a lucky fan"
    if found.distance is None:
        return f"at least {_count(found.at_least)}: the search stopped before it found a route"
    if found.distance == 0:
        return "0: a legal win already"
    if found.exact:
        return f"{_count(found.distance)} to a legal win"
    return f"at most {_count(found.distance)} (only a bound: at least {found.at_least} is proved)"


def _groups(win: Evaluation) -> str:
    melds = win.hand.melds
    groups = win.reading[len(melds) :]
    if len(groups) > 7:  # singles read better run together
        return in_order(win.hand.concealed)
    order = sort_tiles(win.hand.concealed)
    ordered = sorted(groups, key=lambda tiles: (len(tiles) == 2, order.index(tiles[0])))
    return " ".join([*map(written_meld, melds), *map(written, ordered)])


def _total(evaluation: Evaluation) -> str:
    return f"{evaluation.total}{'' if evaluation.legal_win else ' (too few)'}"


def _facts(route: Route) -> Iterator[tuple[str, str]]:
    if route.needs:
        needs = in_order(route.needs)
        if set(route.last_tiles) != set(route.needs):
            last_tiles = say(" or ").join(written([tile]) for tile in route.last_tiles)
            needs = say(f"{needs}, ending on {last_tiles}")
        yield f"Needs {route.distance}", needs
    if route.drops:
        yield "Drops", in_order(route.drops)
    fans = (
        f"{say(award.fan.english)}{f' x{award.count}' * (award.count > 1)} {award.points}"
        for award in route.win.awards
    )
    yield "Fans", listing(fans)
    last = written(route.win.hand.concealed[-1:])
    discard, self_draw = _total(route.by_discard), _total(route.by_self_draw)
    yield "Total", say(f"on {last}: {discard} by discard, {self_draw} by self-draw")
    if route.needs:
        survives = "survives claiming" if route.survives_claiming else "does not survive claiming"
        yield "Claims", say(survives)
