"""Each control does what its label says, and the address keeps the view."""

from fractions import Fraction

import numpy as np
import pytest

from hopeful import Interval, Tower, explore

NEAR = "#x=0:12&y=0:8"
PHONE = {"viewport": {"width": 375, "height": 667}, "device_scale_factor": 2, "has_touch": True}


def button(tab, name):
    return tab.page.get_by_role("button", name=name)


def test_dragging_and_the_wheel_keep_the_point_under_the_pointer(visit):
    tab = visit(Tower(), NEAR)
    mouse, width = tab.page.mouse, tab.window[0].length
    x, y = map(round, tab.spot(4, 5))
    mouse.move(x, y)
    tab.moved(lambda: mouse.wheel(0, -480))
    assert float(width / tab.window[0].length) == pytest.approx(4, abs=1e-4)
    assert tab.spot(4, 5) == pytest.approx((x, y), abs=2)
    before = np.array(tab.spot(4, 5))
    tab.moved(lambda: (mouse.down(), mouse.move(x + 60, y - 25, steps=2), mouse.up()))
    assert tab.spot(4, 5) - before == pytest.approx((60, -25), abs=0.01)
    assert tab.page.is_visible("#hint"), "a drag is no click"


def test_keys_pan_and_zoom_exactly_at_any_depth(visit):
    tab = visit(Tower("0,1", "step"), "#x=1-2^-1000:1%2B2^-1000&y=2-2^-1001:2+2^-1001")
    x, y = tab.press("+", "+", "-").window
    assert float(x.length * 2**1000) == pytest.approx(1, abs=1e-4)
    assert float((x.centre - 1) / x.length) == pytest.approx(0, abs=1e-4)
    moved = tab.press("ArrowRight", "ArrowUp", "ArrowUp").window
    assert float((moved[0].low - x.low) / y.length) == pytest.approx(1 / 8, abs=1e-4)
    assert float((moved[1].low - y.low) / y.length) == pytest.approx(1 / 4, abs=1e-4)
    assert tab.text("#x-caption") == "x = tick × 2⁻¹⁰⁰³ + 1"
    zero = tab.page.locator("#x-ruler span").get_by_text("0", exact=True).bounding_box()
    assert zero["x"] + zero["width"] / 2 == pytest.approx(tab.spot(1, 2)[0], abs=1)


def test_a_phone_fits_is_sharp_follows_dark_and_pinches(visit):
    tab = visit(Tower(), NEAR, device=PHONE | {"color_scheme": "dark"})
    box = tab.page.locator("canvas").bounding_box()
    assert tab.size == (2 * box["width"], 2 * box["height"])
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 375
    assert tab.pixels().mean() < 100
    (x, y), width = tab.spot(6, 4), tab.window[0].length
    touches = tab.page.context.new_cdp_session(tab.page)

    def pinch():
        for kind, gaps in (("Start", (-20, 20)), ("Move", (-60, 60)), ("End", ())):
            points = [{"x": x + gap, "y": y, "id": k} for k, gap in enumerate(gaps)]
            touches.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )

    tab.moved(pinch)
    assert float(width / tab.window[0].length) == pytest.approx(3, abs=0.01)
    assert tab.spot(6, 4) == pytest.approx((x, y), abs=1)


def test_reload_back_and_start_again(visit):
    tab = visit(Tower())
    first = tab.pixels()
    button(tab, "Zoom in").click()
    zoomed = tab.pixels()
    tab.page.get_by_label("Colour by birth").check()
    tab.page.get_by_label("Ring the stars").check()
    tab.page.get_by_label("Palette").select_option("gold")
    last = tab.pixels()
    assert tab.address.items() >= {"colour": "birth", "stars": "1", "palette": "gold"}.items()
    tab.page.reload()
    assert np.abs(tab.pixels() - last).mean() < 0.1
    for _ in range(3):
        tab.page.go_back()
    assert np.abs(tab.pixels() - zoomed).mean() < 0.1
    assert np.abs(first - zoomed).mean() > 10
    button(tab, "Start again").click()
    assert np.array_equal(tab.pixels(), first)


def test_the_slider_ends_in_the_limit_and_the_overlay_follows_it(visit):
    tab = visit(Tower(), f"{NEAR}&level=0")
    slider = tab.page.get_by_role("slider", name="Level")
    assert tab.moved(lambda: slider.fill("3")).address["level"] == "3"
    tab.page.get_by_label("Overlay the level before").check()
    assert tab.press("]").text("#key") == "Ones of level 3 only level 4 only both"
    assert tab.moved(lambda: slider.press("End")).address["level"] == "limit"


def test_play_steps_through_the_levels_to_the_limit(visit):
    tab = visit(Tower(), "#x=0:100&y=0:32&level=2")
    button(tab, "Play").click()
    for level in ("3", "limit"):
        tab.page.wait_for_function(f"location.hash.endsWith('level={level}')")
    assert tab.text("#play") == "Play"


@pytest.mark.parametrize(("rule", "start"), [("1,1", "ones:0,5..9,11"), ("2,0", "step:9")])
def test_a_click_names_the_triangle_that_the_library_finds(visit, rule, start):
    tower = Tower(rule, start)
    tab = visit(tower, x=(2, 22), y=(0, 12))
    for level in (0, 2, None):
        tab.go(f"#x=2:22&y=0:12&level={'limit' if level is None else level}")
        inner = [
            triangle
            for triangle in tower.triangles(level, (3, 21), (0, 11), Fraction(3, 4))
            if triangle.legs and 3 < triangle.x < 22 and triangle.y < 11
        ]
        for triangle in inner[0], inner[len(inner) // 2], inner[-1]:
            text = tab.click(triangle.x - Fraction(1, 8), triangle.y + Fraction(1, 8))
            assert f"born at level {triangle.born} right angle ({triangle.x}, {triangle.y})" in text
            assert f"legs {triangle.legs}" in text


def test_a_click_names_stars_unbounded_triangles_and_ones(visit):
    tab = visit(Tower("1,2", "ones:0,2"), "#x=-1:7&y=0:6&level=1")
    assert tab.click(1.75, 1.75) == (
        "Star born at level 1 cell (3, 3) right angle (2, 3/2) chain none: the star is sterile"
    )
    assert "from −∞ to 0 at height 0" in tab.click(-0.5, 3)
    assert tab.click(0.25, 4.25) == "A one of level 1 cell (0, 8)"


def test_following_a_star_visits_its_chain(visit):
    tower = Tower()
    star = tower.stars(1, steps=8)[0]
    tab = visit(tower, f"{NEAR}&level=1")
    assert "tends to ({}, {})".format(*star.limit) in tab.click(star.x / 2 + 0.2, star.y / 2 + 0.2)
    button(tab, "Follow this star").click()
    tab.page.wait_for_function("Number(location.hash.split('level=')[1]) >= 2")
    button(tab, "Stop following").click()
    tab.recorded()
    link = star.chain(int(tab.address["level"]) - 1)[-1]
    assert f"Star born at level {link.level} cell ({link.x}, {link.y})" in tab.text("#found")
    assert all(side.low < end < side.high for side, end in zip(tab.window, star.limit, strict=True))


def test_a_broken_address_gives_the_first_view_and_a_notice(visit):
    tab = visit(Tower(), "#x=1/0:2")
    first = tab.pixels()
    broken = "x=3:1", "y=a:b", "level=-1", "x=%E0", "nonsense", "palette=__proto__", "x=0:1e999"
    for address in (*broken, "level=2&overlay=2", "x=0:2^-4000&y=0:2^-4000", "level=9999"):
        tab.go("#x=0:1&y=0:1").page.evaluate("document.querySelector('#notice').textContent = ''")
        assert "broken" in tab.go(f"#{address}").text("#notice"), address
        assert np.array_equal(tab.pixels(), first)


def test_an_address_takes_the_command_lines_numbers(visit):
    typed = "-.5e1+2^-3:1/4+0.125"
    tab = visit(Tower(), f"#x={typed}&y=0:2&level=3").press("]")
    assert Interval.of("x", tab.address["x"]) == Interval.of("x", typed)


def test_the_keyboard_reaches_every_control_and_shows_where_it_is(visit):
    tab = visit(Tower())
    controls = tab.page.locator("canvas, button, input, select, summary")
    reached = set()
    for _ in range(controls.count()):
        tab.page.keyboard.press("Tab")
        focus = "e => [e.outerHTML, getComputedStyle(e).outlineStyle]"
        control, outline = tab.page.eval_on_selector(":focus", focus)
        reached.add(control)
        assert outline == "solid"
    assert len(reached) == controls.count()


def test_users_text_stays_text(visit, tmp_path):
    title, file = "</script><img src=x>$data <!--", tmp_path / "<!--<script>&.txt"
    file.write_text("1 0 1")
    tab = visit(Tower("1,1", f"file:{file}"), title=title)
    assert tab.page.title() == tab.text("h1") == title
    assert tab.text("header p").endswith("file:<!--<script>&.txt")


def test_a_notebook_embeds_a_page_that_works(desktop, tmp_path):
    notebook = tmp_path / "notebook.html"
    shown = explore(Tower(), tmp_path / "page.html")._repr_html_()
    notebook.write_text(f"<meta charset=utf-8>{shown}", encoding="utf-8")
    desktop.page.goto(notebook.as_uri())
    frame = desktop.page.frame_locator("iframe")
    frame.locator("canvas[aria-busy=false]").press("+")
    frame.get_by_text("zoom ×2").wait_for()
    assert (desktop.page.url, desktop.faults) == (notebook.as_uri(), [])
