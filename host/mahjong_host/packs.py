"""The packs that this host may run.

Until a release is installed, those are the installed plugins, unsigned. From then on they are the
verified packs of the host's store and no others.
"""

from dataclasses import dataclass, replace
from typing import Any, Final, TypeAlias

from packaging.version import InvalidVersion, Version

from mahjong_host.home import pins_file
from mahjong_spi import Descriptor, PackError, Plugin, RulePack, RulePackError, discover, find
from mahjong_textio.quoting import quote

_UNSIGNED: Final = "it is unsigned, and this host has a root pinned; use `rulepack install`"


@dataclass(frozen=True, slots=True)
class LoadedPack:
    pack: RulePack[Any]
    release: str | None
    """Names the verified release that the pack runs from; ``None`` if it is unsigned."""

    @property
    def descriptor(self) -> Descriptor:
        return self.pack.descriptor


AnyPack: TypeAlias = str | LoadedPack | RulePack[Any]


@dataclass(frozen=True, slots=True)
class ListedPack:
    plugin: Plugin
    """Its ``problem`` says why it cannot be loaded, if that is so."""
    trust: str
    """``verified``, ``unsigned``, or ``refused`` if it is in the store and fails verification."""
    release: str | None = None
    kept: tuple[str, ...] = ()
    """Its other versions in the store, newest first."""


def list_packs() -> tuple[ListedPack, ...]:
    """Every pack that the host knows, by name. None of their code runs."""
    if not _is_pinned():
        return tuple(ListedPack(plugin, "unsigned") for plugin in discover())
    from mahjong_host.release import store  # an unpinned host is spared the import

    pins = store.read_pins()
    listed = [
        ListedPack(replace(plugin, problem=_UNSIGNED), "unsigned")
        for plugin in discover()
        if plugin.name not in pins
    ]
    for name, pin in pins.items():
        try:
            plugin, release = store.verified(pin, to_run=False)
        except RulePackError as error:
            plugin = Plugin(name, "", None, problem=str(error))
            listed.append(ListedPack(plugin, "refused", None, pin.kept))
        else:
            listed.append(ListedPack(plugin, "verified", release, pin.kept))
    return tuple(sorted(listed, key=lambda pack: pack.plugin.name))


def find_plugin(name: str) -> Plugin:
    """The pack of this name, not yet loaded. With a root pinned, it will run verified bytes."""
    return _find(name)[0]


def load_pack(name: str) -> LoadedPack:
    """Load ``"mcr"``, or as ``"mcr==1.0.0"`` that version and no other. Raises ``PackError``.

    With a root pinned, it is verified anew on every call. A process holds one version of a pack.
    """
    plugin, release = _find(name)
    return LoadedPack(plugin.load(), release)


def as_loaded(pack: AnyPack) -> LoadedPack:
    """A name is loaded. A pack that the host was handed directly counts as unsigned."""
    if isinstance(pack, str):
        return load_pack(pack)
    return pack if isinstance(pack, LoadedPack) else LoadedPack(pack, None)


def split_version(wanted: str) -> tuple[str, str | None]:
    """``"mcr==1.0.0"`` as a name and a version, which is ``None`` if there is no ``==``."""
    name, equals, version = map(str.strip, wanted.partition("=="))
    try:
        return name, str(Version(version)) if equals else None
    except InvalidVersion:
        raise PackError(f"{quote(wanted)}: {quote(version)} is not a version") from None


def _find(wanted: str) -> tuple[Plugin, str | None]:
    name, version = split_version(wanted)
    if not _is_pinned():
        plugin = find(name)
        if version and plugin.descriptor and Version(plugin.descriptor.version) != Version(version):
            raise PackError(
                f"{name} {version} is not installed; installed: {plugin.descriptor.version}"
            )
        return plugin, None
    from mahjong_host.release import store

    pins = store.read_pins()
    if name not in pins:
        if any(plugin.name == name for plugin in discover()):
            raise PackError(f"pack {name} is refused: {_UNSIGNED}")
        known = ", ".join(pins) or "none"
        raise PackError(f"no pack named {quote(name)} is installed; verified: {known}")
    try:
        return store.verified(pins[name], version, to_run=True)
    except RulePackError as error:
        raise PackError(f"pack {name} is refused: {error}") from error


def _is_pinned() -> bool:
    # Not Path.exists, which takes some failures to look for a "no".
    try:
        pins_file().lstat()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise PackError(f"{pins_file()}: {error.strerror}") from error
    return True
