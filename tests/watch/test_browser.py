"""The page in a real browser: Chromium, from PATH, through Playwright."""

import shutil
from dataclasses import replace

import pytest

from tests import example_pack
from tests.pack.matches import PACK
from tests.watch.pages import stored_page

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.slow

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, which may neither fail nor ask for anything else."""
    context, troubles = browser.new_context(offline=True), []

    def show(text, link="", width=1300):
        path = tmp_path / "page.html"
        path.write_text(text, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 850})
        for kind in ("pageerror", "console", "dialog"):
            page.on(kind, lambda trouble: troubles.append(trouble))
        page.on("request", lambda r: r.is_navigation_request() or troubles.append(r))
        page.goto(f"{path.as_uri()}#{link}")
        return page

    yield show
    context.close()
    assert troubles == []


@pytest.fixture(scope="module")
def mcr(tmp_path_factory):
    return stored_page(tmp_path_factory.mktemp("mcr"), PACK, bot="efficient", options={"hands": 3})


def faces_in_hands(page):
    return [page.locator(f'[data-player="{p}"] .hand title').count() for p in range(4)]


def place(page):
    return page.url.partition("#")[2]


def test_keys_and_buttons_step_and_jump_and_the_address_follows(show, mcr):
    page = show(mcr)
    page.keyboard.press("ArrowRight")
    page.click("#forward")
    assert place(page) == "hand=1&step=2&eyes=all"
    page.click("#back")
    assert page.locator(".river .tile").count() == 1
    page.keyboard.press("ArrowDown")
    page.click("#next-hand")
    page.click("#previous-hand")
    assert place(page) == "hand=2&step=0&eyes=all"
    page.keyboard.press("ArrowLeft")
    playwright.expect(page.locator("#result")).to_contain_text("Total")


def test_play_runs_until_it_is_paused(show, mcr):
    page = show(mcr)
    page.clock.install()
    page.keyboard.press("Space")
    page.clock.run_for(2500)
    page.click("#play")
    paused = place(page)
    page.clock.run_for(5000)
    assert paused == place(page) != "hand=1&step=0&eyes=all"


def test_a_link_opens_at_its_step_and_a_bad_one_at_the_nearest(show, mcr):
    assert show(mcr, "hand=2&step=7&eyes=3").inner_text("#link").startswith("7 / ")
    assert place(show(mcr, "hand=99&step=x&eyes=nobody")) == "hand=3&step=0&eyes=all"


def test_each_seats_eyes_see_their_own_hand_at_the_bottom(show, mcr):
    page = show(mcr)
    assert faces_in_hands(page) == [14, 13, 13, 13]
    page.select_option("#eyes", "2")
    assert faces_in_hands(page) == [0, 0, 13, 0]
    assert page.get_attribute('[data-player="2"]', "transform").endswith("rotate(0)")
    assert page.inner_text("#choices") == ""
    page.select_option("#eyes", "spectator")
    assert faces_in_hands(page) == [0, 0, 0, 0]


def test_each_claimed_tile_lies_sideways(show, tmp_path):
    page = show(stored_page(tmp_path, PACK, options={"hands": 1}), "step=999")
    recording = page.locator("#recording").text_content()
    claims = sum(recording.count(f" {verb} ") for verb in ("chows", "pungs", "kongs"))
    assert page.locator(".sideways").count() == claims > 2


def test_the_chart_has_a_line_for_each_player_with_a_point_for_each_hand(show, mcr):
    lines = show(mcr).locator("#chart polyline").all()
    assert [len(line.get_attribute("points").split()) for line in lines] == [4] * 4


def test_on_a_phone_nothing_overflows_and_buttons_fit_a_finger(show, mcr):
    page = show(mcr, "step=999", width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert min(button.bounding_box()["height"] for button in page.locator("button").all()) >= 40


@pytest.mark.parametrize("players", [2, 3])
def test_another_pack_shows_with_its_estimates(show, tmp_path, players):
    names = ("Ann", "Bo", "Cy")[:players]
    page = show(stored_page(tmp_path, example_pack.load(), names=names, bot="tidy"))
    assert page.locator(".side").count() == players
    assert "neighbours" in page.inner_text("#choices")


def test_names_and_a_packs_labels_stay_text(show, tmp_path):
    class Hostile(example_pack.module().Bamboo):
        def public_view(self, state):
            return super().public_view(state)._replace(title=MARKUP)

        def choose(self, *arguments):
            return replace(super().choose(*arguments), reasons=(MARKUP,))

    pack = Hostile()
    faces = [
        replace(f, name=MARKUP, short=MARKUP, suit="constructor") for f in pack.descriptor.faces
    ]
    pack.descriptor = replace(pack.descriptor, name=MARKUP, faces=tuple(faces))
    page = show(stored_page(tmp_path, pack, names=(MARKUP, "$style")))
    assert page.locator("img").count() == 0
    assert page.title() == f"friday: {MARKUP}"
    for part in ("#choices", "#legend", "#hand", "#rules"):
        assert MARKUP in page.inner_text(part)
