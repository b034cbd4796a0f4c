"""Every faulty pack, and the finder by which the kit gets one."""

from types import SimpleNamespace

from mahjong_spi import Plugin, hookimpl
from tests.tck.faults import (  # noqa: F401
    actions,
    bots,
    calls,
    deals,
    exports,
    late,
    leaks,
    notes,
    picks,
    records,
    seeds,
    starting,
    threads,
    timeouts,
)
from tests.tck.faults.base import FAULTS

hooks = SimpleNamespace()


def plugin(name):
    return plugin_of(FAULTS[name].pack)


def plugin_of(pack):
    name = pack.__name__
    setattr(hooks, name, SimpleNamespace(mahjong_rulepack=hookimpl(lambda: pack())))
    entry = getattr(pack, "entry", "bamboo")
    return Plugin(entry, f"{__name__}:hooks.{name}", getattr(pack, "static", pack.descriptor))
