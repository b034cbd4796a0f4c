"""The hook through which a plugin hands over its pack."""

from dataclasses import dataclass
from importlib.metadata import EntryPoint
from typing import Any, Final

import pluggy

from mahjong_spi.descriptor import CONTRACT_VERSION, Descriptor
from mahjong_spi.errors import PackError
from mahjong_spi.pack import RulePack

ENTRY_POINT_GROUP: Final = "mahjong.rulepacks"
DESCRIPTOR_ENTRY_POINT_GROUP: Final = "mahjong.rulepack_descriptors"

hookimpl: Final = pluggy.HookimplMarker("mahjong")
_hookspec: Final = pluggy.HookspecMarker("mahjong")


class _Hooks:
    @_hookspec(firstresult=True)
    def mahjong_rulepack(self) -> RulePack[Any] | None:
        """Return the plugin's rule pack."""


@dataclass(frozen=True, slots=True)
class Plugin:
    """A pack that has been found. None of its code has run."""

    name: str
    entry_point: str
    """``module`` or ``module:attribute``."""
    descriptor: Descriptor | None
    """The static descriptor, if it could be read."""
    distribution: str = ""
    problem: str | None = None
    """Why it cannot be loaded, as far as that shows without running it."""

    def load(self, *, compare: bool = True) -> RulePack[Any]:
        """Run the plugin and take its pack, or raise ``PackError``.

        ``compare=False`` lets through a pack that disagrees with its static descriptor, so that
        the kit can report how.
        """
        if problem := self.problem or problem_with(self.name, self.descriptor):
            raise PackError(f"pack {self.name} cannot be loaded: {problem}")
        # A manager for each plugin, so that one cannot block or answer for another.
        manager = pluggy.PluginManager("mahjong")
        manager.add_hookspecs(_Hooks)
        try:
            manager.register(
                EntryPoint(self.name, self.entry_point, ENTRY_POINT_GROUP).load(), self.name
            )
            manager.check_pending()
            pack = manager.hook.mahjong_rulepack()
            running = getattr(pack, "descriptor", None)
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise PackError(f"pack {self.name} failed while loading: {cause}") from error
        if not isinstance(pack, RulePack):
            raise PackError(f"pack {self.name}: no mahjong_rulepack hook returned a RulePack")
        if compare and running != self.descriptor:
            raise PackError(f"pack {self.name} disagrees with its static descriptor")
        return pack


def problem_with(name: str, descriptor: Descriptor | None) -> str | None:
    if descriptor is None:
        return "it has no descriptor"
    if descriptor.id != name:
        return f"its descriptor is for {descriptor.id}"
    if not descriptor.compatible:
        return f"it needs contract {descriptor.contract}, and this is {CONTRACT_VERSION}"
    return None
