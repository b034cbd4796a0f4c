"""Botzone's duplicate hand: its judge on our engine, its match logs, and its bot protocol.

See docs/logs.md and docs/arena.md.
"""

from mcr_rulepack.botzone._checking import Problem, Report, check_log, decisions
from mcr_rulepack.botzone._files import read_logs
from mcr_rulepack.botzone._json_logs import log_from_json
from mcr_rulepack.botzone._judge import Decision, Foul, Judge
from mcr_rulepack.botzone._log import Log, LogError, Reply
from mcr_rulepack.botzone._replies import format_reply
from mcr_rulepack.botzone._responder import Responder
from mcr_rulepack.botzone._serving import serve
from mcr_rulepack.botzone._tracker import ProtocolError

__all__ = [
    "Decision",
    "Foul",
    "Judge",
    "Log",
    "LogError",
    "Problem",
    "ProtocolError",
    "Reply",
    "Report",
    "Responder",
    "check_log",
    "decisions",
    "format_reply",
    "log_from_json",
    "read_logs",
    "serve",
]
