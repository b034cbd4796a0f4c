"""Two players to measure against. Neither calls."""

from mahjong_core.counts import ONE
from mahjong_core.shanten import riichi_shanten, riichi_useful
from mahjong_core.tiles import KINDS
from mjai_bot.faces import KIND, counts_of, edge_distance, is_red
from mjai_bot.protocol import Event
from mjai_bot.state import Round


def plain(round_: Round, actions: list[Event]) -> Event:
    """Win or declare riichi if possible; else the lowest shanten with the most useful tiles."""
    for wanted in ("hora", "reach", "none"):
        for action in actions:
            if action.type == wanted:
                return action
    seat = actions[0].actor
    counts, unseen = counts_of(round_.players[seat].hand), round_.unseen(seat)
    left = {action: counts - ONE[KIND[action.face]] for action in actions if action.type == "dahai"}
    shanten = {action: riichi_shanten(rest) for action, rest in left.items()}
    lowest = min(shanten.values())

    def cost(action: Event) -> tuple[int, bool, int]:
        useful = riichi_useful(left[action])[1]
        live = sum(unseen[tile] for tile in range(KINDS) if useful >> tile & 1)
        return -live, is_red(action.face), edge_distance(KIND[action.face])

    return min((action for action in left if shanten[action] == lowest), key=cost)


def tsumogiri(_: Round, actions: list[Event]) -> Event:
    """Discard the drawn tile, and claim nothing."""
    wanted = (action for action in actions if action.tsumogiri or action.type == "none")
    return next(wanted, actions[0])
