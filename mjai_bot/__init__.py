"""A Riichi player that speaks the Mjai protocol and decides by Manue's method."""

from mjai_bot.bot import Bot
from mjai_bot.errors import MjaiError
from mjai_bot.table_files import load_tables
from riichi_rulepack.bots.tables import Tables

__all__ = ["Bot", "MjaiError", "Tables", "load_tables"]
