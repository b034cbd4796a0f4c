"""The pages of finished matches. Each takes seconds to make, and several people ask at once."""

import asyncio
from functools import partial
from typing import Final

from mahjong_host.live import LiveError, LiveFault, LiveTable
from mahjong_host.review.judging import review_match
from mahjong_host.tables.audit import Audit
from mahjong_host.watch.page import replay_page

MOST_WAITING: Final = 20

_KEPT: Final = 16


class Replays:
    """It makes one page at a time, and keeps the latest few."""

    def __init__(self) -> None:
        self._pages: dict[str, str] = {}
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def page(self, table: LiveTable, reviewed: int | None = None) -> str:
        """The replay; with ``reviewed``, also that player's mistakes."""
        key = table.link(reviewed)  # not the match's id, which may be deleted and used again
        if key in self._pages:
            return self._pages[key]
        if self._waiting >= MOST_WAITING:
            raise LiveError(LiveFault.BUSY, "many replays are being made; try again in a minute")
        self._waiting += 1
        try:
            async with self._turn:
                if key not in self._pages:
                    page = await table.study(partial(_page, reviewed))
                    self._pages = dict([*self._pages.items(), (key, page)][-_KEPT:])
                return self._pages[key]
        finally:
            self._waiting -= 1


def _page(reviewed: int | None, audit: Audit) -> str:
    return replay_page(audit, review=None if reviewed is None else review_match(audit, reviewed))
