"""A club's own site, with its own logins and the tables mounted at /mahjong.

Run `uvicorn club:app` in this folder. It prints a password for each member. Whoever makes a table
gives the members' names as its players, and each seat is then that member's alone.
"""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route

from mahjong_host import Journal
from mahjong_host.live import LiveTables
from mahjong_host.web import create_app

FORM = """<!doctype html><title>The club</title><form method="post">
<label>Name <input name="name"></label>
<label>Password <input name="password" type="password"></label> <button>Log in</button></form>"""

# These stand for the accounts and sessions that your site has already.
passwords = {name: secrets.token_urlsafe(9) for name in ("Ann", "Bo", "Cy", "Di")}
sessions: dict[str, str] = {}


async def front_door(request: Request) -> Response:
    if request.method != "POST":
        return HTMLResponse(FORM)
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    password = passwords.get(form.get("name", ""))
    if not (
        password and secrets.compare_digest(password.encode(), form.get("password", "").encode())
    ):
        return HTMLResponse(FORM, 403)
    session = secrets.token_urlsafe()
    sessions[session] = form["name"]
    response = RedirectResponse("/mahjong/", 303)
    response.set_cookie("session", session, httponly=True)
    return response


async def member(connection: HTTPConnection) -> str | None:
    """All that the tables need of the site: who is asking."""
    return sessions.get(connection.cookies.get("session", ""))


journal = Journal("club.db")
tables = LiveTables(journal)


@asynccontextmanager
async def lifespan(_: Starlette) -> AsyncIterator[None]:
    # Starlette does not run the lifespan of a mounted app, so the tables start here.
    with journal:
        async with tables:
            print(passwords, flush=True)
            yield


app = Starlette(
    routes=[
        Route("/", front_door, methods=["GET", "POST"]),
        Mount("/mahjong", create_app(tables, login=member)),
    ],
    lifespan=lifespan,
)
