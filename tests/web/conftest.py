import shutil
from base64 import b64decode
from io import BytesIO
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image

from hopeful import Interval, explore


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def desktop(browser):
    """One tab for most tests, since a new one takes longer than a test does."""
    return Tab(browser.new_page(viewport={"width": 880, "height": 530}))


@pytest.fixture
def visit(browser, desktop, tmp_path):
    """Open a tower's page. Afterwards, the console must be clean and the network unused."""
    tabs = []

    def visit(tower, address="", device=None, **options):
        tabs.append(Tab(browser.new_page(**device)) if device else desktop)
        url = explore(tower, tmp_path / f"{len(tabs)}.html", **options).path.as_uri()
        tabs[-1].page.goto(url + address)
        return tabs[-1].settled()

    yield visit
    faults = [tab.faults.pop() for tab in tabs if tab.faults]
    for tab in set(tabs) - {desktop}:
        tab.page.context.close()
    desktop.faults.clear()
    assert not faults


class Tab:
    """A page, as a visitor sees it."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(20_000)
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._note_network)

    def _note_network(self, request):
        if not request.url.startswith(("file:", "data:")):
            self.faults.append(request.url)

    def settled(self):
        self.page.wait_for_function("document.querySelector('canvas').ariaBusy === 'false'")
        return self

    def go(self, address):
        self.page.evaluate("address => { location.hash = address }", address)
        return self.settled()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settled()

    def moved(self, gesture):
        """Make a gesture, and wait until it has ended and the address has it."""
        before = self.page.evaluate("location.hash")
        gesture()
        self.page.wait_for_function("before => location.hash !== before", arg=before)
        return self.recorded()

    def recorded(self):
        """The address is written 80 ms after a movement. Timers fire in order, however late."""
        self.page.evaluate("new Promise((resolve) => setTimeout(resolve, 90))")
        return self.settled()

    def text(self, selector):
        return " ".join(self.settled().page.inner_text(selector).split())

    @property
    def address(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    @property
    def size(self):
        return tuple(self.page.eval_on_selector("canvas", "c => [c.width, c.height]"))

    @property
    def window(self):
        """The x and y that the whole canvas spans, given the address."""
        asked = [Interval.of(name, self.address[name]) for name in "xy"]
        sides = list(zip(asked, self.size, strict=True))
        pixel = max(side.length / pixels for side, pixels in sides)
        return tuple(
            Interval(side.centre - pixel * pixels / 2, side.centre + pixel * pixels / 2)
            for side, pixels in sides
        )

    def pixels(self):
        """The canvas, with its top row first."""
        url = self.settled().page.eval_on_selector("canvas", "canvas => canvas.toDataURL()")
        return np.asarray(Image.open(BytesIO(b64decode(url.split(",")[1]))).convert("RGB"), int)

    def spot(self, x, y):
        """Where a point of the diagram lies in the page."""
        (across, up), box = self.window, self.page.locator("canvas").bounding_box()
        return (
            box["x"] + box["width"] * float((x - across.low) / across.length),
            box["y"] + box["height"] * float((up.high - y) / up.length),
        )

    def click(self, x, y):
        self.page.mouse.click(*self.spot(x, y))
        return self.text("#found")
