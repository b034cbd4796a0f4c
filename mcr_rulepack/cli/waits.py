"""`mcr waits`: the tiles that complete a hand, and what each would score."""

from collections.abc import Iterator

import click

from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import scoring
from mcr_rulepack.cli import options
from mcr_rulepack.cli.batch import run_batch
from mcr_rulepack.cli.language import listing, say
from mcr_rulepack.cli.wording import setting, tile_name
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import sort_tiles
from mcr_rulepack.scoring import MINIMUM, PROFILES, Wait, Waits
from mcr_rulepack.tiles import CODES


@click.command()
@options.hand_argument
@options.rules_option
@options.context_options("seat", "prevalent", "flowers", "last_of_kind", "last_of_wall", "kong")
@options.json_option
@options.batch_option
@encoding_option
def waits(
    words: tuple[str, ...],
    rules: str,
    as_json: bool,
    batch: str | None,
    encoding: str | None,
    **context: object,
) -> None:
    """List the tiles that complete a hand, with their totals.

    HAND is 13 tiles, written as for `mcr score`. Each tile has one total for a discard and one for
    a self-draw. Tiles that reach eight points in neither way are listed apart.

    \b
    Examples:
      mcr waits 1112345678999m
      mcr waits '[123m]456p78sEEECC' --seat S --json
    """
    profile = PROFILES[rules]
    if batch is not None:
        options.refuse_hand_with_batch(words)
        run_batch(
            batch,
            encoding,
            lambda hand: _as_json(scoring.waits(options.apply_context(hand, context), profile)),
        )
        return
    hand = options.read_hand(words, context)
    with options.naming(words, "`mcr shanten` takes other numbers"):
        found = scoring.waits(hand, profile)
    if as_json:
        echo_json(_as_json(found))
    else:
        echo_lines([str(hand), listing(setting(hand, profile)), *_for_people(hand, found)])


def _as_json(found: Waits) -> dict[str, object]:
    return {
        name: [wait._asdict() | {"tile": CODES[wait.tile]} for wait in listed]
        for name, listed in found._asdict().items()
    }


def _for_people(hand: Hand, found: Waits) -> Iterator[str]:
    if not any(found):
        yield ""
        yield say("No tile completes this hand. `mcr shanten` tells how far it is from waiting.")
    titles = (say("Wins on"), say("Below the minimum"))
    for title, listed in zip(titles, found, strict=True):
        if listed:
            by_tile = {wait.tile: wait for wait in listed}
            heading = (title, say("Discard", "as a way to win"), say("Self-draw"), "")
            rows = [_row(by_tile[tile], hand) for tile in sort_tiles(by_tile)]
            yield ""
            yield from columns([heading, *rows], "<>><")


def _row(wait: Wait, hand: Hand) -> tuple[object, ...]:
    needed = MINIMUM + hand.context.flowers
    remark = ""
    if (best := max(wait.discard, wait.self_draw)) < needed:
        remark = say(f"{needed - best} short")
    elif wait.discard < needed:
        remark = say("self-draw only")
    elif wait.self_draw < needed:
        remark = say("discard only")
    name = tile_name(wait.tile)
    return f"  {name}", wait.discard, wait.self_draw, remark
