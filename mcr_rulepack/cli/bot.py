"""`mcr bot`: a built-in bot, or a user's own, as a Botzone program."""

import click

from mahjong_textio.command import encoding_option
from mcr_rulepack.bots import Advice, Bot, Estimator
from mcr_rulepack.botzone import serve
from mcr_rulepack.cli.bot_names import bot_option, find_bot
from mcr_rulepack.cli.language import in_chinese, say
from mcr_rulepack.play import SeatView


@click.command()
@bot_option
@click.option("--tables", metavar="FILE", help="For `estimator`: tables from `mcr fit`.")
@click.option("--keep-running", is_flag=True, help="Stay alive between turns, until input ends.")
@click.option("--seed", type=int, default=0, show_default=True, help="For the bot's own chance.")
@click.option("--debug", is_flag=True, help="Send the bot's reasons as Botzone's debug text.")
@encoding_option
def bot(
    bot_name: str,
    tables: str | None,
    keep_running: bool,
    seed: int,
    debug: bool,
    encoding: str | None,
) -> None:
    """Play Botzone's duplicate hand on standard input and output.

    The first line tells whether the input is JSON or simple text, and the reply is in kind.

    \b
    Examples:
      echo '{"requests": ["0 0 0"], "responses": []}' | mcr bot
      mcr bot --bot efficient < turn.txt
      mcr bot --bot my_bot:choose --keep-running
      mcr arena 'mcr bot --keep-running' efficient
    """
    player = find_bot(bot_name)
    if tables is not None:
        if not isinstance(player, Estimator) or tables == "-":
            raise click.UsageError("--tables is for `estimator`, and names a file.")
        from mcr_rulepack.fitting import load_tables  # Botzone may start us at every turn

        player = Estimator(load_tables(tables))
    if debug and in_chinese():
        player = _translated(player)
    serve(player, seed=seed, keep_running=keep_running, debug=debug, encoding=encoding)


def _translated(player: Bot) -> Bot:
    def advise(view: SeatView, seed: int) -> Advice:
        advice = player(view, seed)
        if not isinstance(advice, Advice):
            return advice  # for `serve` to refuse
        return advice._replace(reasons=tuple(map(say, advice.reasons)))

    return advise
