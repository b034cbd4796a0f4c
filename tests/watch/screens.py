"""Sizes of screen, and what must hold of a table on any of them."""

DESKTOP = {"width": 1300, "height": 850}
UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 844, "height": 390}
SMALL_SIDEWAYS = {"width": 640, "height": 360}
SCREENS = {"desktop": DESKTOP, "upright": UPRIGHT, "sideways": SIDEWAYS, "small": SMALL_SIDEWAYS}

MARKUP = "</script><img src=x onerror=alert(1)>"

NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"

_MISPLACED = """(() => {
  const parts = [...document.querySelectorAll(
    ".felt :is(.plate, .seat .tile, .common .tile, #choices button)")]
    .filter((node) => node.checkVisibility())
    .map((node) => [node, node.getBoundingClientRect()]);
  const say = (node) => `${node.closest(".seat")?.className} ${node.ariaLabel ?? node.className}`;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  return parts.flatMap(([node, box], n) => [
    ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
      ? [`${say(node)} is off the screen`] : []),
    ...parts.slice(0, n).filter(([, other]) => meet(box, other))
      .map(([other]) => `${say(node)} covers ${say(other)}`),
  ]);
})()"""


def misplaced(page):
    """Tiles, name plates and choices that are off the screen, or lie over one another."""
    return page.evaluate(_MISPLACED)


def names_of(locator):
    """What a screen reader calls each element."""
    return locator.evaluate_all("(nodes) => nodes.map((node) => node.ariaLabel)")
