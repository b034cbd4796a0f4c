"""`mcr shanten`: how far a hand is from ready, and which tiles bring it nearer."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import click

from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.files import read_lines
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import analysis
from mcr_rulepack.analysis import Rules
from mcr_rulepack.cli.batch import MAX_LINE, hand_in_line, run_batch
from mcr_rulepack.cli.language import listing, say, say_each
from mcr_rulepack.cli.options import (
    batch_option,
    hand_argument,
    json_option,
    read_seen,
    refuse_hand_with_batch,
    seen_option,
)
from mcr_rulepack.cli.wording import in_order, written
from mcr_rulepack.errors import McrError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import sort_tiles
from mcr_rulepack.tiles import CODES, FIRST_WIND, KINDS, SHORT_NAMES, Tile, unpack_counts


@click.command()
@hand_argument
@click.option(
    "--rules",
    type=click.Choice(["mcr", "riichi"], case_sensitive=False),
    default="mcr",
    show_default=True,
    help="Whose winning forms count.",
)
@seen_option
@click.option("--seed", type=int, help="Make the hands that `random` deals repeatable.")
@batch_option
@encoding_option
@json_option
def shanten(
    words: tuple[str, ...],
    rules: Rules,
    seen: tuple[str, ...],
    seed: int | None,
    batch: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Count the tiles to exchange before a hand is ready, and list those that help.

    Shanten is 0 for a ready hand and -1 for a complete one. It looks at shape alone: for MCR's
    eight points, see `mcr routes`. HAND may be `random`; with none, this is a small console.

    \b
    Examples:
      mcr shanten 123m456p78sEECFP
      mcr shanten "[123m]456p789s12sCCE" --seen 33s
      mcr shanten --rules riichi random
      mcr shanten --batch hands.txt
    """
    on_view = read_seen(seen)
    if batch is not None:
        refuse_hand_with_batch(words)
        run_batch(batch, encoding, lambda hand: _as_object(hand, rules, on_view))
        return
    dealer = random.Random(seed)

    def answer(typed: str, read: Callable[[str], Hand]) -> None:
        hand = _deal(dealer, on_view) if typed.lower() == "random" else read(typed)
        if as_json:
            echo_json(_as_object(hand, rules, on_view))
        else:
            echo_lines(_as_lines(hand, rules, on_view))

    if words:
        answer(" ".join(words), Hand.parse)
        return
    refused = False
    for line in _console(encoding):
        try:
            answer(line, partial(hand_in_line, encoding=encoding))
        except McrError as error:
            refused = True
            click.echo(say(f"Error: {printable(str(error))}"), err=True)
    if refused and not sys.stdin.isatty():
        raise click.exceptions.Exit(1)


def _console(encoding: str | None) -> Iterator[str]:
    """The lines typed, up to `quit` or the end of input."""
    prompt = "> " if sys.stdin.isatty() else ""
    click.echo(
        prompt and f"{say('Type a hand, `random` or `quit`.')}\n{prompt}", nl=False, err=True
    )
    for _, line in read_lines("-", encoding=encoding, max_length=MAX_LINE, clip=True):
        if line.lower() in ("quit", "exit", "q"):
            return
        yield line.partition("#")[0].rstrip() if "#" in line else line
        click.echo(prompt, nl=False, err=True)


def _deal(dealer: random.Random, seen: Sequence[Tile]) -> Hand:
    wall = [tile for tile in range(KINDS) for _ in range(4 - seen.count(tile))]
    if len(wall) < 14:
        raise McrError("tile_count", "too few tiles are unseen to deal a hand")
    return Hand(dealer.sample(wall, 14))


def _as_object(hand: Hand, rules: Rules, seen: Sequence[Tile]) -> dict[str, object]:
    result: dict[str, object] = {
        "hand": str(hand),
        "shanten": analysis.shanten(hand, rules),
        "forms": analysis.shanten_by_form(hand, rules),
    }
    if len(hand.concealed) % 3 == 1:
        return result | _useful_object(analysis.useful_tiles(hand, rules, seen))
    result["discards"] = [
        {"tile": CODES[row.tile], "shanten": row.shanten, **_useful_object(row.useful)}
        for row in analysis.discards(hand, rules, seen)
    ]
    return result


def _useful_object(useful: dict[Tile, int]) -> dict[str, object]:
    return {
        "useful": [CODES[tile] for tile in useful],
        "unseen": {CODES[tile]: copies for tile, copies in useful.items()},
        "total_unseen": sum(useful.values()),
    }


def _as_lines(hand: Hand, rules: Rules, seen: Sequence[Tile]) -> Iterator[str]:
    number = analysis.shanten(hand, rules)
    forms = analysis.shanten_by_form(hand, rules)
    state = {-1: " (complete)", 0: " (ready)"}.get(number, "")
    facts = {
        "Hand": str(hand),
        "Shanten": say(f"{number}{state}"),
        "Forms": listing(f"{say(name.replace('_', ' '))} {n}" for name, n in forms.items()),
    }
    if rules == "riichi":
        facts["Tenhou"] = _tenhou_link(hand)
    must_discard = len(hand.concealed) % 3 == 2
    if not must_discard:
        useful = analysis.useful_tiles(hand, rules, seen)
        each = " ".join(f"{written([tile])}({useful[tile]})" for tile in sort_tiles(useful))
        facts["Useful"] = say(f"{sum(useful.values())} unseen: {each}")
    yield from columns([(say(label), fact) for label, fact in facts.items()], "<<")
    if must_discard:
        rows = [
            (written([row.tile]), row.shanten, row.unseen, in_order(row.useful))
            for row in analysis.discards(hand, rules, seen)
        ]
        yield ""
        yield from columns(
            [say_each("Discard", "Shanten", "Unseen", "Useful tiles"), *rows], "<>><"
        )


def _tenhou_link(hand: Hand) -> str:
    """Tenhou numbers the dragons white, green, red: the other way round."""
    groups = dict.fromkeys("mpsz", "")
    for tile in unpack_counts(hand.counts):
        name = SHORT_NAMES[tile] if tile < FIRST_WIND else "1234765"[tile - FIRST_WIND] + "z"
        groups[name[1]] += name[0]
    query = "".join("".join(sorted(ranks)) + suit for suit, ranks in groups.items() if ranks)
    return f"https://tenhou.net/2/?q={query}"
