"""`mcr advise`: the estimator's table of candidates, for a hand or for a decision in a log."""

from typing import Final

import click
from click.core import ParameterSource

from mahjong_core.tiles import Tile
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.bots import Estimator, view_of
from mcr_rulepack.bots.estimator import MAX_TRIALS
from mcr_rulepack.bots.situation import LAST_TURN
from mcr_rulepack.cli.advise_log import advise_log
from mcr_rulepack.cli.candidates import as_object, table
from mcr_rulepack.cli.options import (
    context_options,
    hand_argument,
    json_option,
    read_hand,
    rules_option,
)
from mcr_rulepack.cli.shanten import read_seen, seen_option
from mcr_rulepack.errors import McrError
from mcr_rulepack.fitting import load_tables
from mcr_rulepack.notation import parse_tiles, quote
from mcr_rulepack.scoring import PROFILES

_SOURCES: Final = {"right": 1, "across": 2, "left": 3}
_FOR_HANDS: Final = (
    *("words", "rules", "seat", "prevalent", "flowers"),
    *("seen", "turn", "offered", "source"),
)
_FOR_LOGS: Final = ("number", "step", "player")


@click.command()
@hand_argument
@rules_option
@context_options("seat", "prevalent", "flowers")
@seen_option
@click.option(
    "--turn",
    type=click.IntRange(1, LAST_TURN),
    metavar="N",
    help="Which of your turns it is.  [default: 1, and one more for every four tiles seen]",
)
@click.option("--on", "offered", metavar="TILE", help="A discard to answer, with 13 tiles in HAND.")
@click.option(
    "--from",
    "source",
    type=click.Choice(list(_SOURCES), case_sensitive=False),
    default="left",
    show_default=True,
    help="Whose discard it is.",
)
@click.option("--log", metavar="FILE", help="Review a hand of a record (- for stdin).")
@click.option(
    "--hand", "number", type=click.IntRange(1), default=1, metavar="N", help="The log's Nth hand."
)
@click.option("--step", type=int, metavar="N", help="The full table for this step of the log.")
@click.option("--player", type=click.IntRange(0, 3), metavar="0-3", help="This player's decisions.")
@encoding_option
@click.option("--tables", metavar="FILE", help="Tables from `mcr fit`.")
@click.option(
    "--trials", type=click.IntRange(1, MAX_TRIALS), default=1000, show_default=True, metavar="N"
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="Of the trials.")
@json_option
def advise(
    words: tuple[str, ...],
    rules: str,
    seen: tuple[str, ...],
    turn: int | None,
    offered: str | None,
    source: str,
    log: str | None,
    number: int,
    step: int | None,
    player: int | None,
    encoding: str | None,
    tables: str | None,
    trials: int,
    seed: int,
    as_json: bool,
    **context: object,
) -> None:
    """Show what the estimator expects of each move, best first.

    HAND has 14 tiles, the one just drawn last, or 13 with --on. With --log, every decision of a
    hand is listed beside the bot's choice; --step then gives the table for one.

    \b
    Examples:
      mcr advise 123m345p2478sCCEN
      mcr advise "[123m]34p3468sCCNN" --on 2p --turn 7 --seen 99mFF
      mcr advise --log match.json --player 2
      mcr advise --log match.json --step 14
    """
    _refuse_misplaced(log is not None)
    bot = Estimator(None if tables is None else load_tables(tables), trials)
    if log is None:
        view = view_of(
            read_hand(words, context),
            PROFILES[rules],
            read_seen(seen),
            turn=turn,
            offered=None if offered is None else _one_tile(offered),
            source=_SOURCES[source],
        )
        candidates = bot.candidates(view, seed)
        if as_json:
            echo_json(as_object(view, candidates))
        else:
            echo_lines(table(view, candidates))
        return
    advise_log(
        bot,
        log,
        encoding=encoding,
        seed=seed,
        as_json=as_json,
        number=number,
        step=step,
        player=player,
    )


def _refuse_misplaced(with_log: bool) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        misplaced = option.name in (_FOR_HANDS if with_log else _FOR_LOGS)
        if misplaced and context.get_parameter_source(str(option.name)) != ParameterSource.DEFAULT:
            name = "HAND" if option.name == "words" else option.opts[0]
            raise click.UsageError(f"{name} {'does not go with' if with_log else 'needs'} --log.")


def _one_tile(text: str) -> Tile:
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise McrError("bad_tile", f"--on {quote(text)}: expected one tile, not {len(tiles)}")
    return tiles[0]
