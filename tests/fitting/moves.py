"""Made-up moves for a correction to learn from."""

from mcr_rulepack.bots.win_features import WinFeatures


def features(**given):
    return WinFeatures(**dict.fromkeys(WinFeatures._fields, 0) | given)
