"""The browser table, as an ASGI app. It needs the extra ``web``."""

from mahjong_host.web.app import Login, create_app

__all__ = ["Login", "create_app"]
