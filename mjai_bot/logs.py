"""Reading mjson logs for fitting."""

from mahjong_textio.files import display_name, read_lines
from mjai_bot.errors import MjaiError, located
from mjai_bot.following import Follower
from mjai_bot.protocol import Hello, decode, read
from riichi_rulepack.faces import HIDDEN
from riichi_rulepack.fitting.samples import Samples
from riichi_rulepack.mjai import EndGame, Message, StartGame
from riichi_rulepack.moves import Act


def add_log(samples: Samples, path: str, encoding: str | None = None) -> None:
    """Add a file of any number of games, one event or one array of events to a line."""
    game: Follower | None = None
    for number, line in read_lines(path, encoding=encoding):
        with located(f"{display_name(path)}, line {number}"):
            value = decode(line)
            for each in value if isinstance(value, list) else [value]:
                game = _follow(samples, game, read(each))


def _follow(samples: Samples, game: Follower | None, message: Message) -> Follower | None:
    """Gives the game that is in play after the message."""
    if isinstance(message, Hello):
        return game
    if isinstance(message, StartGame):
        samples.start_game()
        return Follower()
    if game is None:
        raise MjaiError("an event before start_game")
    before = game.round
    event = game.follow(message)
    if isinstance(message, EndGame):
        samples.end_game(game.scores)
        return None
    if event and game.round:
        if any(HIDDEN in player.hand for player in game.round.players):
            raise MjaiError("tiles are hidden; fitting needs logs that show every hand")
        if event.act is Act.DEAL:
            samples.start_hand(game.round)
        elif before:
            samples.see(before, event, game.round)
    return game
