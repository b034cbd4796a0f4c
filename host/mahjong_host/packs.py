"""The packs that this host may run."""

from dataclasses import dataclass
from typing import Any

from mahjong_spi import Plugin, RulePack, discover, find


@dataclass(frozen=True, slots=True)
class LoadedPack:
    pack: RulePack[Any]
    release: str | None
    """Names the verified release that the pack runs from; ``None`` if it is unsigned."""


@dataclass(frozen=True, slots=True)
class ListedPack:
    plugin: Plugin
    """Its ``problem`` says why it cannot be loaded, if that is so."""
    release: str | None


def list_packs() -> tuple[ListedPack, ...]:
    """Every pack that the host knows, by name. None of their code runs."""
    return tuple(ListedPack(plugin, None) for plugin in discover())


def find_plugin(name: str) -> Plugin:
    """The pack of this name, ready to load."""
    return find(name)


def load_pack(name: str) -> LoadedPack:
    """Load the pack of this name."""
    return LoadedPack(find_plugin(name).load(), None)
