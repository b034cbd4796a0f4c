"""`mcr advise`: the estimator's table of candidates, for a hand or for a decision in a log."""

from collections.abc import Callable, Mapping
from typing import Any, Final

import click
from click.core import ParameterSource

from mahjong_core.tiles import Tile
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.bots import Bot, Estimator, Opponent, view_of
from mcr_rulepack.bots.estimator import MAX_TRIALS
from mcr_rulepack.bots.situation import LAST_TURN, PLACES
from mcr_rulepack.botzone.asking import ask_bot
from mcr_rulepack.cli.advise_log import advise_log
from mcr_rulepack.cli.bot_names import bot_option, find_bot
from mcr_rulepack.cli.candidates import advice_lines, advice_object, as_object, table
from mcr_rulepack.cli.language import say
from mcr_rulepack.cli.options import (
    context_options,
    hand_argument,
    json_option,
    read_hand,
    read_seen,
    rules_option,
    seen_option,
)
from mcr_rulepack.cli.wording import written, written_meld
from mcr_rulepack.errors import McrError
from mcr_rulepack.fitting import load_tables
from mcr_rulepack.notation import parse_tiles, quote
from mcr_rulepack.play import SeatView
from mcr_rulepack.scoring import PROFILES

_FOR_HANDS: Final = (
    *("words", "rules", "seat", "prevalent", "flowers"),
    *("seen", "turn", "offered", "source", *PLACES),
)
_FOR_LOGS: Final = ("number", "step", "player")


def _opponent_option(place: str, who: str) -> Callable[[Any], Any]:
    text = f"The melds, in brackets, and then the discards of the player {who}."
    return click.option(f"--{place}", metavar="TEXT", default="", help=text)


@click.command()
@hand_argument
@rules_option
@context_options("seat", "prevalent", "flowers")
@_opponent_option("left", "before you")
@_opponent_option("across", "opposite")
@_opponent_option("right", "after you")
@seen_option
@click.option(
    "--turn",
    type=click.IntRange(1, LAST_TURN),
    metavar="N",
    help="Which of your turns it is.  [default: what the tiles on view make it]",
)
@click.option("--on", "offered", metavar="TILE", help="A discard to answer, with 13 tiles in HAND.")
@click.option(
    "--from",
    "source",
    type=click.Choice(list(PLACES), case_sensitive=False),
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
@bot_option
@click.option("--tables", metavar="FILE", help="Tables from `mcr fit`.")
@click.option(
    "--trials",
    type=click.IntRange(1, MAX_TRIALS),
    default=Estimator().trials,
    show_default=True,
    metavar="N",
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="Of the trials.")
@json_option
def advise(
    words: tuple[str, ...],
    rules: str,
    left: str,
    across: str,
    right: str,
    seen: tuple[str, ...],
    turn: int | None,
    offered: str | None,
    source: str,
    log: str | None,
    number: int,
    step: int | None,
    player: int | None,
    encoding: str | None,
    bot_name: str,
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
      mcr advise 123m456s5p789s22mEN --left "[123p][777p][CCC] 9m1s4m6s8m2s"
      mcr advise --log match.json --player 2
      mcr advise --log match.json --step 14
    """
    _refuse_misplaced(log is not None)
    bot = _bot(bot_name, tables, trials)
    if log is None:
        opponents = _opponents(left=left, across=across, right=right)
        view = view_of(
            read_hand(words, context),
            PROFILES[rules],
            read_seen(seen),
            turn=turn,
            offered=None if offered is None else _one_tile(offered),
            source=PLACES[source],
            **opponents,
        )
        _show(bot, bot_name, view, seed, as_json, _setting(opponents))
        return
    if not isinstance(bot, Estimator):
        raise click.UsageError("--log needs an estimator; `rulepack review` takes other bots.")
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


def _bot(name: str, tables: str | None, trials: int) -> Bot:
    if name == "estimator":
        return Estimator(None if tables is None else load_tables(tables), trials)
    if _given("tables") or _given("trials"):
        raise click.UsageError("--tables and --trials are for `estimator`.")
    return find_bot(name)


def _opponents(**texts: str) -> dict[str, Opponent]:
    opponents = {}
    for place, text in texts.items():
        try:
            opponents[place] = Opponent.parse(text)
        except McrError as error:
            raise McrError(error.code, f"--{place}: {error}") from None
    return opponents


def _setting(opponents: Mapping[str, Opponent]) -> list[str]:
    """The opponents as they were understood."""
    lines = []
    for place, each in opponents.items():
        if each.tiles:
            melds = "".join(map(written_meld, each.melds))
            discards = " ".join(written([tile]) for tile in each.discards)
            lines.append(f"{say(place.title())}  {f'{melds} {discards}'.strip()}")
    return lines


def _show(
    bot: Bot, name: str, view: SeatView, seed: int, as_json: bool, setting: list[str]
) -> None:
    if isinstance(bot, Estimator):
        candidates = bot.candidates(view, seed)
        answer, lines = as_object(view, candidates), table(view, candidates, setting)
    else:
        advice = ask_bot(bot, view, seed, view.legal_moves(), name)
        answer, lines = advice_object(view, advice), advice_lines(view, advice, setting)
    if as_json:
        echo_json(answer)
    else:
        echo_lines(lines)


def _given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def _refuse_misplaced(with_log: bool) -> None:
    for option in click.get_current_context().command.params:
        misplaced = option.name in (_FOR_HANDS if with_log else _FOR_LOGS)
        if misplaced and _given(str(option.name)):
            name = "HAND" if option.name == "words" else option.opts[0]
            raise click.UsageError(f"{name} {'does not go with' if with_log else 'needs'} --log.")


def _one_tile(text: str) -> Tile:
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise McrError("bad_tile", f"--on {quote(text)}: expected one tile, not {len(tiles)}")
    return tiles[0]
