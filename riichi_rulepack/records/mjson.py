"""Mjai's logs: a message on each line, with every hand showing. A file may hold many games."""

from collections.abc import Iterator
from typing import Final, TextIO

from mahjong_spi import RecordError
from mahjong_textio.json_files import decode_json
from riichi_rulepack import mjai
from riichi_rulepack.faces import BY_NAME, HIDDEN
from riichi_rulepack.moves import DRAW, SEATS
from riichi_rulepack.play import Act, Ending
from riichi_rulepack.play.round import DEPOSIT
from riichi_rulepack.records.log import GameLog, HandLog, json_values, refusal, three_players

REASONS: Final = {
    Ending.EXHAUSTED: "fanpai",
    Ending.NAGASHI_MANGAN: "nagashimangan",
    Ending.NINE_TERMINALS: "kyushukyuhai",
    Ending.FOUR_WINDS: "sufonrenta",
    Ending.FOUR_RIICHI: "suchareach",
    Ending.FOUR_KANS: "sukaikan",
    Ending.TRIPLE_RON: "sanchaho",
}
"""Mjai's own words. Another dialect's are passed over, and the moves then tell the ending."""
_ENDINGS: Final[dict[str | None, Ending]] = {reason: ending for ending, reason in REASONS.items()}


def read_mjson(text: TextIO) -> Iterator[GameLog]:
    game = GameLog("mjson")
    for number, line in json_values(text):
        try:
            message = decode_json(line, mjai.AnyMessage)
            if isinstance(message, mjai.StartGame):
                if game.hands:
                    yield game
                game = _start(message)
            else:
                _follow(game, message)
        except RecordError:
            raise
        except ValueError as error:
            if "nukidora" in line or "length 4, got 3" in str(error):
                raise three_players() from None
            raise refusal(f"line {number}", error) from None
    if game.hands:
        yield game


def _start(message: mjai.StartGame) -> GameLog:
    names = [name or "" for name in message.names or ()]
    if len(names) == 3:
        raise three_players()
    rounds = None if message.kyoku_first is None else 8 - message.kyoku_first
    return GameLog("mjson", names, "", rounds, message.aka_flag, message.open_tanyao)


def _follow(game: GameLog, message: mjai.Message) -> None:
    if game.finished:
        raise ValueError("a message follows end_game")
    if isinstance(message, mjai.StartHand):
        deal = message.deal((), 0)
        if any(HIDDEN in hand for hand in deal.hands):
            raise ValueError("the log hides some players' tiles, so it cannot be replayed")
        standing = deal.number, deal.honba, message.kyotaku, message.scores
        game.add(HandLog(*standing, deal.dealer, deal.hands, [deal.indicator]))
    elif isinstance(message, mjai.EndGame):
        game.finished, game.final_scores = not message.stopped, message.scores
    elif not game.hands:
        raise ValueError("a message comes before the first start_kyoku")
    elif isinstance(message, mjai.Happening):
        _happen(game.hands[-1], message)


def _happen(hand: HandLog, message: mjai.Happening) -> None:
    event = message.event()
    if event.act is Act.DORA:
        hand.indicators.append(event.face)
    elif event.act is Act.DEPOSIT:
        hand.pay(message.deltas or [-DEPOSIT * (seat == event.seat) for seat in SEATS])
    elif event.act is DRAW and event.face == HIDDEN:
        raise ValueError("the log hides a draw, so it cannot be replayed")
    else:
        hand.add(event)

    if isinstance(message, mjai.Won):
        hand.ending = Ending.WIN
        if names := message.uradora_markers or message.ura_markers:
            hand.ura_indicators = [BY_NAME[name] for name in names]
    elif isinstance(message, mjai.Drawn):
        hand.ending = _ENDINGS.get(message.reason)
    else:
        return
    hand.scores_after = message.scores
    if message.deltas:
        hand.pay(message.deltas)
    else:
        hand.payments = None
