"""For each fan: a near miss, all that its example scores, and what it excludes.

The example is ``fan.example``. Fans are written as Green Book numbers, with 82 for the mixed kongs
and ``73x2`` for one that scores twice. docs/fans.md is made from these.
"""

from typing import NamedTuple

from mcr_rulepack.scoring import Combination, Fan


class Case(NamedTuple):
    near_miss: str
    example_scores: str
    botzone: str = ""
    """What the example scores in that profile, where it differs."""


def numbers(evaluation):
    return " ".join(
        f"{award.fan:d}x{award.count}" if award.count > 1 else f"{award.fan:d}"
        for award in evaluation.awards
    )


CASES = {
    Fan.BIG_FOUR_WINDS: Case("[EEE][SSS][WWW]555mNN", "1 50 79"),
    Fan.BIG_THREE_DRAGONS: Case("[CCC][FFF]999s23pPP4p", "2 75"),
    Fan.ALL_GREEN: Case("[234s][888s]34566sFF6s", "3 50 69", botzone="3 69"),
    Fan.NINE_GATES: Case("1111234567899s9s", "4 71"),
    Fan.FOUR_KONGS: Case("[2222m,1][5555p,2][7777s,3][NNN]33s", "5 53 73"),
    Fan.SEVEN_SHIFTED_PAIRS: Case("22445566778899m", "6"),
    Fan.THIRTEEN_ORPHANS: Case("1199m99p11sEENNPP", "7"),
    Fan.ALL_TERMINALS: Case("[111m][999p]111s999mEE", "8 65x2 66 79", botzone="8 66 79"),
    Fan.LITTLE_FOUR_WINDS: Case("[SSS][WWW]NNN345pPP", "9 50 79"),
    Fan.LITTLE_THREE_DRAGONS: Case("[CCC]FFF678m234sEE", "10 75 79"),
    Fan.ALL_HONORS: Case("[SSS][CCC]NNNPPP99m", "11 54 66 79"),
    Fan.FOUR_CONCEALED_PUNGS: Case("222m555p77788sNN8s", "12 79"),
    Fan.PURE_TERMINAL_CHOWS: Case("[123s][789s]12378944s", "13 79"),
    Fan.QUADRUPLE_CHOW: Case("[345p][345p]344556pNN", "14 50 79"),
    Fan.FOUR_PURE_SHIFTED_PUNGS: Case("[333s][444s]555777s88m", "15 66 68 75 79"),
    Fan.FOUR_PURE_SHIFTED_CHOWS: Case("[123p][345p]567678pWW", "16 50 79"),
    Fan.THREE_KONGS: Case("[2222m,1][5555p,2][777s]678mNN", "17 79"),
    Fan.ALL_TERMINALS_AND_HONORS: Case("[111p][888s]NNNCCC99m", "18 52 59 66 79"),
    Fan.SEVEN_PAIRS: Case("222m333888p777sNN", "19"),
    Fan.GREATER_HONORS_AND_KNITTED_TILES: Case("147m258p36sESWNCF", "20"),
    Fan.ALL_EVEN_PUNGS: Case("[222m][444p]666s888m55s", "21 66"),
    Fan.FULL_FLUSH: Case("[123p][555p]234678pNN", "22"),
    Fan.PURE_TRIPLE_CHOW: Case("[456s][456s]567s789mNN", "23 75 79"),
    Fan.PURE_SHIFTED_PUNGS: Case("[444m][555m]777m123pNN", "24 75 79"),
    Fan.UPPER_TILES: Case("[789m][777p]678888s99p", "25 64 70 79"),
    Fan.MIDDLE_TILES: Case("[456m][444p]345555s66p", "26 64 70 79"),
    Fan.LOWER_TILES: Case("[123m][111p]234222s33p", "27 64 70 73 79"),
    Fan.PURE_STRAIGHT: Case("[123s]456678s234mNN", "28 75 79"),
    Fan.THREE_SUITED_TERMINAL_CHOWS: Case("[123m][789m]123789s44p", "29 79"),
    Fan.PURE_SHIFTED_CHOWS: Case("[234p]345567p789sNN", "30 75 79"),
    Fan.ALL_FIVES: Case("[345m][555p]456678s55m", "31 79"),
    Fan.TRIPLE_PUNG: Case("[777m][777p]888s123mNN", "32 79"),
    Fan.THREE_CONCEALED_PUNGS: Case("[234p][222m]666p888sNN", "33 79"),
    Fan.LESSER_HONORS_AND_KNITTED_TILES: Case("147m258p369sEEECC", "34"),
    Fan.KNITTED_STRAIGHT: Case("147s258m36pESWNCF", "35 79"),
    Fan.UPPER_FOUR: Case("[567m][999p]789666s77p", "36 73 79"),
    Fan.LOWER_FOUR: Case("[345m][111p]123444s33p", "37 73 79"),
    Fan.BIG_THREE_WINDS: Case("[SSS][WWW]CCC345p88m", "38 75 79"),
    Fan.MIXED_STRAIGHT: Case("[123p]456m678s222sNN", "39 79"),
    Fan.REVERSIBLE_TILES: Case("[123p][456s]888p999sCC", "40 66 73 79"),
    Fan.MIXED_TRIPLE_CHOW: Case("[567m]567p678s222mNN", "41 79"),
    Fan.MIXED_SHIFTED_PUNGS: Case("[333m][444p]666s789mNN", "42 79"),
    Fan.CHICKEN_HAND: Case("[234m][666p]345s79pNN8p", "43"),
    Fan.LAST_TILE_DRAW: Case("[234m][666p]345s78pNN9p|EE1000", "44"),
    Fan.LAST_TILE_CLAIM: Case("[234m][666p]345s78pNN9p|EE1010", "45"),
    Fan.OUT_WITH_REPLACEMENT_TILE: Case("[234m][6666p,1]345s78pNN9p|EE1000", "46 74"),
    Fan.ROBBING_THE_KONG: Case("[234m][666p]345s78pNN9p|EE0100", "47"),
    Fan.TWO_CONCEALED_KONGS: Case("[2222m][6666p,1]345s78pNN9p", "48 62"),
    Fan.ALL_PUNGS: Case("[222m][666p]333678sNN", "49 66 79"),
    Fan.HALF_FLUSH: Case("[123m][555m]678pWWWNN", "50 73 79"),
    Fan.MIXED_SHIFTED_CHOWS: Case("[234m]345p567s888pNN", "51 79"),
    Fan.ALL_TYPES: Case("[234m][CCC]678p555sPP", "52 59 79"),
    Fan.MELDED_HAND: Case("[234m][666p][345s][789p]NN|EE1000", "53"),
    Fan.TWO_DRAGON_PUNGS: Case("[CCC][EEE]234m678p55s", "54 79"),
    Fan.OUTSIDE_HAND: Case("[123m][999p]678sCCCNN", "52 55 59 73 79"),
    Fan.FULLY_CONCEALED_HAND: Case("[234m]345p456s888pNN|EE1000", "51 56 79"),
    Fan.TWO_MELDED_KONGS: Case("[2222m,1][666p]345sCCCNN", "52 57 59 79"),
    Fan.LAST_TILE: Case("[234m]345p888pNN45s6s", "51 58"),
    Fan.DRAGON_PUNG: Case("[NNN][234m]345p456s99p", "51 59 79"),
    Fan.PREVALENT_WIND: Case("[EEE][234m]345p456s99p|SW0000", "51 60 79"),
    Fan.SEAT_WIND: Case("[EEE][234m]345p456s99p|SW0000", "51 61 79"),
    Fan.CONCEALED_HAND: Case("[234m]345p888pNN456s", "51 62"),
    Fan.ALL_CHOWS: Case("[234m]345p789pNN456s", "51 63"),
    Fan.TILE_HOG: Case("[345m][2222m,1]345pNN456s", "51 64"),
    Fan.DOUBLE_PUNG: Case("[222m][333p]555777sNN", "49 65 66 79"),
    Fan.TWO_CONCEALED_PUNGS: Case("[222m][666p]33388sNN8s", "49 66 79"),
    Fan.CONCEALED_KONG: Case("[8888p,1][234m]345pNN456s", "51 67"),
    Fan.ALL_SIMPLES: Case("[234m][888p]345p99m456s", "51 68"),
    Fan.PURE_DOUBLE_CHOW: Case("[234m][345m]345pNN456s", "51 69"),
    Fan.MIXED_DOUBLE_CHOW: Case("[234m][123s]345pNN456s", "51 70"),
    Fan.SHORT_STRAIGHT: Case("[234m][678m]345pNN456s", "51 71"),
    Fan.TWO_TERMINAL_CHOWS: Case("[123m][678m]234pNN345s", "51 72"),
    Fan.PUNG_OF_TERMINALS_OR_HONORS: Case("[888p][234m]345pNN456s", "51 73"),
    Fan.MELDED_KONG: Case("[888p][234m]345pNN456s", "51 74"),
    Fan.ONE_VOIDED_SUIT: Case("[123m]456m789p234sNN", "28 75 79"),
    Fan.NO_HONORS: Case("[234m][888p]345pNN456s", "51 76"),
    Fan.EDGE_WAIT: Case("[234m][888p]234sNN23p1p", "70 77"),
    Fan.CLOSED_WAIT: Case("[234m][888p]345pNN45s6s", "51 78"),
    Fan.SINGLE_WAIT: Case("[234m][888p]345p3456s3s", "51 79"),
    Fan.SELF_DRAWN: Case("[234m][888p]345pNN456s", "51 80"),
    Fan.FLOWER_TILES: Case("[123s]456789s234mNN", "28 75 79 81x2"),
    Combination.CONCEALED_AND_MELDED_KONG: Case("[2222m,1][6666p,1]345s78pNN9p", "82"),
}

EXCLUDED = {
    1: (38, 49, 60, 61, 73), 2: (54, 59), 4: (22, 62, 76), 5: (49, 79), 6: (19, 22, 62, 76),
    7: (18, 52, 62), 8: (49, 55, 73, 76), 9: (38, 73), 10: (54, 59), 11: (49, 55, 73),
    12: (49, 62), 13: (22, 63, 76), 14: (64,), 15: (49,), 18: (49, 55, 73), 19: (62,),
    20: (34, 52, 62), 21: (49, 68, 76), 22: (76,), 25: (36, 76), 26: (68, 76),
    27: (37, 76), 29: (63, 76), 31: (68, 76), 34: (52, 62), 36: (76,), 37: (76,), 40: (75,),
    44: (80,), 46: (80,), 47: (58,), 48: (66,), 53: (79,), 54: (59,), 56: (80,),
    63: (76,), 68: (76,),
}  # fmt: skip

EXCLUDED_IN = {
    "green-book": {4: (73,)},
    "botzone": {3: (50,), 8: (65,), **dict.fromkeys((4, 6, 7, 12, 19, 20, 34), (56,))},
}

NOT_FROM_THE_SAME_SETS = {
    13: (69, 72), 14: (23, 69), 15: (24,), 16: (30, 71, 72), 23: (69,), 28: (71, 72), 29: (70, 72),
    32: (65,), 38: (73,), 41: (70,), 60: (73,), 61: (73,),
}  # fmt: skip
