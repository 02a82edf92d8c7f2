"""The explorer in headless Chromium, with a canvas of 1920×1080."""

import shutil
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.timing import alone, seconds, within
from hopeful import Tower, explore

SIZE = {"width": 1920, "height": 1080}
FRAME, SHARPENING = 0.016, 0.1
REDRAWS = 15
DEEP = "#x=1-2^-1000:1+2^-1000&y=2-2^-1000:2+2^-1000"
CASES = [
    ("first view", Tower(), {}, ""),
    ("2^-1000", Tower("0,1", "step"), {}, DEEP),
    ("2^-1000, by birth", Tower("0,1", "step"), {"colour": "birth"}, DEEP),
    ("2^-1000, overlay", Tower("0,1", "step"), {}, f"{DEEP}&level=1006&overlay=1005"),
    ("rule 60, by birth", Tower("0,0", "random:40"), {"colour": "birth"}, ""),
    ("1,000 random steps", Tower("1,2", "random:1000"), {"steps": 1000}, ""),
]

# One turn of the wheel: the time of its first drawing, and the wait until the picture is sharp.
TURN = """async (turn) => {
    const canvas = document.querySelector("canvas");
    const {x, y, width, height} = canvas.getBoundingClientRect();
    performance.clearMeasures();
    const at = {clientX: x + width / 2, clientY: y + height / 2};
    canvas.dispatchEvent(new WheelEvent("wheel", {deltaY: turn % 2 ? 9 : -10, ...at}));
    while (canvas.ariaBusy === "true") await new Promise(requestAnimationFrame);
    const drawn = performance.getEntriesByType("measure");
    const end = ({startTime, duration}) => startTime + duration;
    return [drawn[0].duration / 1000, (end(drawn.at(-1)) - end(drawn[0])) / 1000];
}"""


def rows():
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        path = Path(folder, "explorer.html")
        for steps in (32, 320, 2500):
            took = seconds(partial(explore, Tower(), path, steps=steps), 3)
            note = f"{path.stat().st_size / 1000:,.0f} kB"
            yield alone(f"export the explorer, {steps:,} steps", took, note)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for name, tower, options, address in CASES:
            page = browser.new_page()
            page.goto(explore(tower, path, **options).path.as_uri() + address)
            yield from _redraws(f"explorer at 1920×1080, {name}", page)
            page.close()


def _redraws(work, page):
    room, canvas = page.viewport_size, page.locator("canvas").bounding_box()
    page.set_viewport_size({side: round(SIZE[side] + room[side] - canvas[side]) for side in SIZE})
    page.wait_for_selector("canvas[width='1920'][height='1080'][aria-busy=false]")
    turns = [page.evaluate(TURN, turn) for turn in range(REDRAWS)]
    moving, sharpening = map(median, zip(*turns, strict=True))
    yield within(f"{work}: a moving frame", moving, "a frame at 60 Hz", FRAME, 1)
    if sharpening:
        yield within(f"{work}: then sharp after", sharpening, "a blink", SHARPENING, 1)
