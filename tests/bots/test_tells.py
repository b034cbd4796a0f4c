"""Reading the opponents: the facts that the network is told, and what the packaged one knows."""

from mahjong_core.melds import Meld, MeldKind
from mcr_rulepack.bots import Opponent
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.hidden import HiddenTiles
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.bots.tells import FACTS, Shown, tells_of
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import HIDDEN
from tests.bots.views import estimates, view


def holds(text, tile):
    shown = Opponent.parse(text)
    tells = tells_of(Shown(shown.discards, shown.melds, 1), packaged_tables().reader.network)
    return tells.holds[parse_tiles(tile)[0]]


def test_the_longest_hand_stays_within_the_facts():
    melds = (Meld(MeldKind.CONCEALED_KONG, HIDDEN), *[Meld(MeldKind.CHOW, 24)] * 3)
    facts = list(Shown((33, HIDDEN) * 20, melds, 40).facts())
    assert (min(facts), max(facts)) == (33, FACTS - 1)


def test_the_order_of_discards_is_a_fact():
    tiles = parse_tiles("1m2p3sEC9m")
    one, other = (sorted(Shown(each, (), 6).facts()) for each in (tiles, tiles[::-1]))
    assert one != other


def test_two_chows_of_a_mixed_straight_give_away_the_third():
    hand = view("123m456p28s789p22mN", turn=8, left=Opponent.parse("[123m][456p] EN9m1p"))
    tables = packaged_tables()
    hidden = HiddenTiles(Observation(hand), tables)
    eight, two = (tables.reader.deal_in.chance(hidden.deal_in(2, t)) for t in parse_tiles("82s"))
    assert eight > 1.5 * two


def test_a_tile_is_seldom_held_beside_one_that_went_early():
    assert holds("8sEN1m", "9s") < holds("8pEN1m", "9s") - 0.5


def test_a_wait_is_worth_less_if_the_opponents_seem_to_hold_its_tile():
    def win(straight):
        shown = dict.fromkeys(("left", "right"), Opponent.parse(straight))
        return estimates(view("[123s]45679s99m111pC", turn=6, **shown), trials=5000)[
            "discard C"
        ].win

    assert win("[123m][456p] EN") < 0.9 * win("[789m][456p] EN")


def test_the_third_dragon_is_the_most_dangerous_honor():
    found = estimates(view("123m456s5p789s2mCEN", left=Opponent.parse("[PPP][FFF] 9m1p4m6s8p2s")))
    assert found["discard C"].deal_in > max(found[f"discard {wind}"].deal_in for wind in "EN")


def test_four_melds_can_wait_only_on_a_tile_that_could_make_a_pair():
    four = ("[123p][777s][CCC][888m]", "[123s][777m][FFF][999p]", "[678p][111m][PPP][WWW]")
    shown = dict(zip(("left", "across", "right"), map(Opponent.parse, four), strict=True))
    found = estimates(view("234m456s5p889s22mEN", seen="555p", turn=10, **shown))
    assert found["discard 5p"].deal_in == 0 < found["discard 5s"].deal_in
