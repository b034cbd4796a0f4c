"""The live table and the replay in Firefox, from PATH."""

import shutil

import pytest

from tests.watch.people import CHOICES, PLAYABLE
from tests.watch.screens import NEXT_FRAME, SCREENS, misplaced

servers = pytest.importorskip("tests.web.servers")
firefox = pytest.importorskip("tests.watch.firefox").firefox
PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PROGRAM, reason="firefox is not on PATH")]


def count(selector):
    return f"document.querySelectorAll({selector!r}).length"


def fits_every_screen(tab):
    for screen in SCREENS.values():
        tab.resize(screen)
        tab.evaluate(NEXT_FRAME)
        assert misplaced(tab) == []


def test_a_hand_is_played_by_keyboard_across_a_killed_server_and_replayed(tmp_path):
    arguments = "--db", tmp_path / "club.db", "--pace", 0.02, "--workers", 0
    (tmp_path / "profile").mkdir()
    with servers.Server(*arguments) as server, firefox(PROGRAM, tmp_path / "profile") as tab:
        terms = {"options": {"hands": 1}, "timed": False, "bots": [None, *["efficient"] * 3]}
        made = server.create(pack="mcr", players=["Ann", "Bo", "Cy", "Di"], **terms)
        page = server.url + made["seats"][0]["page"]
        tab.goto(page)
        tab.wait_for(count(PLAYABLE))
        server.kill()
        tab.wait_for("document.getElementById('prompt').textContent.includes('Connection lost')")
        server.start()

        while not tab.evaluate(count(".payments")):
            tab.wait_for(count(".asked, .payments"))
            if tab.evaluate(count(PLAYABLE)):
                tab.press("Home", "ArrowRight", "Enter")
            elif choices := tab.evaluate(count(CHOICES)):
                tab.press(str(choices))
        fits_every_screen(tab)

        tab.goto(f"{page}/replay")
        tab.press("End")
        tab.wait_for(count("#result .payments"))
        fits_every_screen(tab)
        assert [error for error in tab.errors if server.socket_url("/") not in error] == []
