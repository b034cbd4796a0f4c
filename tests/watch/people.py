"""People at a live table, who know only what their page shows."""

from tests.watch.screens import DESKTOP, UPRIGHT

HAND = ".bottom .hand .tile"
PLAYABLE = f'{HAND}[aria-disabled="false"]'
CHOICES = "#choices button"


class Person:
    """Plays with a mouse: wins if they can, picks if they must, else discards or passes."""

    device = (("viewport", DESKTOP),)

    def __init__(self, browser, troubles, **device):
        self.context = browser.new_context(**{**dict(self.device), **device})
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda error: troubles.append(error.error))
        # A socket that fails is no fault of the page's, when the server has been killed.
        self.context.on("console", lambda m: "WebSocket" in m.text or troubles.append(m.text))
        self.page = self.context.new_page()

    def open(self, url):
        self.page.goto(url)
        self.page.wait_for_selector(".bottom .name")
        return self

    @property
    def asked(self):
        return self.page.locator(".asked").count() > 0

    @property
    def hand(self):
        return [name.split(",")[0] for name in self._names(HAND)]

    def move(self):
        choices = self._names(CHOICES)
        wins = [n for n, name in enumerate(choices) if name.startswith(("Win", "Tsumo", "Ron"))]
        if wins:
            self.press(wins[0])
        elif self.page.inner_text("#prompt").startswith("Pick"):
            self._pick()
        elif playable := self._places(PLAYABLE):
            self.play(playable[0])
        else:
            self.press(len(choices) - 1)

    def press(self, choice):
        self.page.locator(CHOICES).nth(choice).click()

    def touch(self, place):
        self.page.locator(HAND).nth(place).click()

    def play(self, place):
        self.touch(place)

    def _pick(self):
        """A tile that does not go with those before it starts afresh, so a sorted hand will do."""
        for place in self._places(PLAYABLE):
            self.touch(place)
            if self.page.locator(CHOICES).first.is_enabled():
                return self.press(0)
        raise AssertionError("no tiles complete the pick")

    def _names(self, selector):
        script = "(nodes) => nodes.map((node) => node.ariaLabel ?? node.lastChild.textContent)"
        return self.page.locator(selector).evaluate_all(script)

    def _places(self, selector):
        script = "(nodes) => nodes.map((node) => [...node.parentNode.children].indexOf(node))"
        return self.page.locator(selector).evaluate_all(script)


class Typist(Person):
    """Uses the keyboard alone."""

    def press(self, choice):
        self.page.keyboard.press(str(choice + 1))

    def touch(self, place):
        for key in ("Home", *["ArrowRight"] * place, "Enter"):
            self.page.keyboard.press(key)


class Tapper(Person):
    """Has a small phone."""

    device = (("viewport", UPRIGHT), ("has_touch", True), ("is_mobile", True))

    def press(self, choice):
        self.page.locator(CHOICES).nth(choice).tap()

    def touch(self, place):
        self.page.locator(HAND).nth(place).tap()

    def play(self, place):
        self.touch(place)
        self.touch(place)
