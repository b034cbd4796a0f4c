"""Botzone's duplicate hand: its judge on our engine, its match logs, and its bot protocol.

See docs/records.md and docs/arena.md.
"""

from mcr_rulepack.botzone.checking import Problem, Report, check_log, decisions
from mcr_rulepack.botzone.files import read_logs
from mcr_rulepack.botzone.json_logs import log_from_json
from mcr_rulepack.botzone.judge import Decision, Foul, Judge
from mcr_rulepack.botzone.log import Log, LogError, Reply
from mcr_rulepack.botzone.replies import format_reply
from mcr_rulepack.botzone.responder import Responder
from mcr_rulepack.botzone.serving import serve
from mcr_rulepack.botzone.tracker import ProtocolError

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
