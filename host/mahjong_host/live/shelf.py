"""The packs that a server offers. Each is loaded once."""

import threading
from collections.abc import Sequence
from functools import cached_property

from mahjong_host.packs import AnyPack, LoadedPack, as_loaded, list_packs, load_pack
from mahjong_spi import Descriptor, RequestError
from mahjong_textio.quoting import quote


class Shelf:
    """It reads files and imports code, so call it off the loop."""

    def __init__(self, packs: Sequence[AnyPack] | None) -> None:
        self._given = packs
        self._loaded: dict[str, LoadedPack] = {}
        self._lock = threading.Lock()

    @cached_property
    def descriptors(self) -> tuple[Descriptor, ...]:
        if self._given is None:
            plugins = (listed.plugin for listed in list_packs())
            return tuple(p.descriptor for p in plugins if p.descriptor and not p.problem)
        self._loaded = {pack.descriptor.id: pack for pack in map(as_loaded, self._given)}
        return tuple(pack.descriptor for pack in self._loaded.values())

    def pack(self, name: str) -> LoadedPack:
        # Only a listed id: with "mcr==0.9" a client could fix which version this process holds.
        names = [descriptor.id for descriptor in self.descriptors]
        if name not in names:
            raise RequestError(f"there is no pack {quote(name)}; there are: {', '.join(names)}")
        if name not in self._loaded:
            with self._lock:
                if name not in self._loaded:
                    self._loaded[name] = load_pack(name)
        return self._loaded[name]
