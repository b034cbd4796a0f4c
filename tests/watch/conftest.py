"""A real browser: Chromium, from PATH, through Playwright."""

import shutil

import pytest

from tests.watch.screens import DESKTOP


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, since Playwright holds the thread's event loop while it runs."""
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture
def show(browser, tmp_path):
    """Opens a replay, which may neither fail nor ask for anything else."""
    context, troubles = browser.new_context(offline=True), []

    def show(text, link="", screen=DESKTOP):
        path = tmp_path / "page.html"
        path.write_text(text, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size(screen)
        for kind in ("pageerror", "console", "dialog"):
            page.on(kind, lambda trouble: troubles.append(trouble))
        page.on("request", lambda r: r.is_navigation_request() or troubles.append(r))
        page.goto(f"{path.as_uri()}#{link}")
        return page

    yield show
    context.close()
    assert troubles == []
