"""Fit the estimator's tables to self-play or logs, and keep them in files. See docs/bots.md."""

from mcr_rulepack.fitting.files import load_tables, save_tables
from mcr_rulepack.fitting.practice import practise
from mcr_rulepack.fitting.records import Record, record_of, self_play
from mcr_rulepack.fitting.tables import Fit, fit

__all__ = [
    "Fit",
    "Record",
    "fit",
    "load_tables",
    "practise",
    "record_of",
    "save_tables",
    "self_play",
]
