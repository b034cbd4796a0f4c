"""The paths that the server gives out, under whatever prefix it is mounted."""

from urllib.parse import quote

from starlette.requests import HTTPConnection


def root_of(connection: HTTPConnection) -> str:
    return quote(connection.scope.get("root_path", "").rstrip("/"))


def table_path(connection: HTTPConnection, link: str) -> str:
    return f"{root_of(connection)}/table/{link}"
