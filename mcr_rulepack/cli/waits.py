"""`mcr waits`: the tiles that complete a hand, and what each would score."""

from collections.abc import Iterator, Sequence

import click

from mahjong_core.counts import count_of
from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import scoring
from mcr_rulepack.analysis import unseen_counts
from mcr_rulepack.cli import options
from mcr_rulepack.cli.batch import run_batch
from mcr_rulepack.cli.language import listing, say
from mcr_rulepack.cli.wording import in_order, setting, tile_name
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import sort_tiles
from mcr_rulepack.scoring import MINIMUM, PROFILES, Wait, Waits
from mcr_rulepack.tiles import CODES, Tile


@click.command()
@options.hand_argument
@options.rules_option
@options.context_options("seat", "prevalent", "flowers", "last_of_kind", "last_of_wall", "kong")
@options.seen_option
@options.json_option
@options.batch_option
@encoding_option
def waits(
    words: tuple[str, ...],
    rules: str,
    seen: tuple[str, ...],
    as_json: bool,
    batch: str | None,
    encoding: str | None,
    **context: object,
) -> None:
    """List the tiles that complete a hand, with their totals.

    HAND is 13 tiles, written as for `mcr score`. Each tile has one total for a discard and one for
    a self-draw. Tiles that reach eight points in neither way are listed apart. With --seen, a
    tile's last copy scores Last Tile, and a tile with none left does not count.

    \b
    Examples:
      mcr waits 1112345678999m
      mcr waits '[123m]456p78sEEECC' --seat S --json
      mcr waits '[123m][456m]123p78p55s' --seen 999p
    """
    profile, on_view = PROFILES[rules], options.read_seen(seen)

    def find(hand: Hand) -> Waits:
        unseen_counts(hand, on_view)  # refuses a fifth copy
        return scoring.waits(hand, profile, on_view)

    if batch is not None:
        options.refuse_hand_with_batch(words)
        run_batch(
            batch, encoding, lambda hand: _as_json(find(options.apply_context(hand, context)))
        )
        return
    hand = options.read_hand(words, context)
    with options.naming(words, "`mcr shanten` takes other numbers"):
        found = find(hand)
    if as_json:
        echo_json(_as_json(found))
    else:
        echo_lines([str(hand), listing(setting(hand, profile)), *_for_people(hand, found, on_view)])


def _as_json(found: Waits) -> dict[str, object]:
    return {
        name: [wait._asdict() | {"tile": CODES[wait.tile]} for wait in listed]
        for name, listed in found._asdict().items()
    }


def _for_people(hand: Hand, found: Waits, seen: Sequence[Tile]) -> Iterator[str]:
    unseen = unseen_counts(hand, seen)
    completing = [wait.tile for listed in scoring.waits(hand) for wait in listed]
    if not completing:
        yield ""
        yield say("No tile completes this hand. `mcr shanten` tells how far it is from waiting.")
    titles = (say("Wins on"), say("Below the minimum"))
    for title, listed in zip(titles, found, strict=True):
        if listed:
            by_tile = {wait.tile: wait for wait in listed}
            heading = (title, say("Discard", "as a way to win"), say("Self-draw"), "")
            rows = [
                _row(by_tile[tile], hand, count_of(unseen, tile) if seen else None)
                for tile in sort_tiles(by_tile)
            ]
            yield ""
            yield from columns([heading, *rows], "<>><")
    if gone := [tile for tile in completing if not count_of(unseen, tile)]:
        yield ""
        yield say(f"No copy is left of {in_order(gone)}.")


def _row(wait: Wait, hand: Hand, left: int | None) -> tuple[object, ...]:
    needed = MINIMUM + hand.context.flowers
    remark = ""
    if (best := max(wait.discard, wait.self_draw)) < needed:
        remark = say(f"{needed - best} short")
    elif wait.discard < needed:
        remark = say("self-draw only")
    elif wait.self_draw < needed:
        remark = say("discard only")
    remarks = filter(None, (say(f"{left} left") if left else "", remark))
    return f"  {tile_name(wait.tile)}", wait.discard, wait.self_draw, listing(remarks)
